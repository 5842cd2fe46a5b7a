"""Judge observations against a case. Pure, so stored observations can be judged again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..contract.cases import Case
from ..contract.steps import ANY_NAME, ANY_STATE, Data, Expectation
from ..contract.values import matches
from ..worker.messages import WarningMessage
from ..worker.wire import decode
from .records import Aspect, Observation

_Differences = Iterator[tuple[Aspect, tuple[str, ...]]]


class Mismatch(NamedTuple):
    """One way in which a step differs from what is expected. `wording.mismatch` puts it into words."""

    step: int  # counted from 0
    aspect: Aspect
    names: tuple[
        str, ...
    ]  # the variable, path, read, argument or part of the process; or the names that no warning mentions
    expected: Expectation
    observed: Observation


class Judgement(NamedTuple):
    mismatches: list[Mismatch]
    followed: Literal["builds", "docs"] | None  # for a passing case on which the two disagree


def warnings_of(observed: Observation, *, notices: bool) -> list[WarningMessage]:
    """The deprecation notices of a step, or its other warnings."""
    return [warning for warning in observed.get("warnings", ()) if warning["deprecation"] == notices]


def _outcome_fits(expected: Expectation, observed: Observation) -> bool:
    if expected.missing:
        return "missing" in observed
    if expected.raises:
        return not set(expected.raises).isdisjoint(observed.get("raised", ()))
    return "returned" in observed and matches(expected.returns, decode(observed["returned"]))


def _changes(aspect: Aspect, expected: Data, observed: Data) -> _Differences:
    for name in {**expected, **observed}:
        if expected.get(name) == ANY_STATE and aspect == "path":
            continue
        if name not in expected or name not in observed or not matches(expected[name], observed[name]):
            yield aspect, (name,)


def _unmentioned(names: Sequence[str], warnings: Sequence[WarningMessage]) -> tuple[str, ...]:
    mentioned = {name for warning in warnings for name in (*warning["names"], ANY_NAME)}
    return tuple(name for name in dict.fromkeys(names) if name not in mentioned)


def _differences(expected: Expectation, observed: Observation, exact: bool) -> _Differences:
    if not _outcome_fits(expected, observed):
        yield "outcome", ()
    if expected.state == "same":
        yield from (("state", (call,)) for call in observed.get("changed", ()))
    elif expected.state and not any("returned" in now for _, now in observed.get("changed", {}).values()):
        yield "stored", ()
    yield from (("arguments", (name,)) for name in observed.get("arguments", ()))
    yield from (("process", (name,)) for name in observed.get("process", ()))
    if expected.warns is not None and (expected.warns or "warnings" in observed):
        warnings = warnings_of(observed, notices=False)
        unmentioned = _unmentioned(expected.warns, warnings)
        if unmentioned or (exact and len(warnings) != len(expected.warns)):
            yield "warnings", unmentioned
    if expected.deprecates is not None:
        notices = warnings_of(observed, notices=True)
        unmentioned = _unmentioned(expected.deprecates, notices)
        if unmentioned or (notices and not expected.deprecates):
            yield "notices", unmentioned
    if expected.env or "env" in observed:
        yield from _changes("variable", expected.env, observed.get("env", {}))
    if expected.files or "files" in observed:
        yield from _changes("path", expected.files, observed.get("files", {}))


def _mismatches(case: Case, steps: Sequence[Observation], exact: bool, docs: bool = False) -> list[Mismatch]:
    found: dict[object, Mismatch] = {}
    for number, (step, observed) in enumerate(zip(case.steps, steps)):
        expected = step.documented if docs and step.documented else step.expected
        # Libraries and real devices add warnings of their own to those of an import.
        for aspect, names in _differences(
            expected, observed, exact and not (step.kind == "import" and expected.warns)
        ):
            # A read that has changed stays changed, and is reported once.
            identity = names if aspect == "state" else (number, aspect, names)
            found.setdefault(identity, Mismatch(number, aspect, names, expected, observed))
    return list(found.values())


def judge(case: Case, observed: Sequence[Observation], level: str) -> Judgement:
    """Judge a finished case. At level core it may follow the docs, throughout, instead of the builds."""
    if len(observed) != len(case.steps):
        raise ValueError(f"{case.id} has {len(case.steps)} steps, not {len(observed)}")
    mismatches = _mismatches(case, observed, level == "exact")
    if not any(step.documented for step in case.steps):
        return Judgement(mismatches, None)
    if not mismatches:
        return Judgement([], "builds")
    if level == "core" and not _mismatches(case, observed, False, docs=True):
        return Judgement([], "docs")
    return Judgement(mismatches, None)
