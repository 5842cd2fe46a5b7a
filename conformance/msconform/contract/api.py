"""The API schemas, resolved for one profile. `schemas/api.schema.json` explains their annotations."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .. import resources
from ..profiles import PROFILES, within

Schema = dict[str, Any]

_MERGED = ("x-raises", "x-other-types", "x-expect", "properties")
_ONE_SCHEMA = ("items", "additionalProperties", "propertyNames", "if", "then", "else", "not", "x-file")
_MANY_SCHEMAS = ("allOf", "anyOf")
BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")


@dataclass(frozen=True)
class Key:
    """A function (its path is empty), one of its arguments, or a key nested in one, in one profile."""

    function: str
    path: tuple[str, ...]
    schema: Schema
    topic: str
    parent: Key | None = None

    @property
    def name(self) -> str:
        return ".".join((self.function, *self.path))

    @property
    def content(self) -> Schema:
        """The schema of the keys below this one: its own, or that of the file that it names."""
        content: Schema = self.schema.get("x-file", self.schema)
        return content

    def child(self, name: str, schema: Schema) -> Key:
        return Key(self.function, (*self.path, name), schema, self.topic, self)

    def children(self) -> list[Key]:
        return [self.child(name, schema) for name, schema in self.content.get("properties", {}).items()]

    def walk(self) -> Iterator[Key]:
        yield self
        for child in self.children():
            yield from child.walk()

    def lineage(self) -> list[Key]:
        """The function first, this key last."""
        return [*(self.parent.lineage() if self.parent else ()), self]

    def is_undocumented(self, *aspects: str) -> bool:
        """Whether the docs are silent about the key, or about one of these aspects of it."""
        marks = {mark for each in self.lineage() for mark in each.schema.get("x-exact", ())}
        return not marks.isdisjoint(("key", *aspects))

    def read_call(self) -> str | None:
        """The call that reads the key, if it has a getter."""
        template = self.schema.get("x-read", self.parent and self.parent.inherited("x-read-keys"))
        return str(template).replace("{key}", f'"{self.path[-1]}"') if template else None

    def inherited(self, annotation: str, default: Any = None) -> Any:
        """An annotation of this key, or else of the nearest one above it."""
        if annotation in self.schema:
            return self.schema[annotation]
        return self.parent.inherited(annotation, default) if self.parent else default


@functools.cache
def documents() -> dict[str, Schema]:
    """Each API schema file as it is written, by topic."""
    paths = sorted((resources.SCHEMAS / "api").glob("*.json"))
    return {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in paths}


def _in_range(node: Schema, profile: str) -> bool:
    return within(profile, node.get("x-since"), node.get("x-until"))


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


def _nearest_profile(node: Schema, profile: str) -> str:
    """The profile itself if the node exists in it, or else the end of the node's range that is closest."""
    if _in_range(node, profile):
        return profile
    return str(node["x-until"] if within(profile, node.get("x-since")) else node["x-since"])


def _resolve(node: Any, definitions: Schema, profile: str) -> Any:
    if not isinstance(node, dict):
        return node
    written = _inline(node, definitions)
    node = {name: value for name, value in written.items() if name != "x-changes"}
    for change in written.get("x-changes", ()):
        if _in_range(change, profile):
            node = _merge(node, {k: v for k, v in change.items() if k not in ("x-since", "x-until")})
            for name in node.pop("x-drop", ()):
                del node[name]
    # Members and bounds of other releases are worth trying here too.
    versions = (written, *written.get("x-changes", ()))
    node["x-elsewhere"] = [{k: v for k, v in each.items() if k in (*BOUNDS, "enum")} for each in versions]
    if "x-members" in node:
        ranges = node.pop("x-members")
        node["enum"] = [member for member in node["enum"] if _in_range(ranges.get(member, {}), profile)]
    if not _in_range(node.get("x-deprecated", {}), profile):
        del node["x-deprecated"]
    for name in _ONE_SCHEMA:
        if name in node:
            node[name] = _resolve(node[name], definitions, profile)
    for name in _MANY_SCHEMAS:
        parts = [part for part in node.pop(name, ()) if _in_range(_inline(part, definitions), profile)]
        if parts:
            node[name] = [_resolve(part, definitions, profile) for part in parts]
    if "properties" in node:
        node["properties"], node["x-absent"] = _split(node["properties"], definitions, profile)
    return node


def _split(nodes: Schema, definitions: Schema, profile: str) -> tuple[Schema, Schema]:
    """Named schemas: those of this profile, and those of other releases as they are in the closest one."""
    present: Schema = {}
    absent: Schema = {}
    for name, node in nodes.items():
        home = _nearest_profile(_inline(node, definitions), profile) if isinstance(node, dict) else profile
        (present if home == profile else absent)[name] = _resolve(node, definitions, home)
    return present, absent


@functools.cache
def _all_functions(profile: str) -> tuple[dict[str, Key], dict[str, Key]]:
    found: tuple[dict[str, Key], dict[str, Key]] = ({}, {})
    for topic, document in documents().items():
        for keys, schemas in zip(found, _split(document["properties"], document.get("$defs", {}), profile)):
            keys.update({name: Key(name, (), schema, topic) for name, schema in schemas.items()})
    return found


def functions(profile: str) -> dict[str, Key]:
    """The functions of a profile, by dotted name."""
    return _all_functions(profile)[0]


def absent_functions(profile: str) -> dict[str, Key]:
    """The functions that only other releases have."""
    return _all_functions(profile)[1]


@functools.cache
def keys(profile: str) -> dict[str, Key]:
    """Every function and key of a profile, by a name such as ``set_context.jit_config.jit_level``."""
    return {key.name: key for function in functions(profile).values() for key in function.walk()}


def history(name: str) -> dict[str, Key]:
    """A function or key in each profile that has it."""
    return {profile: keys(profile)[name] for profile in PROFILES if name in keys(profile)}
