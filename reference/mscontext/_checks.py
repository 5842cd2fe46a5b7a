"""The checks that a value passes on its way in: upstream's Python checks, then its native conversions.

A check takes a key's name and a value, and returns the value to go on with or raises.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable
from typing import Any

Check = Callable[[str, Any], Any]


#: The default of a parameter that only later releases have.
OMITTED: Any = object()


def refusal(error: type[Exception], key: str, wanted: str, value: object) -> Exception:
    return error(f"{key} must be {wanted}, not {value!r}.")


def declared(key: str, value: object, kind: type) -> None:
    """The outer type check, which lets None through."""
    if value is not None and not isinstance(value, kind):
        raise refusal(TypeError, key, f"of type {kind.__name__}", value)


def anything(key: str, value: Any) -> Any:
    return value


def instance(kind: type, error: type[Exception] = TypeError) -> Check:
    def check(key: str, value: Any) -> Any:
        if not isinstance(value, kind):
            raise refusal(error, key, f"of type {kind.__name__}", value)
        return value

    return check


flag = instance(bool)
text = instance(str)
mapping = instance(dict)


def one_of(*allowed: object, error: type[Exception] = ValueError) -> Check:
    """Membership is by equality, so 1 and 1.0 pass for True."""

    def check(key: str, value: Any) -> Any:
        if value not in allowed:
            raise refusal(error, key, f"one of {list(allowed)}", value)
        return value

    return check


def _bound(outside: Callable[[float], bool], wanted: str, error: type[Exception]) -> Check:
    """NaN lies outside no bound, so it passes."""

    def check(key: str, value: Any) -> Any:
        if not isinstance(value, (int, float)):
            raise refusal(TypeError, key, "a number", value)
        if outside(value):
            raise refusal(error, key, wanted, value)
        return value

    return check


def at_least(low: float, error: type[Exception] = ValueError) -> Check:
    return _bound(lambda value: value < low, f"at least {low}", error)


def above(low: float, error: type[Exception] = ValueError) -> Check:
    return _bound(lambda value: value <= low, f"above {low}", error)


def at_most(high: float, error: type[Exception] = ValueError) -> Check:
    return _bound(lambda value: value > high, f"at most {high}", error)


def integer(key: str, value: Any) -> Any:
    if isinstance(value, bool) or not isinstance(value, int):
        raise refusal(TypeError, key, "an int", value)
    return value


def count(low: int) -> Check:
    """Upstream's validator for counts, which first asks `math` and NumPy whether the int is finite."""

    def check(key: str, value: Any) -> Any:
        float(integer(key, value))  # OverflowError beyond the range of a double
        _native_int(-(2**63), 2**64, TypeError)(key, value)
        return at_least(low)(key, value)

    return check


def matches(pattern: str, value: str) -> bool:
    """Whether the whole of a text has this form."""
    return bool(re.fullmatch(pattern, value))


def gigabytes(key: str, value: Any) -> float:
    """Read a size such as "3.5GB". "0GB" is malformed, but "0.GB" and "0.0GB" are not."""
    if not matches(r"([1-9][0-9]*(\.[0-9]*)?|0\.[0-9]*)GB", text(key, value)):
        raise refusal(ValueError, key, 'a size such as "2GB" or "0.5GB"', value)
    return float(value[:-2])


def _native_int(low: int, end: int, error: type[Exception]) -> Check:
    """A C integer. It takes a bool, and gives back a plain int."""

    def check(key: str, value: Any) -> int:
        if not isinstance(value, int) or not low <= value < end:
            raise refusal(error, key, f"an int from {low} to {end - 1}", value)
        return int(value)

    return check


def float32(key: str, value: float) -> float:
    return array("f", [value])[0]


# The slots behind set_context convert nothing, and report a misfit as RuntimeError.
bool_slot = instance(bool, RuntimeError)
text_slot = instance(str, RuntimeError)
int32_slot = _native_int(-(2**31), 2**31, RuntimeError)
uint32_slot = _native_int(0, 2**32, RuntimeError)

# Every other API passes its values as pybind11 arguments, where a misfit is TypeError.
int32 = _native_int(-(2**31), 2**31, TypeError)
uint16 = _native_int(0, 2**16, TypeError)
uint32 = _native_int(0, 2**32, TypeError)
int64 = _native_int(-(2**63), 2**63, TypeError)
size_t = _native_int(0, 2**64, TypeError)
double = instance(float)


def truth(key: str, value: Any) -> bool:
    """A pybind11 bool argument: it also takes None and numbers, but no text or container."""
    if value is not None and not isinstance(value, (int, float)):
        raise refusal(TypeError, key, "a bool", value)
    return bool(value)
