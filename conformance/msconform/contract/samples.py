"""The values worth trying for a key: each member, both sides of each bound, and each other type."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .api import BOUNDS, Schema
from .values import literal, matches
from .verdict import convert, treatment, type_name

_PYTHON_TYPES = {
    "boolean": ("bool",),
    "integer": ("int",),
    "number": ("float", "int"),
    "string": ("str",),
    "array": ("list", "tuple"),
    "object": ("dict",),
    "null": ("None",),
}
_OF_EACH_TYPE: tuple[Any, ...] = (None, True, 1, 1.0, "1", [1], (1,), {})
_MORE_IF_CONVERTED = {"bool": (False,), "int": (0, 2)}
_RELATIVES = ({"bool", "int", "float"}, {"list", "tuple"})
_UNCONSTRAINED: dict[str, tuple[Any, ...]] = {
    "integer": (7, 0, -1),
    "number": (0.25, 2.5, -1.0),
    "string": ("text", ""),
    "object": ({},),
}
_FLOAT_STEP = 2**-10  # exact in float32


@dataclass(frozen=True)
class Sample:
    value: Any
    accepted: bool  # reasoned here from the annotations; jsonschema has to agree
    exact: bool = False  # whether the docs leave the outcome open


def slug(value: Any) -> str:
    """The part of a case's id that names a value. It is safe in ``-k`` and differs for different values."""
    text = value if isinstance(value, str) else literal(value)
    if value == {} or (isinstance(value, (list, tuple)) and all(type(item) is int for item in value)):
        text = ".".join(map(str, value))
    plain = re.sub(r"[^A-Za-z0-9_.+-]+", "_", text)
    if plain != text or len(plain) > 40:
        plain = f"{plain[:24].strip('_')}_{hashlib.sha256(literal(value).encode()).hexdigest()[:6]}"
    return "none" if value is None else f"{type_name(value)}-{plain}".rstrip("-")


def json_types(schema: Schema) -> list[str]:
    declared = schema.get("type", [])
    return [declared] if isinstance(declared, str) else list(declared)


def _python_types(schema: Schema) -> set[str]:
    """The types that the schema takes as they are."""
    declared = {name for kind in json_types(schema) for name in _PYTHON_TYPES[kind]}
    return (declared or set(map(type_name, _OF_EACH_TYPE))) - set(schema.get("x-other-types", ()))


def _fits(schema: Schema, value: Any) -> bool:
    """Whether a value of the right type is a member and lies within the bounds."""
    if "enum" in schema and not any(matches(member, value) for member in schema["enum"]):
        return False
    if type(value) in (int, float) and not (
        schema.get("minimum", value) <= value <= schema.get("maximum", value)
        and schema.get("exclusiveMinimum", -float("inf"))
        < value
        < schema.get("exclusiveMaximum", float("inf"))
    ):
        return False
    return all(_fits(part, value) for part in schema.get("allOf", ()))


def _around_bounds(bounds: Schema, is_float: bool) -> Iterator[Any]:
    step = _FLOAT_STEP if is_float else 1
    for keyword, direction in zip(BOUNDS, (-1, 1, 1, -1)):
        if keyword in bounds:
            edge = float(bounds[keyword]) if is_float else bounds[keyword]
            yield from (edge, edge + direction * step)


def _members(members: list[Any]) -> Iterator[Any]:
    yield from members
    texts = [member for member in members if isinstance(member, str)]
    numbers = [member for member in members if type(member) is int]
    if texts:
        yield from (texts[0].swapcase(), "no_such_value")
    if numbers:
        yield from (min(numbers) - 1, max(numbers) + 1)


def _of_the_right_type(schema: Schema) -> Iterator[Sample]:
    kinds = json_types(schema)
    own = list(schema.get("examples", ()))
    yield from (Sample(value, True) for value in own)
    yield from (Sample(tuple_of(value), True) for value in schema.get("x-tuple-examples", ()))
    yield from (Sample(value, False) for value in schema.get("x-refused", ()))
    if "boolean" in kinds:
        yield from (Sample(value, _fits(schema, value)) for value in (True, False))
    for part in (schema, *schema.get("allOf", ())):
        for version in (part, *part["x-elsewhere"]):
            values = [*_members(version.get("enum", [])), *_around_bounds(version, "number" in kinds)]
            exact = part is not schema and "x-exact" in part
            values = [value for value in values if type_name(value) in _python_types(schema)]
            yield from (Sample(value, _fits(schema, value), exact) for value in values)
    if not own and "enum" not in schema and not any(keyword in schema for keyword in BOUNDS):
        for kind in kinds:
            for index, value in enumerate(_UNCONSTRAINED.get(kind, ())):
                yield Sample(value, _fits(schema, value), index > 0)


def tuple_of(value: Any) -> Any:
    return tuple(map(tuple_of, value)) if isinstance(value, list) else value


def _of_other_types(schema: Schema) -> Iterator[Sample]:
    declared = _python_types(schema)
    for value in _OF_EACH_TYPE:
        if type_name(value) in declared:
            continue
        how = treatment(schema, value)
        if how is None or how.endswith("Error"):
            # The docs name a type. They do not say whether None, or a close relative of that type, will do.
            close = any({type_name(value)} | declared <= kin for kin in _RELATIVES)
            yield Sample(value, False, value is None or close)
            continue
        for each in (value, *_MORE_IF_CONVERTED.get(type_name(value), ())):
            converted = convert(schema, each)
            fits = type_name(converted) in declared and _fits(schema, converted)
            yield Sample(each, how in ("same", "nothing") or fits, True)


def samples(schema: Schema) -> list[Sample]:
    """Distinct samples for a resolved schema. The first accepted one is the most ordinary."""
    found: dict[str, Sample] = {}
    for sample in (*_of_the_right_type(schema), *_of_other_types(schema)):
        found.setdefault(literal(sample.value), sample)
    return list(found.values())
