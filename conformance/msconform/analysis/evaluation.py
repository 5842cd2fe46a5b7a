"""Work out the value of a Python expression, as far as that can be done without running anything.

In ``SIZE = 58`` and then ``f"{SIZE}GB"`` it is known. Of ``os.getenv("SIZE")`` only the type is.
"""

from __future__ import annotations

import ast
import contextlib
import operator
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from ..files.reading import MAX_DEPTH
from . import idioms, mindspore_names
from .conditions import MAIN, Condition, Guards
from .nodes import UNKNOWN, Node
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


class Frame(NamedTuple):
    """A call of one of the script's own functions that is under way."""

    arguments: dict[str, Node]
    condition: Condition | None  # at its start
    number: int  # it tells two calls of one function apart


def _is_placeholder(node: Node) -> bool:
    """Whether it is such a value as scripts give to a setting that they do not use."""
    return node.value in (None, "", -1) or any(map(_is_placeholder, node.options))


def _is_mutable(node: Node) -> bool:
    return isinstance(node.value, (dict, list)) or any(map(_is_mutable, (*node.children(), *node.options)))


class Evaluator:
    """Gives the values at one point of a path: in a scope, under some conditions, and within some calls."""

    def __init__(self, script: Script, scope: Scope, guards: Guards, frames: Mapping[Scope, Frame]) -> None:
        self.script, self.scope, self.guards, self.frames = script, scope, guards, frames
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
        if mindspore_names.function(function) == "get_context" and node.args:
            return unknown._replace(symbol=f"get_context.{self.node(node.args[0], depth).value}")
        if function in _CONVERSIONS and len(node.args) == 1 and not node.keywords:
            return _converted(_CONVERSIONS[function], self.node(node.args[0], depth), unknown)
        if isinstance(node.func, ast.Attribute) and node.func.attr in _STR_METHODS and not function:
            text = self.node(node.func.value, depth)
            return unknown._replace(kind=str) if str in (text.kind, type(text.value)) else None
        return unknown._replace(kind=_RETURNS.get(function))

    @cached_property
    def tested(self) -> set[str]:
        """The names that decide whether this point is reached, so that it never sees some of their values."""
        tests = (condition.test for condition in self.guards.conditions())
        return {operand.partition(".")[0] for test in tests for operand in test.operands}

    def truth(self, test: ast.expr) -> bool | None:
        """The outcome of a test that is a constant switch, or its negation."""
        negated = isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not)
        switch = getattr(test, "operand", test) if negated else test
        value = self.node(switch).value if isinstance(switch, (ast.Name, ast.Constant)) else None
        return bool(value) != negated if isinstance(value, int) else None

    def _on_IfExp(self, node: ast.IfExp, unknown: Node, depth: int) -> Node | None:
        asked = {operand.partition(".")[0] for operand in idioms.operands(node.test)}
        if self.following and asked & self.tested:
            return None
        outer, self.tested = self.tested, self.tested | asked
        arms = [self.node(arm, depth) for arm in (node.body, node.orelse)]
        self.tested = outer
        return unknown._replace(options=tuple(each for arm in arms for each in arm.options or [arm]))

    def _on_Attribute(self, node: ast.Attribute | ast.Name, unknown: Node, depth: int) -> Node:
        values = {mindspore_names.constant(each or "") for each in self.scope.meanings(node)}
        if len(values) == 1 and UNKNOWN not in values:
            return unknown._replace(value=values.pop())
        root, dot, rest = idioms.dotted(node).partition(".")
        owner = self.scope.owner(root)
        binding = owner.only_binding(root)
        frame = self.frames.get(owner)
        passed = frame and frame.arguments.get(root)
        symbol = (passed and passed.symbol) or f"{frame and frame.number}:{root}"
        return unknown._replace(symbol=symbol + dot + rest) if binding else unknown

    def _on_Name(self, node: ast.Name, unknown: Node, depth: int) -> Node:
        named = self._on_Attribute(node, unknown, depth)
        owner = self.scope.owner(node.id)
        bound = None if named.is_known() else self._bound(node.id, owner, depth)
        if not bound:
            return named
        symbol = bound.symbol or named.symbol
        conditional = owner is not self.scope or any(
            each.test.text != MAIN for each in self.guards.conditions()
        )
        if _is_mutable(bound) and owner.uses[node.id] > 1 + isinstance(owner.bindings[node.id][0], ast.expr):
            return named  # its other uses may change it
        if node.id in self.tested or (conditional and _is_placeholder(bound)):
            kept = bound.symbol.startswith("$") and "isinstance" not in self.tested
            return named._replace(symbol=symbol, kind=bound.kind if kept else None)
        return bound._replace(
            span=unknown.span, key_span=None, origin=bound.origin or bound.span, symbol=symbol
        )

    def _bound(self, name: str, owner: Scope, depth: int) -> Node | None:
        """The value of a name that is bound once."""
        binding = owner.only_binding(name)
        if isinstance(binding, ast.arg):
            frame = self.frames.get(owner)
            # Under a condition of the function's own, an argument may be one that this path never uses.
            return frame.arguments.get(name) if frame and frame.condition is self.guards.condition else None
        if not isinstance(binding, ast.expr):
            return None
        scope, self.scope = self.scope, owner
        self.following += 1
        bound = self.node(binding, depth)
        self.following -= 1
        self.scope = scope
        return bound
