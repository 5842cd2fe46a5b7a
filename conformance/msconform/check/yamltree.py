"""Read a user's YAML as PyYAML would (YAML 1.1, so a bare ``ON`` is True), keeping every value's place."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import yaml

from ..errors import InputError
from ..yamlfile import MAX_DEPTH, MAX_VALUES
from .model import UNKNOWN, Node, Place
from .source import Source

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_RESOLVER: Any = yaml.resolver.Resolver()
_CONSTRUCTOR: Any = yaml.constructor.SafeConstructor()
_STANDARD = "tag:yaml.org,2002:"
_SCALARS = {_STANDARD + name for name in ("null", "bool", "int", "float", "str")}
_TUPLE = _STANDARD + "python/tuple"
_COLLECTIONS = (None, "!", _STANDARD + "seq", _STANDARD + "map", _TUPLE)
_PLACEHOLDER = re.compile(r"\$\{|\{\{|^\?\?\?$")  # OmegaConf's, a shell's or a template's
_LOOK_ALIKES = (
    (r"^ *\t", "indent with spaces, not with a tab"),
    (r"^[^#\n]*[\xa0\u3000]", "replace the no-break or full-width space with a plain one"),
    (r"^[^#\n]*\uff1a", "replace the full-width colon with a plain one and a space"),
    (r"^```", "remove the Markdown fence"),
)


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


class _Builder:
    """Builds from the parser's events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, source: Source) -> None:
        self.path = source.path
        self.next = _LOADER(source.text).get_event
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # the node, its size and its depth
        self.count = 0
        self.deepest = 0

    def spend(self, place: Place, values: int, depth: int) -> None:
        self.count += values
        self.deepest = max(self.deepest, depth)
        if self.count > MAX_VALUES:
            cause = f"more than the limit of {MAX_VALUES} values, counting each alias as a copy"
            raise InputError(self.path, cause, place.line)
        if depth > MAX_DEPTH:
            raise InputError(self.path, f"nested deeper than the limit of {MAX_DEPTH} levels", place.line)

    def node(self, event: Any, depth: int) -> Node:
        place = Place(self.path, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise InputError(self.path, f"the alias *{event.anchor} has no anchor before it", place.line)
            node, size, height = self.anchors[event.anchor]
            self.spend(place, size, depth + height)
            return replace(node, place=place)
        count, deepest, self.deepest = self.count, self.deepest, 0
        self.spend(place, 1, depth)
        if event.anchor:  # for an alias inside its own anchor
            self.anchors[event.anchor] = (Node(UNKNOWN, place), 1, 0)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(_scalar(event), place, bare="" if event.style else event.value)
        else:
            build = self.sequence if isinstance(event, yaml.SequenceStartEvent) else self.mapping
            node = build(place, depth + 1)
            if event.tag not in _COLLECTIONS:
                node = Node(UNKNOWN, place)
            elif event.tag == _TUPLE and isinstance(node.value, list):
                node = Node(tuple(node.value), place)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.count - count, self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        return node

    def sequence(self, place: Place, depth: int) -> Node:
        items = []
        while not isinstance(event := self.next(), yaml.SequenceEndEvent):
            items.append(self.node(event, depth))
        return Node(items, place)

    def mapping(self, place: Place, depth: int) -> Node:
        own: dict[Any, Node] = {}
        merged: dict[Any, Node] = {}
        is_open = False
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            key, node = self.node(event, depth), self.node(self.next(), depth)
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
        if own.pop(UNKNOWN, None) and not own:
            return Node(UNKNOWN, place)
        return Node({**merged, **own}, place, open=is_open)


def _look_alike(text: str, line: int) -> str:
    """Names a character that editors show as the one YAML wants, on a refused line or the one before."""
    lines = "\n".join(text.split("\n")[max(line - 2, 0) : line])
    return next((f"; {hint}" for pattern, hint in _LOOK_ALIKES if re.search(pattern, lines, re.M)), "")


def documents(source: Source) -> Iterator[Node]:
    """Each document, read only when it is asked for. Raises InputError."""
    try:
        builder = _Builder(source)
        while not isinstance(event := builder.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                yield builder.node(event, 0)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        cause = f"not valid YAML: {error.problem} {error.context or ''}".rstrip()
        cause += _look_alike(source.text, line or 1)
        raise InputError(source.path, cause, line) from None
    except yaml.reader.ReaderError as error:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(source.text)
        line = source.text.count("\n", 0, bad.start()) + 1 if bad else None
        raise InputError(source.path, f"not valid YAML: {error.reason}", line) from None
