"""What the API schemas say about a key, and how that changes between releases."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract import api
from ..contract.api import Key, Schema
from ..contract.samples import json_types
from ..contract.values import expected_value, literal
from ..profiles import PROFILES

_TYPES = {
    "boolean": "bool",
    "integer": "int",
    "number": "float",
    "string": "str",
    "array": "list",
    "object": "dict",
    "null": "None",
}
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "above",
    "maximum": "at most",
    "exclusiveMaximum": "below",
}


def _type(schema: Schema) -> str:
    tuples_only = schema.get("x-other-types", {}).get("list", "").endswith("Error")
    names = ["tuple" if kind == "array" and tuples_only else _TYPES[kind] for kind in json_types(schema)]
    return " or ".join(names) or "any"


def _values(schema: Schema) -> Iterator[str]:
    if "enum" in schema and json_types(schema) != ["boolean"]:
        yield ", ".join(map(literal, schema["enum"]))
    if bounds := [f"{words} {schema[keyword]}" for keyword, words in _BOUNDS.items() if keyword in schema]:
        yield " and ".join(bounds)
    if "x-message" in schema:
        yield schema["x-message"]
    for part in schema.get("allOf", ()):
        if "x-exact" not in part:  # the width of a native slot is of no use to a reader
            yield from _values(part)


def replacement(key: Key) -> str:
    return f"; use {key.schema['x-replacement']}" if "x-replacement" in key.schema else ""


def facts(key: Key) -> dict[str, str]:
    """A key's type, values, default and devices, as far as it has them."""
    schema = key.schema
    found = {
        "type": _type(schema) if key.path else "",
        "values": "; ".join(_values(schema)),
        "default": literal(expected_value(schema["x-default"])) if "x-default" in schema else "",
        "devices": ", ".join(schema.get("x-devices", ())),
        "effect": "none" if schema.get("x-ignored") else "",
        "repeats": "refused" if schema.get("x-once") else "",
    }
    return {name: text for name, text in found.items() if text}


def changes(old: Key, new: Key) -> list[str]:
    """How the facts of a key differ between two releases."""
    before, after = facts(old), facts(new)
    lines = []
    for name in {**before, **after}:
        if before.get(name) == after.get(name):
            continue
        if name == "values" and "enum" in old.schema and "enum" in new.schema:
            for verb, has, lacks in (("takes", new, old), ("no longer takes", old, new)):
                members = [literal(each) for each in has.schema["enum"] if each not in lacks.schema["enum"]]
                lines += [f"{verb} {', '.join(members)}"] if members else []
        else:
            usual = {"effect": "stored", "repeats": "allowed", "default": "unstated"}.get(name, "any")
            lines.append(f"{name}: {before.get(name, usual)} -> {after.get(name, usual)}")
    return lines


def history(name: str) -> Iterator[str]:
    """A line for each release in which a key comes, changes, is deprecated or goes."""
    keys = api.history(name)
    for previous, profile in zip((None, *PROFILES), PROFILES):
        old, new = keys.get(previous or ""), keys.get(profile)
        events = changes(old, new) if old and new else ["added"] if new and previous else []
        if new and "x-deprecated" in new.schema and not (old and "x-deprecated" in old.schema):
            events.append(f"deprecated{replacement(new)}")
        if old and not new:
            events.append(f"removed{replacement(old)}")
        yield from (f"{profile}: {event}" for event in events)


def listed(profile: str) -> dict[str, Key]:
    """The keys of a profile, less those that the contract leaves out."""
    return {name: key for name, key in api.keys(profile).items() if not key.schema.get("x-left-out")}
