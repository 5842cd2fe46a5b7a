"""The keys and variables that a case uses."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from . import api
from .cases import Case


def _nested(name: str, value: Any, case: Case) -> Iterator[str]:
    yield name
    if isinstance(value, str) and isinstance(case.files.get(value), str):
        with contextlib.suppress(ValueError):
            value = json.loads(case.files[value])
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _nested(f"{name}.{key}", item, case)


def keys(case: Case, profile: str) -> set[str]:
    """The functions that a case calls and the keys that it passes, named as in `api.keys`."""
    found: set[str] = set()
    for call in (step.call for step in case.steps):
        if call and call.args is not None:
            function = api.functions(profile).get(call.function)
            names = (function and function.parameters) or ()
            found.update(_nested(call.function, {**dict(zip(names, call.args)), **call.kwargs}, case))
    return found


def variables(case: Case) -> set[str]:
    """The variables that a case sets, or expects to change."""
    in_steps = (name for step in case.steps for name in (*step.expected.env, *step.message.get("setenv", ())))
    return {*case.env, *in_steps}
