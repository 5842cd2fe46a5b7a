"""Read a user's YAML as PyYAML would (YAML 1.1, so a bare ``ON`` is True), keeping every value's place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from ..files.yamlbuilder import Builder, Pointer
from .model import UNKNOWN, Node, Place
from .source import Source

_RESOLVER: Any = yaml.resolver.Resolver()
_CONSTRUCTOR: Any = yaml.constructor.SafeConstructor()
_STANDARD = "tag:yaml.org,2002:"
_SCALARS = {_STANDARD + name for name in ("null", "bool", "int", "float", "str")}
_TUPLE = _STANDARD + "python/tuple"
_COLLECTIONS = (None, "!", _STANDARD + "seq", _STANDARD + "map", _TUPLE)
_PLACEHOLDER = re.compile(r"\$\{|\{\{|^\?\?\?$")  # OmegaConf's, a shell's or a template's


def _scalar(event: Any) -> Any:
    tag = event.tag
    if tag in (None, "!"):
        tag = _RESOLVER.resolve(yaml.ScalarNode, event.value, event.implicit)
    if tag not in _SCALARS or _PLACEHOLDER.search(event.value):
        return UNKNOWN
    if tag != _STANDARD + "str" and len(event.value) > 400:  # no setting, and slow to convert
        return UNKNOWN
    try:
        return _CONSTRUCTOR.yaml_constructors[tag](_CONSTRUCTOR, yaml.ScalarNode(tag, event.value))
    except (ValueError, LookupError, OverflowError):
        return UNKNOWN


class _NodeBuilder(Builder[Node]):
    def place(self, event: Any) -> Place:
        return Place(str(self.path), event.start_mark.line + 1, event.start_mark.column + 1)

    def alias(self, event: Any, anchored: Node) -> Node:
        return replace(anchored, place=self.place(event))

    def inside_own_anchor(self, event: Any) -> Node:
        return Node(UNKNOWN, self.place(event))

    def scalar(self, event: Any, pointer: Pointer) -> Node:
        return Node(_scalar(event), self.place(event), bare="" if event.style else event.value)

    def sequence(self, event: Any, items: Iterator[Node]) -> Node:
        value = tuple(items) if event.tag == _TUPLE else list(items)
        return Node(value if event.tag in _COLLECTIONS else UNKNOWN, self.place(event))

    def mapping(self, event: Any, pairs: Iterator[tuple[Node, Node]]) -> Node:
        own: dict[Any, Node] = {}
        merged: dict[Any, Node] = {}
        is_open = False
        for key, node in pairs:
            if key.bare == "<<":
                for base in reversed(node.value) if isinstance(node.value, list) else [node]:
                    merged.update(base.entries)
                    is_open |= base.open or base.value is UNKNOWN
            elif isinstance(key.value, dict):  # a template's {{ name }}
                is_open = True
                own[UNKNOWN] = node
            elif key.value is UNKNOWN or isinstance(key.value, (list, tuple)):
                is_open = True
            else:
                own[key.value] = Node(node.value, node.place, key.place, node.bare, node.open)
        if (own.pop(UNKNOWN, None) and not own) or event.tag not in _COLLECTIONS:
            return Node(UNKNOWN, self.place(event))
        return Node({**merged, **own}, self.place(event), open=is_open)


def documents(source: Source) -> Iterator[Node]:
    """Each document, read only when it is asked for. Raises InputError."""
    return _NodeBuilder(source.path, source.text).documents()
