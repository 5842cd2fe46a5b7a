"""A profile's API schemas with standard keywords only, for editors."""

from __future__ import annotations

from typing import Any

from . import api, replacements
from .dialect import Schema
from .keys import Key
from .verdict import refusals

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_DATA = ("enum", "const", "examples", "required")


def _plain(schema: Any, dotted: str = "") -> Any:
    if isinstance(schema, list):
        return list(map(_plain, schema))
    if not isinstance(schema, dict):
        return schema
    plain: Schema = {}
    for name, value in schema.items():
        if name == "properties":
            plain[name] = {key: _plain(item, f"{dotted}.{key}") for key, item in value.items()}
        elif not name.startswith("x-"):
            plain[name] = value if name in _DATA else _plain(value)
    # x-default is what a getter returns, which is not always a value that can be set.
    if "x-default" in schema and "x-reads-as" not in schema and not refusals(schema, schema["x-default"]):
        plain["default"] = schema["x-default"]
    if "x-deprecated" in schema:
        plain["deprecated"] = True
        if replacement := replacements.summary(dotted):
            plain["description"] += f" Use {replacement} instead."
    return plain


def of_key(key: Key, profile: str) -> Schema:
    """The schema of a function's arguments, of a key's value, or of the file that a key names."""
    return {
        "$schema": _DIALECT,
        "title": f"{key.name} in MindSpore {profile}",
        **_plain(key.content, key.name),
    }


def of_config(profile: str) -> Schema:
    """The schema of a config whose sections are passed on unchanged."""
    functions = api.functions(profile)
    return {
        "$schema": _DIALECT,
        "title": f"Context settings of MindSpore {profile}",
        "type": "object",
        "properties": {section: {"$ref": f"#/$defs/{name}"} for section, name in api.CONFIG_SECTIONS.items()},
        "$defs": {name: _plain(functions[name].schema, name) for name in api.CONFIG_SECTIONS.values()},
    }
