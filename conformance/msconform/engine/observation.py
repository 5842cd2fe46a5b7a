"""Bring a worker's observations into the form that is judged and stored."""

from __future__ import annotations

import re
from collections.abc import Iterable, Set

from ..contract import api
from ..contract.cases import Case
from .records import Observation
from .variables import DEVICE_SETUP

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


def normalise(observed: Observation, names: Set[str]) -> Observation:
    """Classify the warnings, and set aside the variables of device set-up (by name only)."""
    if "warnings" in observed:
        observed["warnings"] = [
            {
                "deprecation": bool(warning.get("deprecation") or _DEPRECATION.search(warning["text"])),
                "names": sorted(set(_WORD.findall(warning["text"])) & names),
                "text": warning["text"],
            }
            for warning in observed["warnings"]
        ]
    env = observed.pop("env", {})
    if ignored := DEVICE_SETUP.intersection(env):
        observed["ignored"] = sorted(ignored)
    if judged := {name: value for name, value in env.items() if name not in DEVICE_SETUP}:
        observed["env"] = judged
    return observed


def without_texts(observed: Observation) -> Observation:
    """The observation less the implementation's messages, which only help to explain a failure."""
    observed = observed.copy()
    observed.pop("message", None)
    if "warnings" in observed:
        observed["warnings"] = [
            {"deprecation": each["deprecation"], "names": each["names"]} for each in observed["warnings"]
        ]
    return observed
