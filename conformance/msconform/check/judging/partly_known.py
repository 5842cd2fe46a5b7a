"""Narrow a schema to what can be said about a value with unknown parts, or one that is skipped."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...analysis.nodes import UNKNOWN, Node

_BRANCHES = ("if", "then", "else")
_WHOLE_VALUE = ("enum", "const", "uniqueItems", "minProperties")


def _mentioned(part: Any) -> Iterator[str | None]:
    """The keys on which a constraint depends. None stands for all."""
    if isinstance(part, list):
        for each in part:
            yield from _mentioned(each)
    elif isinstance(part, dict):
        yield from (*part.get("properties", ()), *part.get("required", ()))
        if any(name in part for name in (*_WHOLE_VALUE, "items", "additionalProperties")):
            yield None
        yield from _mentioned([part.get(name) for name in (*_BRANCHES, "not", "allOf", "anyOf")])


def _decidable(condition: Any, node: Node) -> bool:
    return all(
        key is not None and (node.entries[key].is_known() if key in node.entries else not node.open)
        for key in _mentioned(condition)
    )


def narrowed(schema: Any, node: Node) -> Any:
    """The schema without the constraints whose outcome depends on an unknown value."""
    if not isinstance(schema, dict) or node.is_known():
        return schema
    if node.value is UNKNOWN:
        return {}
    kept = {name: value for name, value in schema.items() if name not in _WHOLE_VALUE}
    for condition, names in (("if", _BRANCHES), ("not", ("not",)), ("anyOf", ("anyOf",))):
        if not _decidable(kept.get(condition), node):
            kept = {name: value for name, value in kept.items() if name not in names}
    kept.update({name: narrowed(kept[name], node) for name in ("then", "else") if name in kept})
    if "allOf" in kept:
        kept["allOf"] = [narrowed(part, node) for part in kept["allOf"]]
    if node.open:
        kept.pop("required", None)
    if "items" in kept:
        for item in node.children():
            if item.value is not UNKNOWN:  # the judge drops a refusal of an unknown item itself
                kept["items"] = narrowed(kept["items"], item)
    properties, others = dict(kept.get("properties", {})), kept.get("additionalProperties")
    for key, child in node.entries.items():
        if key in properties or isinstance(others, dict):
            properties[key] = narrowed(properties.get(key, others), child)
    return {**kept, "properties": properties}
