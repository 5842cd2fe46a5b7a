"""The values of Python expressions, as far as they can be told without running anything."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ..files.reading import MAX_DEPTH
from . import names
from .model import UNKNOWN, Node, Place
from .scopes import Scope

_SCALARS = (type(None), bool, int, float, str)


class Literals:
    def __init__(self, path: str, lines: list[str], scope: Scope) -> None:
        self.path = path
        self.lines = lines
        self.scope = scope

    def place(self, node: ast.expr | ast.keyword) -> Place:
        before = self.lines[node.lineno - 1].encode()[: node.col_offset]  # ast counts bytes
        return Place(self.path, node.lineno, len(before.decode(errors="ignore")) + 1)

    def keywords(self, call: ast.Call, depth: int = 0) -> Node:
        keys = (Node(word.arg, self.place(word)) if word.arg else None for word in call.keywords)
        return self._dict(call, zip(keys, (word.value for word in call.keywords)), depth)

    def _dict(self, whole: ast.expr, pairs: Iterable[tuple[Node | None, ast.expr]], depth: int) -> Node:
        entries: dict[Any, Node] = {}
        is_open = False
        for key, value in pairs:
            node = self.node(value, depth + 1)
            if key and isinstance(key.value, _SCALARS):
                entries[key.value] = replace(node, key_place=key.place)
            elif key is None and isinstance(node.value, dict) and not node.open:
                entries.update(node.value)
            else:
                if isinstance(whole, ast.Dict):  # here, unlike in a call, a later key replaces an earlier one
                    entries = {name: replace(old, value=UNKNOWN) for name, old in entries.items()}
                entries.update({} if key else node.entries)
                is_open = True
        return Node(entries, self.place(whole), open=is_open)

    def node(self, node: ast.expr, depth: int = 0) -> Node:
        if depth > MAX_DEPTH:
            return Node(UNKNOWN, self.place(node))
        if isinstance(node, ast.Dict):
            keys = (self.node(key, depth + 1) if key else None for key in node.keys)
            return self._dict(node, zip(keys, node.values), depth)
        if isinstance(node, ast.Call) and self._is_dict(node.func) and not node.args:
            return self.keywords(node, depth)
        return Node(self._value(node, depth), self.place(node))

    def _is_dict(self, node: ast.expr) -> bool:
        return (
            isinstance(node, ast.Name)
            and node.id == "dict"
            and "dict" not in self.scope.owner("dict").bindings
        )

    def _value(self, node: ast.expr, depth: int) -> Any:
        if isinstance(node, ast.Constant):
            huge = isinstance(node.value, int) and node.value.bit_length() > 1000
            return node.value if isinstance(node.value, _SCALARS) and not huge else UNKNOWN
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, (ast.USub, ast.UAdd)):
            number = self.node(node.operand, depth + 1).value
            sign = -1 if isinstance(node.op, ast.USub) else 1
            return sign * number if isinstance(number, (int, float)) else UNKNOWN
        if isinstance(node, (ast.List, ast.Tuple)):
            if any(isinstance(item, ast.Starred) for item in node.elts):
                return UNKNOWN
            items = [self.node(item, depth + 1) for item in node.elts]
            return items if isinstance(node, ast.List) else tuple(items)
        values = {names.constant(dotted) for dotted in self.scope.resolve(node)}
        return values.pop() if len(values) == 1 else UNKNOWN
