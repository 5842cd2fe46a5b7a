"""Find the API's calls in a Python script, which is parsed and never run."""

from __future__ import annotations

import ast
import sys
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import InputError
from . import catalogue, guards, names
from .literals import Literals
from .model import CallSite, Guard, Reading
from .scopes import Scope
from .source import Source

_CHILDLESS = (ast.Constant, ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)


class _Around(NamedTuple):
    """What surrounds a piece of code."""

    scope: Scope
    tests: tuple[ast.AST, ...] = ()  # they decide whether it runs
    catches: frozenset[str] = frozenset()
    fallback: bool = False  # it runs after something was found missing
    must_fail: bool = False

    def under(self, *tests: ast.AST) -> _Around:
        return self._replace(tests=(*self.tests, *tests))

    def guard(self) -> Guard:
        tested = any(guards.tests_version(test, self.scope) for test in self.tests)
        return Guard(self.fallback or tested, self.catches)


class _Walk:
    """One pass that gathers bindings and calls. It keeps its own stack, since long chains nest deeply."""

    def __init__(self, tree: ast.Module) -> None:
        self.calls: list[tuple[ast.Call, _Around]] = []
        self.pending: list[tuple[Any, _Around]] = []
        self.block(tree.body, _Around(Scope()))
        while self.pending:
            node, around = self.pending.pop()
            getattr(self, "on_" + type(node).__name__, self.children)(node, around)

    def push(self, nodes: Iterable[ast.AST | None], around: _Around) -> None:
        wanted = [(node, around) for node in nodes if node and not isinstance(node, _CHILDLESS)]
        self.pending += reversed(wanted)

    def children(self, node: ast.AST, around: _Around) -> None:
        self.push(ast.iter_child_nodes(node), around)

    def block(self, statements: list[ast.stmt], around: _Around) -> None:
        wanted = []
        for statement in statements:
            wanted.append((statement, around))
            if isinstance(statement, ast.If) and (
                guards.leaves(statement.body) or guards.leaves(statement.orelse)
            ):
                around = around.under(statement.test)
        self.pending += reversed(wanted)

    def on_Call(self, node: ast.Call, around: _Around) -> None:
        self.calls.append((node, around))
        self.push([node.func, *node.args, *[keyword.value for keyword in node.keywords]], around)

    def on_Attribute(self, node: ast.Attribute, around: _Around) -> None:
        self.pending.append((node.value, around))

    def on_Name(self, node: ast.Name, around: _Around) -> None:
        if isinstance(node.ctx, ast.Store):
            around.scope.bind(node.id, None)

    def on_Assign(self, node: ast.Assign | ast.AnnAssign, around: _Around) -> None:
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            if isinstance(target, ast.Name):
                around.scope.bind(target.id, node.value)
            else:
                self.push([target], around)
        self.push([node.value], around)

    on_AnnAssign = on_Assign

    def on_Import(self, node: ast.Import | ast.ImportFrom, around: _Around) -> None:
        around.scope.add_import(node, guards.protects(around.guard(), "ImportError"))

    on_ImportFrom = on_Import

    def on_Global(self, node: ast.Global | ast.Nonlocal, around: _Around) -> None:
        scope = around.scope
        for name in node.names:
            is_global = isinstance(node, ast.Global)
            scope.outer[name] = scope.module if is_global else (scope.parent or scope).owner(name)

    on_Nonlocal = on_Global

    def on_FunctionDef(self, node: ast.FunctionDef | ast.Lambda, around: _Around) -> None:
        inner = around._replace(scope=around.scope.child(), catches=frozenset())  # it runs later
        given = node.args
        for parameter in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
            if parameter:
                inner.scope.bind(parameter.arg, None)
        if isinstance(node, ast.Lambda):
            self.push([node.body], inner)
        else:
            around.scope.bind(node.name, node)
            self.block(node.body, inner.under(*node.decorator_list))
        self.push([*given.defaults, *given.kw_defaults], around)

    on_AsyncFunctionDef = on_Lambda = on_FunctionDef

    def on_ClassDef(self, node: ast.ClassDef, around: _Around) -> None:
        around.scope.bind(node.name, None)
        self.block(node.body, around._replace(scope=around.scope.child(True)).under(*node.decorator_list))

    def on_ListComp(self, node: ast.AST, around: _Around) -> None:
        self.children(node, around._replace(scope=around.scope.child()))

    on_SetComp = on_DictComp = on_GeneratorExp = on_ListComp

    def on_If(self, node: ast.If | ast.While, around: _Around) -> None:
        self.block(node.orelse, around.under(node.test))
        self.block(node.body, around.under(node.test))
        self.push([node.test], around)

    on_While = on_If

    def on_For(self, node: ast.For, around: _Around) -> None:
        self.block(node.orelse, around)
        self.block(node.body, around)
        self.push([node.target, node.iter], around)

    def on_IfExp(self, node: ast.IfExp, around: _Around) -> None:
        self.push([node.body, node.orelse], around.under(node.test))
        self.push([node.test], around)

    def on_BoolOp(self, node: ast.BoolOp, around: _Around) -> None:
        self.push(node.values[1:], around.under(*node.values[:-1]))
        self.push(node.values[:1], around)

    def on_Match(self, node: Any, around: _Around) -> None:
        self.children(node, around.under(node.subject))

    def on_MatchAs(self, node: Any, around: _Around) -> None:
        if node.name:
            around.scope.bind(node.name, None)
        self.children(node, around)

    def on_Try(self, node: ast.Try, around: _Around) -> None:
        self.block(node.finalbody, around)
        missing = any(
            guards.protects(Guard(catches=guards.handled(node.handlers)), name) for name in _MISSING
        )
        self.block(node.orelse, around._replace(fallback=around.fallback or missing))
        for handler in node.handlers:
            if handler.name:
                around.scope.bind(handler.name, None)
            self.block(handler.body, around._replace(fallback=True))
        self.block(node.body, around._replace(catches=around.catches | guards.handled(node.handlers)))

    on_TryStar = on_Try

    def on_With(self, node: ast.With, around: _Around) -> None:
        managers = [item.context_expr for item in node.items]
        catches = around.catches.union(*map(guards.suppressed, managers))
        must_fail = around.must_fail or any(map(guards.expects_failure, managers))
        self.block(node.body, around._replace(catches=catches, must_fail=must_fail))
        self.push(node.items, around)


_MISSING = ("ImportError", "AttributeError")


def may_hold_calls(source: Source) -> bool:
    return names.PACKAGE in source.text and any(name in source.text for name in catalogue.functions())


def _parse(source: Source) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes in strings and the like
            return ast.parse(source.text)
    except (SyntaxError, ValueError) as error:
        python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        cause = f"not valid {python}: {getattr(error, 'msg', error)}"
        raise InputError(source.path, cause, getattr(error, "lineno", None)) from None
    except (RecursionError, MemoryError):
        raise InputError(source.path, "nested deeper than Python's parser allows") from None


def read(source: Source) -> Reading:
    """Raises InputError."""
    reading = Reading()
    lines = source.text.split("\n")
    for node, around in _Walk(_parse(source)).calls:
        spellings = around.scope.resolve(node.func)
        functions = {names.function(dotted) for dotted in spellings}
        if len(functions) != 1 or not (function := functions.pop()) or around.must_fail:
            continue
        guard = around.guard()
        optional = around.scope.module.optional
        if any(f"{dotted}.".startswith(f"{name}.") for dotted in spellings for name in optional):
            guard = Guard(guard.version_test, guard.catches | {"AttributeError"})
        literals = Literals(source.path, lines, around.scope)
        keywords = literals.keywords(node)
        positional = []
        for argument in node.args:
            if isinstance(argument, ast.Starred):  # the places of the rest are not known
                keywords = replace(keywords, open=True)
                break
            positional.append(literals.node(argument))
        reading.calls.append(CallSite(function, keywords, tuple(positional), guard))
    return reading
