"""Bring a worker's observations into the form that is judged and stored."""

from __future__ import annotations

import re
from collections.abc import Set
from fnmatch import fnmatchcase

from ..contract.cases import Case
from ..contract.steps import ANY_STATE, Data, Step
from ..contract.values import matches
from ..worker.wire import decode
from .records import Observation
from .variables import DEVICE_SETUP

_WORD = re.compile(r"[A-Za-z0-9_]+")
DEPRECATION = re.compile(r"deprecat|future", re.IGNORECASE)


def _by_pattern(files: dict[str, str | None], expected: Data) -> dict[str, str | None]:
    """Name each path by the pattern that it is expected under: a log's name holds a process id or a host."""
    found: dict[str, str | None] = {}
    for path, state in files.items():
        patterns = (each for each in expected if "*" in each and fnmatchcase(path, each))
        name = path if path in expected else next(patterns, path)
        if expected.get(name) != ANY_STATE and (name not in found or matches(expected[name], found[name])):
            found[name] = state
    return found


def _effects(observed: Observation, step: Step, names: Set[str]) -> None:
    """Classify the warnings, and set aside the variables of device set-up (by name only)."""
    warnings, env, files = observed.pop("warnings", []), observed.pop("env", {}), observed.pop("files", {})
    if step.expected.any_effects:
        return
    if warnings:
        observed["warnings"] = [
            {
                "deprecation": bool(warning.get("deprecation") or DEPRECATION.search(warning["text"])),
                "names": sorted(names & set(_WORD.findall(warning["text"]))),
                "text": warning["text"],
            }
            for warning in warnings
        ]
    if env:
        if ignored := DEVICE_SETUP.intersection(env).difference(step.expected.env):
            observed["ignored"] = sorted(ignored)
        if judged := {name: value for name, value in env.items() if name not in ignored}:
            observed["env"] = judged
    if files and (files := _by_pattern(files, step.expected.files)):
        observed["files"] = files


def _outcome(observed: Observation) -> Observation:
    if "returned" in observed:
        return {"returned": observed["returned"]}
    return {"raised": observed["raised"][:1]} if "raised" in observed else {"missing": observed["missing"]}


def same_outcome(one: Observation, other: Observation) -> bool:
    if "returned" in one and "returned" in other:
        return repr(one["returned"]) == repr(other["returned"]) or matches(
            decode(one["returned"]), decode(other["returned"])
        )
    return _outcome(one) == _outcome(other)


def normalise(case: Case, steps: list[Observation], names: Set[str]) -> list[Observation]:
    """``names`` are those that a warning is searched for. Of a snapshot, only the changes are kept."""
    snapshot: list[Observation] = []
    for step, observed in zip(case.steps, steps):
        each = observed.pop("each", [])
        if len(observed) > 1:
            _effects(observed, step, names)
        if step.kind == "snapshot":
            snapshot = each
            if each and not any("returned" in read for read in each):  # there is nothing to compare
                del observed["returned"]
                observed.update(_outcome(each[0]))
        elif step.kind == "compare" and each and repr(each) != repr(snapshot):
            reads = zip(step.group, snapshot, each)
            if changed := {
                call.text: [_outcome(a), _outcome(b)] for call, a, b in reads if not same_outcome(a, b)
            }:
                observed["changed"] = changed
    return steps


def without_texts(observed: Observation) -> Observation:
    """The observation less the implementation's messages, which only help to explain a failure."""
    if "message" not in observed and "warnings" not in observed:
        return observed
    observed = observed.copy()
    observed.pop("message", None)
    if "warnings" in observed:
        observed["warnings"] = [
            {"deprecation": each["deprecation"], "names": each["names"]} for each in observed["warnings"]
        ]
    return observed
