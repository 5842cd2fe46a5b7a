"""Values, and where they are written."""

from __future__ import annotations

import itertools
from typing import Any, NamedTuple

from ..files.source import Span


class _Unknown:
    def __repr__(self) -> str:
        return "..."


UNKNOWN = _Unknown()  # a value that only a running program knows


class Node(NamedTuple):
    """A value and the span of its expression. A dict, list or tuple holds nodes."""

    value: Any
    span: Span
    key_span: Span | None = None  # of its key or keyword
    bare: str = ""  # its spelling, if it is an unquoted YAML scalar
    open: bool = False  # a dict that may have further keys, as with **kwargs
    implied: bool = False  # a wrapper makes this key or call; the user did not write it
    origin: Span | None = None  # where the value is written, if the span holds only a name for it
    # What may still be known of an UNKNOWN value:
    kind: type | None = None  # its type
    options: tuple[Node, ...] = ()  # it is one of these
    symbol: str = ""  # two values with one symbol are equal; that of a variable's value is $NAME

    @property
    def start(self) -> Span:
        return self.key_span or self.span

    @property
    def origins(self) -> tuple[Span, ...]:
        return (self.origin,) if self.origin else ()

    @property
    def entries(self) -> dict[Any, Node]:
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> Any:
        """The plain value of an entry, or None."""
        return self.entries[key].plain() if key in self.entries else None

    def at(self, *keys: Any) -> Node | None:
        """The node below nested dicts."""
        node: Node | None = self
        for key in keys:
            node = node.entries.get(key) if node else None
        return node

    def children(self) -> list[Node]:
        return list(self.value if isinstance(self.value, (list, tuple)) else self.entries.values())

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, (list, tuple)):
            return type(self.value)(node.plain() for node in self.value)
        return self.value

    def is_known(self) -> bool:
        """Whether it is one value, with no unknown part."""
        return self.value is not UNKNOWN and not self.open and all(map(Node.is_known, self.children()))

    def is_checkable(self) -> bool:
        """Whether every value that it can have is known."""
        parts = self.options or self.children()
        whole = bool(self.options) or (self.value is not UNKNOWN and not self.open)
        return whole and all(map(Node.is_checkable, parts))

    def equals(self, other: Node) -> bool | None:
        """None if only a running program can tell."""
        if self.is_known() and other.is_known():
            return bool(self.plain() == other.plain())
        if self.symbol and self.symbol == other.symbol:
            return True
        pairs = itertools.product(self.options or [self], other.options or [other])
        verdicts = {left.equals(right) for left, right in pairs} if self.options or other.options else {None}
        return verdicts.pop() if len(verdicts) == 1 else None
