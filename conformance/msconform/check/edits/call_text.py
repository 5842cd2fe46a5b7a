"""Take a key out of the text of a call, and leave its comments and layout."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tokenize_rt import Token, src_to_tokens, tokens_to_src

from ...analysis.calls import items, syntax_at
from ...analysis.script import parse

_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
_BLANK = ("UNIMPORTANT_WS", "NL", "ESCAPED_NL", "COMMENT")


class _Item(NamedTuple):
    """Positions of tokens."""

    start: int
    end: int  # just after its value
    comma: int | None


def _place(token: Token) -> tuple[int, int]:
    return token.line or 0, token.utf8_byte_offset or 0


def _end(node: ast.expr) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def _depth(token: Token) -> int:
    return _DEPTH.get(token.src, 0) if token.name == "OP" else 0


class CallText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = [token for token in src_to_tokens(text) if token.src]
        statement = parse("", text).body[0]
        assert isinstance(statement, ast.Expr)
        self.call = statement.value

    def _items(self, container: ast.expr) -> list[_Item]:
        tokens = self.tokens
        close = max(index for index, token in enumerate(tokens) if _place(token) < _end(container))
        start, depth = close, -1
        while depth:
            start -= 1
            depth += _depth(tokens[start])
        found = []
        for _, value in items(container):
            comma = start + 1
            while comma < close and (
                depth or tokens[comma].src != "," or _place(tokens[comma]) < _end(value)
            ):
                depth += _depth(tokens[comma])
                comma += 1
            code = [index for index in range(start + 1, comma) if tokens[index].name not in _BLANK]
            found.append(_Item(code[0], code[-1] + 1, comma if comma < close else None))
            start = comma
        return found

    def _find(self, path: Sequence[str]) -> tuple[list[_Item], int]:
        container = syntax_at(self.call, path[:-1])
        assert container
        return self._items(container), [name for name, _ in items(container)].index(path[-1])

    def _between(self, start: int, end: int) -> str:
        return str(tokens_to_src(self.tokens[start:end]))

    def _has(self, kind: str, start: int, end: int) -> bool:
        return any(token.name == kind for token in self.tokens[start:end])

    def value(self, path: Sequence[str]) -> str:
        listed, position = self._find(path)
        start, end, _ = listed[position]
        mark = next(index for index in range(start, end) if self.tokens[index].src in ("=", ":"))
        return self._between(mark + 1, end).strip(" \t")

    def _cut(self, listed: list[_Item], position: int) -> tuple[int, int]:
        tokens, (start, end, comma) = self.tokens, listed[position]
        after = end if comma is None or self._has("COMMENT", end, comma) else comma + 1
        rest = next(index for index in range(after, len(tokens)) if tokens[index].name != "UNIMPORTANT_WS")
        indent = start - (tokens[start - 1].name == "UNIMPORTANT_WS")
        previous = listed[position - 1].end if position else None
        if previous and not self._has("NL", previous, start):
            return previous, end
        if tokens[rest].name == "NL" and tokens[indent - 1].name == "NL":  # it has its lines to itself
            return indent, rest + 1
        if previous and position == len(listed) - 1 and not self._has("COMMENT", previous, rest + 1):
            return previous, end
        if listed[position + 1 :] and not self._has("COMMENT", end, listed[position + 1].start):
            return start, listed[position + 1].start
        return start, rest

    def without(self, path: Sequence[str]) -> CallText:
        """A dict that would be left empty goes too."""
        listed, position = self._find(path)
        if len(listed) == 1 and path[1:]:
            return self.without(path[:-1])
        start, end = self._cut(listed, position)
        comma = listed[position].comma
        dropped = [comma] if start == listed[position].start and comma is not None else []
        kept = (
            each for index, each in enumerate(self.tokens) if not (start <= index < end or index in dropped)
        )
        return CallText(tokens_to_src(kept))

    @property
    def is_empty(self) -> bool:
        return not items(self.call)

    @property
    def comments(self) -> list[str]:
        return [token.src for token in self.tokens if token.name == "COMMENT"]


def lost_comments(old: CallText, new: Iterable[str]) -> list[str]:
    """The comments of a call that are in none of the statements that replace it."""
    left = old.comments
    for token in (token for text in new for token in src_to_tokens(text) if token.src in left):
        left.remove(token.src)
    return left
