"""The keys and variables that a case uses."""

from __future__ import annotations

import contextlib
import functools
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from . import api, cache, rules
from .cases import Case
from .contents import read_signature
from .rules import WrittenRule


def _nested(name: str, value: Any, case: Case) -> Iterator[str]:
    yield name
    if isinstance(value, str) and isinstance(case.files.get(value), str):
        with contextlib.suppress(ValueError):
            value = json.loads(case.files[value])
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _nested(f"{name}.{key}", item, case)


def keys(case: Case, profile: str, *, prepared: bool = False) -> set[str]:
    """The functions that a case calls and the keys that it passes, named as in `api.keys`.

    With ``prepared``, also those of the calls whose outcome is not judged.
    """
    found: set[str] = set()
    made = (call for step in case.steps for call in (step.call, *(step.group if prepared else ())) if call)
    for call in (each for whole in made for each in (whole, whole.method)):
        if call and call.args is not None:
            function = api.functions(profile).get(call.function)
            names = (function and function.parameters) or ()
            found.update(_nested(call.function, {**dict(zip(names, call.args)), **call.kwargs}, case))
    return found


@functools.cache
def _by_read(profile: str) -> dict[str, str]:
    readable = reversed(api.keys(profile).values())
    return {read_signature(key.read_call): key.name for key in readable if key.read_call}


def keys_used(case: Case, profile: str) -> set[str]:
    """The keys that a case passes or reads. Its target and a derived background do not count."""
    own = replace(case, steps=tuple(step for step in case.steps if not step.selects_target))
    reads = (_by_read(profile).get(read_signature(step.call.text)) for step in own.steps if step.call)
    return {*keys(own, profile, prepared=not (case.rule.derived or case.is_variant)), *filter(None, reads)}


def _keys_used(written: Iterable[WrittenRule], profile: str) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for case in (case for rule in written for case in rule.cases(profile, "exact")):
        found.setdefault(case.rule.id, set()).update(keys_used(case, profile))
    return found


@functools.cache
def _keys_of_bundled_rules(profile: str) -> dict[str, set[str]]:
    return cache.cached(f"{profile}-keys", lambda: _keys_used(rules.load(), profile))


def keys_by_rule(written: Sequence[WrittenRule], profile: str) -> dict[str, set[str]]:
    """For each rule that has cases in a profile: the keys that those pass or read."""
    own = [rule for rule in written if not rule.is_bundled]
    return {**_keys_of_bundled_rules(profile), **(_keys_used(own, profile) if own else {})}


def variables(case: Case) -> set[str]:
    """The variables that a case sets, or expects to change."""
    in_steps = (name for step in case.steps for name in (*step.expected.env, *step.message.get("setenv", ())))
    return {*case.env, *in_steps}
