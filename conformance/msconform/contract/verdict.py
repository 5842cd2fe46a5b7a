"""Ask ``jsonschema`` whether MindSpore takes a value, and if not, which exception it raises."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Callable

from jsonschema import Draft202012Validator, ValidationError, validators

from .constraints import Constraints
from .dialect import Schema

_KINDS = {"type": "type", "additionalProperties": "unknown", "required": "required"}
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {"int": int, "bool": bool, "float": float, "list": list}


@dataclass(frozen=True)
class Refusal:
    path: tuple[Any, ...]  # from the value that was judged down to the part that is refused
    kind: str  # "type", "value", "unknown" (the path ends in the unknown key) or "required"
    exception: str
    keyword: str  # the JSON Schema keyword that refused
    constraints: Constraints  # those that hold that keyword
    value: Any


def convert(constraints: Constraints, value: Any) -> Any:
    """The value as MindSpore takes it, where it converts one of another type."""
    how = constraints.treatment(value)
    if how == "equal":
        return next((member for member in constraints.members or () if member == value), value)
    try:
        return _CONVERSIONS[how](value) if how in _CONVERSIONS else value
    except (OverflowError, ValueError):
        return value


def _descend(validator: Any, value: Any, schema: Any, path: Any) -> Iterator[ValidationError]:
    how = Constraints(schema).treatment(value) if isinstance(schema, dict) else None
    if how and how.endswith("Error"):
        yield ValidationError("wrong type", validator="type", path=[path], schema=schema, instance=value)
    elif how not in ("same", "nothing"):
        for error in validator.descend(convert(Constraints(schema), value) if how else value, schema):
            error.path.appendleft(path)
            yield error


def _properties(validator: Any, properties: Schema, value: Any, _: Schema) -> Iterator[ValidationError]:
    for name, item in value.items() if isinstance(value, dict) else ():
        if name in properties:
            yield from _descend(validator, item, properties[name], name)


def _additional(validator: Any, others: Any, value: Any, schema: Schema) -> Iterator[ValidationError]:
    for name, item in value.items() if isinstance(value, dict) else ():
        if name in schema.get("properties", ()):
            continue
        if others is False:
            yield ValidationError("unknown key", path=[name], instance=item)
        else:
            yield from _descend(validator, item, others, name)


def _items(validator: Any, items: Schema, value: Any, _: Schema) -> Iterator[ValidationError]:
    for index, item in enumerate(value) if isinstance(value, (list, tuple)) else ():
        yield from _descend(validator, item, items, index)


def _pattern(_: Any, pattern: str, value: Any, __: Schema) -> Iterator[ValidationError]:
    """In JSON Schema ``$`` is the very end. Python's also matches before a last line break."""
    if isinstance(value, str) and not re.search(re.sub(r"\$$", r"\\Z", pattern), value):
        yield ValidationError("no match")


def _ascending(_: Any, wanted: bool, value: Any, __: Schema) -> Iterator[ValidationError]:
    numbers = isinstance(value, (list, tuple)) and all(type(item) is int for item in value)
    if wanted and numbers and any(left >= right for left, right in zip(value, value[1:])):
        yield ValidationError("not strictly ascending")


# JSON Schema would take 1.0 for an integer and refuse a tuple as an array. Python does neither.
_PYTHON_TYPES = Draft202012Validator.TYPE_CHECKER.redefine_many(
    {
        "integer": lambda _, value: type(value) is int,
        "array": lambda _, value: isinstance(value, (list, tuple)),
    }
)
_KEYWORDS = {
    "properties": _properties,
    "additionalProperties": _additional,
    "items": _items,
    "pattern": _pattern,
    "x-ascending": _ascending,
}
_VALIDATOR = validators.extend(Draft202012Validator, _KEYWORDS, type_checker=_PYTHON_TYPES)({})  # type: ignore[no-untyped-call]


def _refusal(error: Any) -> Refusal:
    kind = _KINDS.get(error.validator, "value")
    constraints = Constraints(error.schema if isinstance(error.schema, dict) else {})
    exception = constraints.exception(kind)
    how = constraints.treatment(error.instance) if kind == "type" else None
    if how and how.endswith("Error"):
        exception = how
    return Refusal(tuple(error.path)[1:], kind, exception, error.validator, constraints, error.instance)


def refusals(schema: Schema, value: object) -> list[Refusal]:
    """Why a resolved schema refuses a value: at most one reason for each part, and none if it is taken."""
    found: dict[str, Refusal] = {}
    for refusal in map(_refusal, _descend(_VALIDATOR, value, schema, None)):
        place = repr(refusal.path)
        if place not in found or (refusal.kind == "type" and found[place].kind != "type"):
            found[place] = refusal
    return list(found.values())
