"""Expectations and observations in words. Known-deviations files pin some of these, so they are stable."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..contract.cases import Case
from ..contract.steps import ANY_NAME, Expectation
from ..contract.values import ANYTHING
from ..text import literal
from ..worker.wire import CUT, decode
from .judge import Mismatch, warnings_of
from .records import Culprit, End, Observation, StepRecord

_LONGEST = 300


def _value(value: Any) -> str:
    text = literal(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}{CUT} ({len(text)} characters)"


def expected_outcome(expected: Expectation) -> str:
    if expected.state:
        return (
            "reads as in the snapshot" if expected.state == "same" else "reads otherwise than in the snapshot"
        )
    if expected.missing:
        return "does not exist"
    if expected.raises:
        return f"raises {' or '.join(expected.raises)}"
    return "succeeds" if expected.returns == ANYTHING else f"returns {_value(expected.returns)}"


def observed_outcome(observed: Observation) -> str:
    if "missing" in observed:
        return "does not exist"
    return (
        f"raises {observed['raised'][0]}"
        if "raised" in observed
        else f"returns {_value(decode(observed['returned']))}"
    )


def variable(name: str, value: Any) -> str:
    return f"unsets {name}" if value is None else f"sets {name} to {_value(value)}"


def path(name: str, state: Any) -> str:
    return f"removes {name}" if state is None else f"writes {name} ({state})"


def _changed(call: str, before: Observation, now: Observation) -> str:
    return f"{call} now {observed_outcome(now)} (before, it {observed_outcome(before)})"


def _altered(name: str) -> str:
    return f"changes {name}"


def _gives(number: int, noun: str) -> str:
    return f"gives {number or 'no'} {noun}{'s' * (number > 1)}"


def warnings_about(names: Sequence[str]) -> str:
    about = [name for name in dict.fromkeys(names) if name != ANY_NAME]
    return _gives(len(names), "warning") + (f" about {', '.join(about)}" if about else "")


def notices_about(names: Sequence[str]) -> str:
    about = [name for name in names if name != ANY_NAME]
    return _gives(min(len(names), 1), "deprecation notice") + (f" naming {', '.join(about)}" if about else "")


def manner(step: StepRecord) -> str:
    """How a step's call is made, such as `` (in a new thread)``, or nothing."""
    ways = {
        "thread": "in a new thread",
        "subclasses": "with subclasses",
        "empty": "and its arguments emptied",
    }
    return "".join(f" ({words})" for option, words in ways.items() if option in step)


def _effects(env: Any, files: Any) -> Iterable[str]:
    return (*(variable(*change) for change in env.items()), *(path(*change) for change in files.items()))


def expectation(expected: Expectation) -> str:
    parts = [expected_outcome(expected)]
    parts += [warnings_about(expected.warns)] if expected.warns else []
    parts += [] if expected.deprecates is None else [notices_about(expected.deprecates)]
    return "; ".join([*parts, *_effects(expected.env, expected.files)])


def observation(observed: Observation) -> str:
    parts = [_changed(call, *both) for call, both in observed.get("changed", {}).items()]
    parts = parts or [observed_outcome(observed)]
    parts += [_altered(name) for name in observed.get("arguments", ())]
    parts += [_altered(f"the {name}") for name in observed.get("process", ())]
    kinds = [warning["deprecation"] for warning in observed.get("warnings", ())]
    for noun, number in (("warning", kinds.count(False)), ("deprecation notice", kinds.count(True))):
        parts += [_gives(number, noun)] if number else []
    return "; ".join([*parts, *_effects(observed.get("env", {}), observed.get("files", {}))])


def mismatch(found: Mismatch) -> tuple[str, str]:
    """What was expected, and what was observed."""
    expected, observed = found.expected, found.observed
    if found.aspect == "outcome":
        return expected_outcome(expected), observed_outcome(observed)
    if found.aspect in ("warnings", "notices"):
        notices = found.aspect == "notices"
        wanted = notices_about(expected.deprecates or ()) if notices else warnings_about(expected.warns or ())
        number = len(warnings_of(observed, notices=notices))
        lack = f", not naming {', '.join(found.names)}" if number and found.names else ""
        return wanted, _gives(number, "deprecation notice" if notices else "warning") + lack
    if found.aspect == "stored":
        return "a read shows the new value", "no read shows a change"
    (name,) = found.names
    if found.aspect == "state":
        before, now = observed["changed"][name]
        return f"{name} still {observed_outcome(before)}", _changed(name, before, now)
    if found.aspect in ("arguments", "process"):
        name = name if found.aspect == "arguments" else f"the {name}"
        return f"leaves {name} alone", _altered(name)
    words, sides = (
        (variable, (expected.env, observed.get("env", {})))
        if found.aspect == "variable"
        else (path, (expected.files, observed.get("files", {})))
    )
    wanted, got = (words(name, side[name]) if name in side else f"leaves {name} alone" for side in sides)
    return wanted, got


def instead(case: Case, found: Mismatch) -> str:
    """The line with which a known-deviations file pins a mismatch."""
    step = case.steps[found.step]
    if step.kind == "compare":
        earlier = [each for each in case.steps[: found.step] if each.kind in ("call", "prepare", "snapshot")]
        cause = "other calls" if earlier[-1].kind == "prepare" else earlier[-1].text
        return f"after {cause}: {mismatch(found)[1]}"
    return f"{step.text} {mismatch(found)[1]}"


def unfinished(case: Case, finished: int, end: End) -> str:
    """The line that pins a crash or a timeout: the step, and for a crash how the process ended."""
    where = (
        f"in step {finished + 1}, {case.steps[finished].text}" if finished < len(case.steps) else "at the end"
    )
    return f"timeout {where}" if end["outcome"] == "timeout" else f"crash {where}: {end['detail']}"


def spelt_out(case: Case) -> Iterator[str]:
    """The texts of a case itself, which reveal nothing about the user."""
    yield from (str(case.env), str(case.files))
    yield from (f"{step.text} {step.message} {expectation(step.expected)}" for step in case.steps)


def culprit(found: Culprit) -> str:
    return f"{found['call']} {found['did']}" + "; it must be refused" * found["should_raise"]
