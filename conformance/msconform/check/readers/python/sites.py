"""The calls and dotted names in an expression, in the order in which they are evaluated."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import idioms
from .scopes import Scope

MAX_SCOPES = 100
_LEAVES = (ast.Constant, ast.expr_context, ast.operator, ast.cmpop, ast.unaryop)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class TooDeepError(Exception):
    """Lambdas or comprehensions nest deeper than `MAX_SCOPES`."""


class Branch(NamedTuple):
    """Part of an expression that is evaluated only if a test has this outcome."""

    parent: Branch | None
    test: ast.AST
    holds: bool


class Site(NamedTuple):
    node: Any
    scope: Scope
    branch: Branch | None = None


def _inner_scope(node: Any, scope: Scope) -> Scope:
    if scope.depth >= MAX_SCOPES:
        raise TooDeepError
    inner = scope.child(node)
    for generator in getattr(node, "generators", ()):
        inner.assign(generator.target)
    return inner


def sites(expressions: Iterable[ast.AST], scope: Scope) -> list[Site]:
    """It keeps its own stack, since long chains of operators nest deeply."""
    found: list[Site] = []
    pending: list[tuple[Any, Scope, Branch | None]]
    pending = [(node, scope, None) for node in expressions]
    while pending:  # last to first, and a call before its parts
        node, scope, branch = pending.pop()
        parts: list[Any] = []
        if isinstance(node, (ast.Name, ast.Attribute)):
            root: ast.expr = node
            while isinstance(root, ast.Attribute):
                root = root.value
            if not isinstance(root, ast.Name):
                parts = [root]
            elif isinstance(node.ctx, ast.Load) and any(scope.meanings(root)):
                found.append(Site(node, scope, branch))
        elif isinstance(node, ast.Call):
            found.append(Site(node, scope, branch))
            parts = [*node.args, *[keyword.value for keyword in node.keywords]]
            if not idioms.dotted(node.func):
                parts.insert(0, node.func)
        elif isinstance(node, ast.IfExp):
            pending.append((node.test, scope, branch))
            pending.append((node.body, scope, Branch(branch, node.test, True)))
            pending.append((node.orelse, scope, Branch(branch, node.test, False)))
        elif isinstance(node, ast.BoolOp):
            for value in node.values:
                pending.append((value, scope, branch))
                branch = Branch(branch, value, isinstance(node.op, ast.And))
        elif not isinstance(node, ast.Constant):
            if isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
                test = node.args if isinstance(node, ast.Lambda) else node.generators[-1]
                scope, branch = _inner_scope(node, scope), Branch(branch, test, True)
            for name in node._fields:
                field = getattr(node, name, None)
                parts += field if isinstance(field, list) else [field]
        for part in parts:
            if isinstance(part, ast.AST) and not isinstance(part, _LEAVES):
                pending.append((part, scope, branch))
    return found[::-1]
