"""The values of names and conditionals at one point of a path."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from ...guards import MAIN, Condition, Guards
from ...nodes import UNKNOWN, Node
from . import idioms, names
from .expressions import Expressions
from .scopes import Scope
from .script import Script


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


class Literals(Expressions):
    def __init__(self, script: Script, scope: Scope, guards: Guards, frames: Mapping[Scope, Frame]) -> None:
        super().__init__(script, scope)
        self.guards, self.frames = guards, frames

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
        values = {names.constant(each or "") for each in self.scope.meanings(node)}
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
