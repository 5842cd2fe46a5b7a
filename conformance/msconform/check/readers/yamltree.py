"""Read a user's YAML as PyYAML would (YAML 1.1, so a bare ``ON`` is True), keeping every value's place."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import Any

import yaml

from ...analysis.nodes import UNKNOWN, Node
from ...files.source import Source, Span
from ...files.yamlbuilder import Builder, Pointer
from ...text import shown

_RESOLVER: Any = yaml.resolver.Resolver()
_CONSTRUCTOR: Any = yaml.constructor.SafeConstructor()
_STANDARD = "tag:yaml.org,2002:"
_SCALARS = {_STANDARD + name for name in ("null", "bool", "int", "float", "str")}
_DATE = _STANDARD + "timestamp"
_TUPLE = _STANDARD + "python/tuple"
_COLLECTIONS = (None, "!", _STANDARD + "seq", _STANDARD + "map", _TUPLE)
_ODD_BREAK = re.compile("[\x85\u2028\u2029]")  # line breaks to YAML, and not to an editor
_PLACEHOLDER = re.compile(r"\$\{|\{\{|^\?\?\?$")  # OmegaConf's, a shell's or a template's


@functools.lru_cache(maxsize=4096)
def _scalar(text: str, tag: str | None, implicit: tuple[bool, bool]) -> Any:
    """Raises ValueError for a value that no loader can make."""
    if tag in (None, "!"):
        tag = _RESOLVER.resolve(yaml.ScalarNode, text, implicit)
    if tag == _STANDARD + "value":
        raise ValueError(text)
    if tag not in (*_SCALARS, _DATE) or _PLACEHOLDER.search(text):
        return UNKNOWN
    if tag != _STANDARD + "str" and len(text) > 400:  # no setting, and slow to convert
        return UNKNOWN
    try:
        value = _CONSTRUCTOR.yaml_constructors[tag](_CONSTRUCTOR, yaml.ScalarNode(tag, text))
    except (LookupError, OverflowError, AttributeError):
        raise ValueError(text) from None
    return UNKNOWN if tag == _DATE else value


class _NodeBuilder(Builder[Node]):
    def __init__(self, source: Source) -> None:
        super().__init__(source.path, source.text)
        self.source = source
        self.odd_breaks = bool(_ODD_BREAK.search(source.text))

    def place(self, event: Any, last: Node | None = None) -> Span:
        """A collection ends where its last item does."""
        start, end = event.start_mark, event.end_mark
        if self.odd_breaks:
            span = self.source.span(start.index, end.index)
        else:
            span = Span(self.source.path, 0, start.line + 1, start.column + 1, end.line + 1, end.column + 1)
        return span._replace(end_line=last.span.end_line, end_column=last.span.end_column) if last else span

    def alias(self, event: Any, anchored: Node) -> Node:
        return anchored._replace(span=self.place(event), origin=anchored.origin or anchored.span)

    def inside_own_anchor(self, event: Any) -> Node:
        return Node(UNKNOWN, self.place(event))

    def scalar(self, event: Any, pointer: Pointer) -> Node:
        try:
            value = _scalar(event.value, event.tag, event.implicit)
        except ValueError:
            cause = f"not valid YAML: PyYAML cannot make a value of {shown(event.value)}; quote it"
            raise self.error(event, cause) from None
        return Node(value, self.place(event), bare="" if event.style else event.value)

    def sequence(self, event: Any, items: Iterator[Node]) -> Node:
        value = tuple(items) if event.tag == _TUPLE else list(items)
        return Node(
            value if event.tag in _COLLECTIONS else UNKNOWN, self.place(event, value[-1] if value else None)
        )

    def mapping(self, event: Any, pairs: Iterator[tuple[Node, Node]]) -> Node:
        own: dict[Any, Node] = {}
        merged: dict[Any, Node] = {}
        is_open, node = False, None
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
                own[key.value] = Node(
                    node.value, node.span, key.span, node.bare, node.open, False, node.origin
                )
        if (own.pop(UNKNOWN, None) and not own) or event.tag not in _COLLECTIONS:
            return Node(UNKNOWN, self.place(event, node))
        return Node({**merged, **own}, self.place(event, node), open=is_open)


def documents(source: Source) -> Iterator[Node]:
    """Each document, read only when it is asked for. Raises InputError."""
    return _NodeBuilder(source).documents()
