"""Judge observations against a case. Pure, so stored observations can be judged again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Callable, NamedTuple, TypedDict

from ..contract.cases import Case, Data, Expectation
from ..contract.values import matches
from ..worker.wire import decode
from . import wording
from .observation import Seen
from .wording import ANY_NAME

Mismatches = Iterator[tuple[str, str]]  # expected and observed, in words


class Problem(TypedDict):
    step: int  # counted from 0
    expected: str
    observed: str


class Judgement(NamedTuple):
    problems: list[Problem]
    saw: str | None  # "builds" or "docs", for a passing case on which the two disagree


def _outcome_fits(expected: Expectation, seen: Seen) -> bool:
    if expected.missing:
        return "missing" in seen
    if expected.raises:
        return not set(expected.raises).isdisjoint(seen.get("raised", ()))
    return "returned" in seen and matches(expected.returns, decode(seen["returned"]))


def _changes(expected: Data, observed: Data, words: Callable[[str, Any], str]) -> Mismatches:
    for name in {**expected, **observed}:
        if name not in expected or name not in observed or not matches(expected[name], observed[name]):
            wanted, got = (
                words(name, s[name]) if name in s else wording.untouched(name) for s in (expected, observed)
            )
            yield wanted, got


def _unnamed(names: Sequence[str], heard: Sequence[Seen]) -> list[str]:
    said = {name for warning in heard for name in (*warning["names"], ANY_NAME)}
    return [name for name in dict.fromkeys(names) if name not in said]


def _describe(heard: Sequence[Seen], noun: str, unnamed: Sequence[str]) -> str:
    text = wording.counted(len(heard), noun)
    return f"{text}, not naming {', '.join(unnamed)}" if heard and unnamed else text


def _warnings(expected: Expectation, seen: Seen, exact: bool) -> Mismatches:
    heard = seen.get("warnings", ())
    if expected.warns is not None:
        warnings = [warning for warning in heard if not warning["deprecation"]]
        unnamed = _unnamed(expected.warns, warnings)
        if unnamed or (exact and len(warnings) != len(expected.warns)):
            yield wording.warnings_about(expected.warns), _describe(warnings, "warning", unnamed)
    if expected.deprecates is not None:
        notices = [warning for warning in heard if warning["deprecation"]]
        unnamed = _unnamed(expected.deprecates, notices)
        if unnamed or (notices and not expected.deprecates):
            yield (
                wording.notices_about(expected.deprecates),
                _describe(notices, "deprecation notice", unnamed),
            )


def _mismatches(expected: Expectation, seen: Seen, exact: bool) -> Mismatches:
    if not _outcome_fits(expected, seen):
        yield wording.expected_outcome(expected), wording.observed_outcome(seen)
    yield from _warnings(expected, seen, exact)
    yield from _changes(expected.env, seen.get("env", {}), wording.variable)
    yield from _changes(expected.files, seen.get("files", {}), wording.path)


def _problems(expectations: Sequence[Expectation], observed: Sequence[Seen], exact: bool) -> list[Problem]:
    return [
        Problem(step=number, expected=wanted, observed=got)
        for number, (expected, seen) in enumerate(zip(expectations, observed))
        for wanted, got in _mismatches(expected, seen, exact)
    ]


def judge(case: Case, observed: Sequence[Seen], level: str) -> Judgement:
    """Judge a finished case. At level core it may follow the docs, throughout, instead of the builds."""
    if len(observed) != len(case.steps):
        raise ValueError(f"{case.id} has {len(case.steps)} steps, not {len(observed)}")
    problems = _problems([step.expected for step in case.steps], observed, level == "exact")
    if not any(step.documented for step in case.steps):
        return Judgement(problems, None)
    if not problems:
        return Judgement([], "builds")
    by_the_docs = [step.documented or step.expected for step in case.steps]
    if level == "core" and not _problems(by_the_docs, observed, False):
        return Judgement([], "docs")
    return Judgement(problems, None)
