"""All that a schema demands of a value, in words, each demand with the exception for breaking it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..text import literal
from . import words
from .constraints import Constraints
from .dialect import Schema
from .keys import Key

_TREATMENTS = {
    "equal": "taken as the value that it equals",
    "same": "stored unchecked",
    "nothing": "accepted and dropped",
}
_INNER = {"items": "each item", "propertyNames": "each name", "additionalProperties": "each value"}


def _treatment(how: str) -> str:
    return f"raises {how}" if how.endswith("Error") else _TREATMENTS.get(how, f"converted to {how} first")


def of_type(constraints: Constraints) -> str:
    """Such as ``int; bool: converted to int first; any other raises TypeError``. Empty if any will do."""
    special: dict[str, list[str]] = {}
    for name, how in constraints.other_types.items():
        if not constraints.json_types or how != constraints.exception("type"):
            special.setdefault(how, []).append(name)
    parts = [f"{', '.join(names)}: {_treatment(how)}" for how, names in special.items()]
    if not constraints.json_types:
        return "; ".join(parts)
    return "; ".join([words.types(constraints), *parts, f"any other raises {constraints.exception('type')}"])


def _condition(schema: Schema) -> str:
    if "not" in schema:
        return " or ".join(f"{name} is left out" for name in schema["not"]["required"])
    if "type" in schema and "properties" not in schema:
        return f"it is {words.types(Constraints(schema), article=True)}"
    required, parts = schema.get("required", ()), []
    for name, inner in schema.get("properties", {}).items():
        members = Constraints(inner).members
        value = " or ".join(map(literal, members)) if members else words.types(Constraints(inner))
        parts.append(f"{name} is {value}" + ("" if name in required else " or left out"))
    parts += [f"{name} is given" for name in required if name not in schema.get("properties", {})]
    return " and ".join(parts)


def _exclusion(schema: Schema) -> str:
    if "pattern" in schema:
        return f"no match of `{schema['pattern']}`"
    members = Constraints(schema).members
    return f"not {' or '.join(map(literal, members))}" if members else f"not where {_condition(schema)}"


def _own(constraints: Constraints) -> Iterator[str]:
    schema = constraints.schema
    if constraints.members and constraints.json_types != ["boolean"]:
        yield ", ".join(map(literal, constraints.members))
    yield from filter(None, (words.limit(constraints, keyword) for keyword in schema))
    if "pattern" in schema:
        yield f"a match of `{schema['pattern']}`"
    if "not" in schema:
        yield _exclusion(schema["not"])


def _nested(label: str, schema: Schema) -> Iterator[str]:
    inner = Constraints(schema)
    yield from (f"{label}: {line}" for line in (of_type(inner), *of_value(inner)) if line)


def of_value(constraints: Constraints) -> Iterator[str]:
    """A line for each demand on a value of the right type. Those on named keys below it are left out."""
    schema = constraints.schema
    if own := " and ".join(_own(constraints)):
        hint = f" ({constraints.hint})" if constraints.hint else ""
        level = " (exact)" if constraints.is_native_limit and "description" not in schema else ""
        yield f"{own}{hint}; else {constraints.exception('value')}{level}"
    for keyword, label in _INNER.items():
        if isinstance(schema.get(keyword), dict):
            yield from _nested(label, schema[keyword])
    for branch, word in (("then", "if"), ("else", "unless")):
        if branch in schema:
            label = f"{word} {_condition(schema['if'])}"
            yield from _nested(label, schema[branch])
            for name, inner in schema[branch].get("properties", {}).items():
                yield from _nested(f"{label}, {name}", inner)
    for part in constraints.parts:
        yield from filter(None, (of_type(part), *of_value(part)))


def effects_by_value(key: Key) -> dict[str, Mapping[str, Any]]:
    """What else values do, by their literal, or for all that are "accepted" or "refused"."""
    return dict(key.schema.get("x-effects", {}))


def disputed(key: Key) -> Iterator[str]:
    """What level core leaves open because the docs say otherwise than the builds."""
    if "x-disputed" in key.schema:
        yield "the values on which an erratum says that the docs differ"
    if values := key.schema.get("x-conditional"):
        yield f"{' and '.join(map(literal, values))} beside settings with which the docs do not allow it"
    if devices := key.schema.get("x-documented-devices"):
        yield f"its effect on another target than {' and '.join(devices)}"
