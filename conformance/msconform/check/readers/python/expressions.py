"""The values of Python expressions, as far as they can be told without running anything."""

from __future__ import annotations

import ast
import contextlib
import operator
from collections.abc import Iterable
from typing import Any

from ....files.reading import MAX_DEPTH
from ...nodes import UNKNOWN, Node
from . import names
from .scopes import Scope
from .script import Script

_SCALARS = (type(None), bool, int, float, str)
_CONVERSIONS = {f"builtins.{kind.__name__}": kind for kind in (bool, int, float, str)}
_RETURNS = {"builtins.len": int, "builtins.input": str, "os.path.join": str, "os.getcwd": str}
_KINDS: dict[type, type] = {ast.Compare: bool, ast.ListComp: list, ast.DictComp: dict, ast.Set: set}
_STR_METHODS = ("format", "join", "strip", "lower", "upper", "replace", "capitalize")
_ARITHMETIC: dict[type, Any] = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_MAX_FOLLOWED = 200  # nodes that the names in one call may stand for
ENVIRON = "os.environ"


def _is_small(value: Any) -> bool:
    return isinstance(value, _SCALARS) and not (isinstance(value, int) and value.bit_length() > 1000)


def _converted(kind: type, inner: Node, unknown: Node) -> Node:
    with contextlib.suppress(ValueError, TypeError, OverflowError):
        if isinstance(inner.value, _SCALARS) and _is_small(value := kind(inner.value)):
            return unknown._replace(value=value)
    return unknown._replace(kind=kind, symbol=inner.symbol)


class Expressions:
    """Evaluates all but names and conditionals, which depend on the path."""

    def __init__(self, script: Script, scope: Scope) -> None:
        self.script, self.scope = script, scope
        self.following = 0  # how many names are being followed to their values
        self.allowance = _MAX_FOLLOWED

    def keywords(self, call: ast.Call, depth: int = 0) -> Node:
        keys: list[Node | None] = []
        for word in call.keywords:
            span = self.script.span(word)
            key_span = span._replace(end_line=span.line, end_column=span.column + len(word.arg or ""))
            keys.append(Node(word.arg, key_span) if word.arg else None)
        return self._dict(call, zip(keys, (word.value for word in call.keywords)), depth)

    def _dict(self, whole: ast.expr, pairs: Iterable[tuple[Node | None, ast.expr]], depth: int) -> Node:
        entries: dict[Any, Node] = {}
        overridden: dict[Any, Node] = {}
        is_open = False
        for key, value in pairs:
            node = self.node(value, depth + 1)
            if key and isinstance(key.value, _SCALARS):
                entries[key.value] = node._replace(key_span=key.span)
            elif key is None and isinstance(node.value, dict) and not node.open:
                entries.update(node.value)
            else:
                if isinstance(whole, ast.Dict):  # here, unlike in a call, a later key replaces an earlier one
                    overridden.update({name: Node(UNKNOWN, *old[1:3]) for name, old in entries.items()})
                    entries = {}
                entries.update({} if key else node.entries)
                is_open = True
        return Node({**overridden, **entries}, self.script.span(whole), open=is_open)

    def node(self, node: ast.expr, depth: int = 0) -> Node:
        self.allowance -= bool(self.following)
        unknown = Node(UNKNOWN, self.script.span(node))
        if depth > MAX_DEPTH or (self.following and self.allowance < 0):
            return unknown
        evaluate = getattr(self, f"_on_{type(node).__name__}", None)
        found: Node | None = evaluate(node, unknown, depth + 1) if evaluate else None
        return found or unknown._replace(kind=_KINDS.get(type(node)))

    def _on_Constant(self, node: ast.Constant, unknown: Node, depth: int) -> Node | None:
        return unknown._replace(value=node.value) if _is_small(node.value) else None

    def _on_Dict(self, node: ast.Dict, unknown: Node, depth: int) -> Node:
        keys = (self.node(key, depth) if key else None for key in node.keys)
        return self._dict(node, zip(keys, node.values), depth - 1)

    def _on_List(self, node: ast.List | ast.Tuple, unknown: Node, depth: int) -> Node | None:
        if any(isinstance(item, ast.Starred) for item in node.elts):
            return None
        items = [self.node(item, depth) for item in node.elts]
        return unknown._replace(value=items if isinstance(node, ast.List) else tuple(items))

    _on_Tuple = _on_List

    def _on_JoinedStr(self, node: ast.JoinedStr, unknown: Node, depth: int) -> Node:
        parts: list[Any] = []
        for part in node.values:
            plain = isinstance(part, ast.FormattedValue) and part.conversion < 0 and not part.format_spec
            parts.append(self.node(getattr(part, "value") if plain else part, depth).value)  # noqa: B009
        if all(isinstance(part, _SCALARS) for part in parts):
            return unknown._replace(value="".join(map(str, parts)))
        return unknown._replace(kind=str)

    def _on_UnaryOp(self, node: ast.UnaryOp, unknown: Node, depth: int) -> Node | None:
        if isinstance(node.op, ast.Not):
            return unknown._replace(kind=bool)
        number = self.node(node.operand, depth).value
        if isinstance(number, (int, float)) and not isinstance(node.op, ast.Invert):
            return unknown._replace(value=-number if isinstance(node.op, ast.USub) else +number)
        return None

    def _on_BinOp(self, node: ast.BinOp, unknown: Node, depth: int) -> Node | None:
        left, right = self.node(node.left, depth), self.node(node.right, depth)
        kinds = [each.kind or type(each.value) for each in (left, right)]
        joined = isinstance(node.op, ast.Add) and kinds == [str, str]
        if (joined or kinds == [int, int]) and type(node.op) in _ARITHMETIC:
            value = UNKNOWN
            if left.is_known() and right.is_known():
                value = _ARITHMETIC[type(node.op)](left.value, right.value)
            return unknown._replace(value=value) if _is_small(value) else unknown._replace(kind=kinds[0])
        if isinstance(node.op, ast.Div) and {*kinds} <= {int, float}:
            return unknown._replace(kind=float)
        return unknown._replace(kind=str) if isinstance(node.op, ast.Mod) and kinds[0] is str else None

    def _on_BoolOp(self, node: ast.BoolOp, unknown: Node, depth: int) -> Node | None:
        """``os.getenv(NAME) or DEFAULT``."""
        first = self.node(node.values[0], depth)
        is_variable = isinstance(node.op, ast.Or) and first.kind is str and first.symbol.startswith("$")
        return unknown._replace(kind=str, symbol=first.symbol) if is_variable else None

    def _variable(self, name: ast.expr, unknown: Node, depth: int) -> Node:
        known = self.node(name, depth).value
        return unknown._replace(kind=str, symbol=f"${known}" if isinstance(known, str) else "")

    def _on_Subscript(self, node: ast.Subscript, unknown: Node, depth: int) -> Node | None:
        whole = self.scope.meaning(node.value)
        if whole == "sys.argv" and not isinstance(node.slice, ast.Slice):
            return unknown._replace(kind=str)
        return self._variable(node.slice, unknown, depth) if whole == ENVIRON else None

    def _on_Call(self, node: ast.Call, unknown: Node, depth: int) -> Node | None:
        function = self.scope.meaning(node.func) or ""
        if function == "builtins.dict" and not node.args:
            return self.keywords(node, depth - 1)
        if function in ("os.getenv", f"{ENVIRON}.get") and node.args:
            value = self._variable(node.args[0], unknown, depth)
            defaults = [
                self.node(each, depth) for each in (*node.args[1:], *(k.value for k in node.keywords))
            ]
            # A default that is no str changes nothing: the value is a str whenever the variable is set.
            texts = [each for each in defaults if isinstance(each.value, str) and each.value]
            return value._replace(options=(value, *texts)) if texts else value
        if names.function(function) == "get_context" and node.args:
            return unknown._replace(symbol=f"get_context.{self.node(node.args[0], depth).value}")
        if function in _CONVERSIONS and len(node.args) == 1 and not node.keywords:
            return _converted(_CONVERSIONS[function], self.node(node.args[0], depth), unknown)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _STR_METHODS and not function:
            text = self.node(node.func.value, depth)
            return unknown._replace(kind=str) if str in (text.kind, type(text.value)) else None
        return unknown._replace(kind=_RETURNS.get(function))
