"""Bring a worker's observations into the form that is judged and stored."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Set
from typing import Any

from ..contract import api
from ..contract.cases import Case
from .variables import DEVICE_SETUP

Seen = dict[str, Any]

_WORD = re.compile(r"[A-Za-z0-9_]+")
_DEPRECATION = re.compile(r"deprecat|future", re.IGNORECASE)


def vocabulary(cases: Iterable[Case], profile: str) -> frozenset[str]:
    """The names that a warning is searched for. Its wording is never judged."""
    names = {name for key in api.keys(profile).values() for name in key.name.split(".")}
    for case in cases:
        for step in case.steps:
            for expected in filter(None, (step.expected, step.documented)):
                names.update(expected.warns or (), expected.deprecates or (), expected.env)
    return frozenset(names)


def normalise(seen: Seen, names: Set[str]) -> Seen:
    """Classify the warnings, and set aside the variables of device set-up (by name only)."""
    if "warnings" in seen:
        seen["warnings"] = [
            {
                "deprecation": bool(warning.get("deprecation") or _DEPRECATION.search(warning["text"])),
                "names": sorted(set(_WORD.findall(warning["text"])) & names),
                "text": warning["text"],
            }
            for warning in seen["warnings"]
        ]
    env = seen.pop("env", {})
    if ignored := DEVICE_SETUP.intersection(env):
        seen["ignored"] = sorted(ignored)
    if judged := {name: value for name, value in env.items() if name not in DEVICE_SETUP}:
        seen["env"] = judged
    return seen


def _without(data: Seen, names: Collection[str]) -> Seen:
    return {name: value for name, value in data.items() if name not in names}


def without_texts(seen: Seen) -> Seen:
    """The observation less the implementation's messages, which only help to explain a failure."""
    seen = _without(seen, ["message"])
    if "warnings" in seen:
        seen["warnings"] = [_without(warning, ["text"]) for warning in seen["warnings"]]
    return seen
