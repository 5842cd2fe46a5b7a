"""Expected values: exact in type, with a bound or a pattern for what depends on the machine."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

CWD = "<cwd>"  # stands for the case's folder, in arguments and in observations


@dataclass(frozen=True)
class Anything:
    def __repr__(self) -> str:
        return "anything"


@dataclass(frozen=True)
class Between:
    low: float
    high: float

    def __repr__(self) -> str:
        return f"<{type(self.low).__name__} from {self.low} to {self.high}>"


@dataclass(frozen=True)
class Pattern:
    regex: str

    def __repr__(self) -> str:
        return f"<text matching {self.regex}>"


ANYTHING = Anything()


def expected_value(data: Any) -> Any:
    """Turn the ``$tuple``, ``$between`` and ``$pattern`` forms of a rule file into what they stand for."""
    if isinstance(data, list):
        return [expected_value(item) for item in data]
    if not isinstance(data, dict):
        return data
    if "$tuple" in data:
        return tuple(expected_value(data["$tuple"]))
    if "$between" in data:
        return Between(*data["$between"])
    if "$pattern" in data:
        try:
            re.compile(data["$pattern"])
        except re.error as error:
            raise ValueError(f"{data['$pattern']!r} is no regular expression: {error}") from None
        return Pattern(data["$pattern"])
    return {key: expected_value(value) for key, value in data.items()}


def matches(expected: Any, value: Any) -> bool:
    """Equality in which ``True``, ``1`` and ``1.0`` differ. The order of a dict does not count."""
    if isinstance(expected, Anything):
        return True
    if isinstance(expected, Between):
        return type(value) is type(expected.low) and bool(expected.low <= value <= expected.high)
    if isinstance(expected, Pattern):
        return isinstance(value, str) and re.fullmatch(expected.regex, value) is not None
    if type(expected) is not type(value):
        return False
    if isinstance(expected, (list, tuple)):
        return len(expected) == len(value) and all(map(matches, expected, value))
    if isinstance(expected, dict):
        items = {repr(key): item for key, item in value.items()}
        return len(expected) == len(value) and all(
            repr(key) in items and matches(item, items[repr(key)]) for key, item in expected.items()
        )
    return repr(expected) == repr(value) if isinstance(expected, float) else bool(expected == value)
