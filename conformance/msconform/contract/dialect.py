"""Resolve the API schemas for one release. `schemas/api.schema.json` explains their annotations."""

from __future__ import annotations

import bisect
import functools
import json
import re
from typing import Any

from ..files import resources
from .releases import Range, position

Schema = dict[str, Any]

BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_MERGED = ("x-raises", "x-other-types", "x-effects", "x-case-notes", "properties")
_ONE_SCHEMA = ("items", "additionalProperties", "propertyNames", "if", "then", "else", "not", "x-file")
_MANY_SCHEMAS = ("allOf", "anyOf")
_RANGE_END = re.compile(r'"x-(?:since|before)":\s*"([^"]*)"')
_REFERENCE = re.compile(r'"\$ref": "[^"]*/([^"/]*)"')


@functools.cache
def _texts() -> dict[str, str]:
    paths = sorted((resources.SCHEMAS / "api").glob("*.json"))
    return {path.stem: path.read_text(encoding="utf-8") for path in paths}


@functools.cache
def documents() -> dict[str, Schema]:
    """Each API schema file as it is written, by topic."""
    return {topic: json.loads(text) for topic, text in _texts().items()}


@functools.cache
def boundaries() -> frozenset[str]:
    """The releases at which any schema changes. Raises UsageError for one that is not known."""
    found = _RANGE_END.findall("".join(_texts().values()))
    return frozenset(version for version in found if Range(version))


def _range(node: Schema) -> Range:
    return Range(node.get("x-since"), node.get("x-before"))


def _merge(base: Schema, over: Schema) -> Schema:
    merged = {**base, **over}
    merged.update({name: {**base[name], **over[name]} for name in _MERGED if name in base and name in over})
    return merged


def _inline(node: Schema, definitions: Schema) -> Schema:
    if "$ref" not in node:
        return node
    base = _inline(definitions[node["$ref"].rpartition("/")[2]], definitions)
    merged = _merge(base, {name: value for name, value in node.items() if name != "$ref"})
    if "x-changes" in base and "x-changes" in node:
        merged["x-changes"] = base["x-changes"] + node["x-changes"]
    return merged


def _closest_profile(node: Schema, profile: str) -> str:
    """The profile itself if the node exists in it, or else the closer end of the node's range."""
    if profile in _range(node):
        return profile
    profiles = _range(node).profiles()
    return profiles[0] if position(profile) < position(profiles[0]) else profiles[-1]


def _resolve(node: Any, definitions: Schema, profile: str) -> Any:
    if not isinstance(node, dict):
        return node
    written = _inline(node, definitions)
    node = {name: value for name, value in written.items() if name != "x-changes"}
    for change in written.get("x-changes", ()):
        if profile in _range(change):
            node = _merge(node, {k: v for k, v in change.items() if k not in ("x-since", "x-before")})
            for name in node.pop("x-drop", ()):
                node.pop(name, None)
    # Members and bounds of other releases are worth trying here too.
    versions = (written, *written.get("x-changes", ()))
    node["x-elsewhere"] = [{k: v for k, v in each.items() if k in (*BOUNDS, "enum")} for each in versions]
    if "x-members" in node:
        ranges = node.pop("x-members")
        node["enum"] = [member for member in node["enum"] if profile in _range(ranges.get(member, {}))]
    if "x-deprecated" in node and profile not in _range(node["x-deprecated"]):
        del node["x-deprecated"]
    for name in _ONE_SCHEMA:
        if name in node:
            node[name] = _resolve(node[name], definitions, profile)
    for name in _MANY_SCHEMAS:
        parts = [part for part in node.pop(name, ()) if profile in _range(_inline(part, definitions))]
        if parts:
            node[name] = [_resolve(part, definitions, profile) for part in parts]
    if "properties" in node:
        node["properties"], node["x-absent"] = resolve_properties(node, definitions, profile)
    return node


def _versions_named(node: Any, definitions: Schema) -> set[str]:
    """The releases at which a schema, or one that it refers to, changes."""
    text = json.dumps(node)
    referred = (_versions_named(definitions[name], definitions) for name in set(_REFERENCE.findall(text)))
    return set(_RANGE_END.findall(text)).union(*referred)


class _Property:
    """A property as it is written. Releases that no change to it separates share its resolved schema."""

    def __init__(self, node: Any, definitions: Schema) -> None:
        self._node = node
        self._definitions = definitions
        self._changes = sorted(map(position, _versions_named(node, definitions)))
        self._forms: dict[int, tuple[bool, Any]] = {}

    def resolve(self, profile: str) -> tuple[bool, Any]:
        """Whether the profile has it, and its schema there or else in the closest profile that has it."""
        reached = bisect.bisect(self._changes, position(profile))
        if reached not in self._forms:
            node, definitions = self._node, self._definitions
            home = (
                _closest_profile(_inline(node, definitions), profile) if isinstance(node, dict) else profile
            )
            self._forms[reached] = home == profile, _resolve(node, definitions, home)
        return self._forms[reached]


_properties: dict[int, _Property] = {}  # by the id of the node, which each keeps alive


def resolve_properties(node: Schema, definitions: Schema, profile: str) -> tuple[Schema, Schema]:
    """The properties that this profile has, and the others as they are in the closest one that has them."""
    present: Schema = {}
    absent: Schema = {}
    for name, child in node["properties"].items():
        if id(child) not in _properties:
            _properties[id(child)] = _Property(child, definitions)
        is_there, schema = _properties[id(child)].resolve(profile)
        (present if is_there else absent)[name] = schema
    return present, absent
