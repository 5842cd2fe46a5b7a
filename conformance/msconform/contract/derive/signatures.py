"""The cases about the shape of a call: positions, unknown keys, and names of other releases."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .. import api, calls
from ..cases import Rule
from ..keys import Key
from ..scaffold import Scaffold
from ..steps import Data
from ..verdict import refusals
from .samples import samples, usable_samples
from .steps import Derived, case, raising, rule_for, setting, value_case

UNKNOWN_KEY = "no_such_key"


def positional(function: Key) -> Derived:
    names = function.parameters
    if names is None:
        step = {"call": calls.write(function.callee, 0), "raises": "TypeError"}
        yield "positional", case(function, [step], True)
    elif names:
        key = function.children[names[0]]
        ordinary = next(sample for sample in usable_samples(key) if sample.accepted)
        data, (arguments, _) = value_case(key, ordinary), Scaffold(key).arguments(ordinary.value)
        by_keyword = calls.write(function.callee, **arguments)
        by_position = calls.write(function.callee, *(arguments[name] for name in names if name in arguments))
        steps = [
            {**each, "call": by_position} if each["call"] == by_keyword else each for each in data["steps"]
        ]
        yield "positional", {**data, "steps": steps}


def _unknown(container: Key, name: str, value: Any, exact: bool) -> Data:
    scaffold = Scaffold(container)
    (refusal, *_) = refusals(container.content, {**scaffold.companions_of_unknown, name: value})
    assert refusal.kind == "unknown", (container.name, refusal)
    step, files = setting(scaffold.unknown_child(name), value)
    kind = "unknown" if container.path else "keyword"
    step.update(raising(refusal.exception, kind, exact or container.is_undocumented()))
    return case(container, [step], exact, files=files)


def unknown_keys(container: Key) -> Iterator[tuple[Rule, str, Data]]:
    if not container.refuses_unknown_keys:
        return
    yield rule_for(container), "unknown-key", _unknown(container, UNKNOWN_KEY, 1, False)
    for name, key in container.absent_children.items():
        if not key.is_left_out:
            ordinary = next(sample.value for sample in samples(key) if sample.accepted)
            value = key.schema.get("x-case-absent", ordinary)
            yield rule_for(key), "absent", _unknown(container, name, value, True)


def absent_functions(profile: str) -> Iterator[tuple[Rule, str, Data]]:
    for function in api.absent_functions(profile).values():
        if function.is_of_a_method:
            continue
        steps = [{"call": function.name, "missing": True}]
        yield rule_for(function), "absent", {"level": "exact", "target": None, "steps": steps}
