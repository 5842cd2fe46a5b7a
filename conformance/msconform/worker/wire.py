"""Python values as JSON, keeping ``True``, ``1`` and ``1.0`` apart, and tuples from lists."""

from __future__ import annotations

from typing import Any

PROTOCOL = 1
MAX_MESSAGE = 1 << 20  # bytes in one line
CUT = "\u2026"  # marks where a text was cut, so that half of a secret beside it can be found
MAX_DEPTH = 20
MAX_ITEMS = 2_000
MAX_TEXT = 10_000
_MAX_BITS = 2_048
_SAFE_INTEGER = 2**53  # beyond it, many JSON readers round


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + CUT


class Opaque:
    """Stands for a value that the wire cannot carry. It equals no literal."""

    def __init__(self, what: str) -> None:
        self.what = what

    def __repr__(self) -> str:
        return f"<{self.what}>"


class _TooBig(Exception):
    pass


def encode(value: object) -> Any:
    """Encode any value without running its code. A subclass travels as its built-in base."""
    if value is None or value is True or value is False or (type(value) is str and len(value) <= MAX_TEXT):
        return value
    if type(value) is int and abs(value) < _SAFE_INTEGER:
        return value
    try:
        return _encode(value, 0, [MAX_ITEMS])
    except _TooBig as error:
        return {"opaque": str(error)}


def _encode(value: Any, depth: int, budget: list[int]) -> Any:
    budget[0] -= 1
    if depth > MAX_DEPTH:
        raise _TooBig("cyclic or too deeply nested value")
    if budget[0] < 0:
        raise _TooBig("value with too many items")
    kind = type(value)
    if value is None or kind is bool:
        return value
    if issubclass(kind, str):
        if str.__len__(value) > MAX_TEXT:
            raise _TooBig("value with too long a text")
        return str.__str__(value)
    if issubclass(kind, int):
        number = int.__add__(value, 0)
        if number.bit_length() > _MAX_BITS:
            raise _TooBig("value with too large an integer")
        return number if abs(number) < _SAFE_INTEGER else {"int": str(number)}
    if issubclass(kind, float):
        return {"float": float.__repr__(value)}
    if issubclass(kind, list):
        return [_encode(item, depth + 1, budget) for item in list.__iter__(value)]
    if issubclass(kind, tuple):
        return {"tuple": [_encode(item, depth + 1, budget) for item in tuple.__iter__(value)]}
    if issubclass(kind, dict):
        return {"dict": [[_encode(part, depth + 1, budget) for part in pair] for pair in dict.items(value)]}
    return {"opaque": kind.__name__[:100] + " object"}


def decode(data: Any) -> Any:
    """The value that `encode` was given, with an `Opaque` wherever it could not carry one."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    ((tag, body),) = data.items()
    if tag == "int":
        return int(body)
    if tag == "float":
        return float(body)
    if tag == "tuple":
        return tuple(decode(body))
    if tag == "dict":
        try:
            return dict(decode(body))
        except TypeError:
            return Opaque("dict with an unhashable key")
    return Opaque(body)
