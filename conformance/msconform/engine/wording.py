"""Expectations and observations in words. Known-deviations files pin some of these, so they are stable."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from ..contract.cases import Expectation
from ..contract.values import ANYTHING, literal
from ..worker.wire import decode
from .observation import Seen

ANY_NAME = "*"
_LONGEST = 300


def _value(value: Any) -> str:
    text = literal(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}… ({len(text)} characters)"


def expected_outcome(expected: Expectation) -> str:
    if expected.missing:
        return "does not exist"
    if expected.raises:
        return f"raises {' or '.join(expected.raises)}"
    return "succeeds" if expected.returns == ANYTHING else f"returns {_value(expected.returns)}"


def observed_outcome(seen: Seen) -> str:
    if "missing" in seen:
        return "does not exist"
    return (
        f"raises {seen['raised'][0]}" if "raised" in seen else f"returns {_value(decode(seen['returned']))}"
    )


def variable(name: str, value: Any) -> str:
    return f"unsets {name}" if value is None else f"sets {name} to {_value(value)}"


def path(name: str, state: Any) -> str:
    return f"removes {name}" if state is None else f"writes {name} ({state})"


def untouched(name: str) -> str:
    return f"leaves {name} alone"


def counted(number: int, noun: str) -> str:
    return f"gives {number or 'no'} {noun}{'s' * (number > 1)}"


def warnings_about(names: Sequence[str]) -> str:
    about = [name for name in dict.fromkeys(names) if name != ANY_NAME]
    return counted(len(names), "warning") + (f" about {', '.join(about)}" if about else "")


def notices_about(names: Sequence[str]) -> str:
    about = [name for name in names if name != ANY_NAME]
    return counted(min(len(names), 1), "deprecation notice") + (
        f" naming {', '.join(about)}" if about else ""
    )


def _effects(env: Any, files: Any) -> Iterable[str]:
    return (*(variable(*change) for change in env.items()), *(path(*change) for change in files.items()))


def expectation(expected: Expectation) -> str:
    parts = [expected_outcome(expected)]
    parts += [warnings_about(expected.warns)] if expected.warns else []
    parts += [] if expected.deprecates is None else [notices_about(expected.deprecates)]
    return "; ".join([*parts, *_effects(expected.env, expected.files)])


def observation(seen: Seen) -> str:
    parts = [observed_outcome(seen)]
    kinds = [warning["deprecation"] for warning in seen.get("warnings", ())]
    for noun, number in (("warning", kinds.count(False)), ("deprecation notice", kinds.count(True))):
        parts += [counted(number, noun)] if number else []
    return "; ".join([*parts, *_effects(seen.get("env", {}), seen.get("files", {}))])
