"""The values worth trying for a key: each member, both sides of each bound, and each other type."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ...text import literal
from ..constraints import Constraints, type_name
from ..dialect import BOUNDS
from ..keys import Key
from ..scaffold import Scaffold
from ..values import matches
from ..verdict import convert
from .reuse import once_per_definition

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


def _fits(constraints: Constraints, value: Any) -> bool:
    """Whether a value of the right type is a member and lies within the bounds."""
    members, bounds = constraints.schema.get("enum"), constraints.bounds
    if members is not None and not any(matches(member, value) for member in members):
        return False
    if type(value) in (int, float) and not (
        bounds.get("minimum", value) <= value <= bounds.get("maximum", value)
        and bounds.get("exclusiveMinimum", -math.inf) < value < bounds.get("exclusiveMaximum", math.inf)
    ):
        return False
    return all(_fits(part, value) for part in constraints.parts)


def _around_bounds(bounds: dict[str, float], is_float: bool) -> Iterator[Any]:
    step = _FLOAT_STEP if is_float else 1
    for keyword, direction in zip(BOUNDS, (-1, 1, 1, -1)):
        if keyword in bounds:
            edge = float(bounds[keyword]) if is_float else bounds[keyword]
            yield from (edge, edge + direction * step)


def _around_members(members: list[Any]) -> Iterator[Any]:
    yield from members
    texts = [member for member in members if isinstance(member, str)]
    numbers = [member for member in members if type(member) is int]
    if texts:
        yield from (texts[0].swapcase(), "no_such_value")
    if numbers:
        yield from (min(numbers) - 1, max(numbers) + 1)


def _of_the_right_type(key: Key) -> Iterator[Sample]:
    constraints, scaffold = key.constraints, Scaffold(key)
    kinds = constraints.json_types
    yield from (Sample(value, True) for value in (*constraints.examples, *scaffold.tuples))
    yield from (Sample(value, False) for value in scaffold.refused)
    if "boolean" in kinds:
        yield from (Sample(value, _fits(constraints, value)) for value in (True, False))
    for part in (constraints, *constraints.parts):
        exact = part is not constraints and part.is_native_limit
        for version in (part, *part.in_any_release):
            members = _around_members(version.schema.get("enum", []))
            for value in (*members, *_around_bounds(version.bounds, "number" in kinds)):
                if type_name(value) in constraints.python_types:
                    yield Sample(value, _fits(constraints, value), exact)
    if not (constraints.examples or constraints.members or constraints.bounds):
        for kind in kinds:
            for index, value in enumerate(_UNCONSTRAINED.get(kind, ())):
                yield Sample(value, _fits(constraints, value), index > 0)


def _of_other_types(constraints: Constraints) -> Iterator[Sample]:
    declared = set(constraints.python_types)
    for value in _OF_EACH_TYPE:
        if type_name(value) in declared:
            continue
        how = constraints.treatment(value)
        if how is None or how.endswith("Error"):
            # The docs name a type. They do not say whether None, or a close relative of that type, will do.
            close = any({type_name(value)} | declared <= kin for kin in _RELATIVES)
            yield Sample(value, False, value is None or close)
            continue
        for each in (value, *_MORE_IF_CONVERTED.get(type_name(value), ())):
            converted = convert(constraints, each)
            fits = type_name(converted) in declared and _fits(constraints, converted)
            yield Sample(each, how in ("same", "nothing") or fits, True)


@once_per_definition
def samples(key: Key) -> list[Sample]:
    """Distinct samples for a key. The first accepted one is the most ordinary."""
    found: dict[str, Sample] = {}
    for sample in (*_of_the_right_type(key), *(() if key.is_object else _of_other_types(key.constraints))):
        found.setdefault(literal(sample.value), sample)
    return list(found.values())


@once_per_definition
def usable_samples(key: Key) -> list[Sample]:
    """The samples that a case can pass: not those to skip, and no tuple inside a JSON file."""
    in_file = any(each.names_file for each in key.lineage()[:-1])
    return [
        sample
        for sample in samples(key)
        if "skip" not in Scaffold(key).notes(sample.value, sample.accepted)
        and not (in_file and isinstance(sample.value, tuple))
    ]


@once_per_definition
def plain_samples(key: Key) -> list[Sample]:
    """Accepted values that the docs cover, and that need nothing special and do nothing special."""
    return [
        sample
        for sample in usable_samples(key)
        if sample.accepted
        and not sample.exact
        and not Scaffold(key).notes(sample.value, True)
        and set(key.effects(sample.value, True)) <= {"reads"}
    ]


@once_per_definition
def refused_values(key: Key) -> list[Any]:
    """Values that the docs rule out, and whose refusal has no effect of its own."""
    return [
        sample.value
        for sample in usable_samples(key)
        if not (sample.accepted or sample.exact or key.effects(sample.value, False))
        and Scaffold(key).notes(sample.value, False).get("level") != "exact"
    ]
