"""Follow a script statement by statement."""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter
from functools import partial
from typing import Any

from ....errors import InputError
from ...events import UNREACHABLE, Event, History, Import, Use
from ...guards import Guards
from ...program import Program
from ...source import Source
from ..flow import Fork
from . import effects, idioms
from .scopes import imported
from .script import Script
from .sites import MAX_SCOPES, TooDeepError
from .walker import Walker

_ALWAYS_WALKED = (ast.Pass, ast.FunctionDef)  # a magic, and what only needs to be noted
_MISSING = ("ImportError", "AttributeError")


class _Walk(Walker):
    def run(self) -> list[Event]:
        """The top level first; then each function that it does not reach, as the start of a path."""
        self.block(self.script.body)
        imports = [event for event in self.flow.events if isinstance(event, Import)]
        start = History().after(imports[0]) if imports and not imports[0].guards.callers else History()
        nodes: list[Any] = [scope.node for scope, _ in self.defined if scope.node not in self.entered]
        lines = (
            self.script.lines[each.lineno - 1 : each.end_lineno] for each in nodes if self.relevant(each)
        )
        called = Counter(re.findall(r"\b(\w+)\(", "\n".join(itertools.chain(*lines))))
        while self.defined:
            pending: list[Any] = [each for each in self.defined if self.relevant(each[0].node)]
            self.defined = []
            for scope, condition in sorted(pending, key=lambda each: called[each[0].node.name] > 1):
                node: Any = scope.node  # callers come first, so that it may have been entered by now
                if node not in self.entered:
                    self.flow.history, self.flow.guards = start, Guards(condition, root=node.name)
                    self.enter(scope, {})
        return self.flow.events

    def adds_nothing(self, node: ast.stmt) -> bool:
        """Once MindSpore is in use, most statements can give no event."""
        if not self.is_in_use() or self.relevant(node):
            return False
        self.emitted[Use] += 1  # it may hold one
        return not idioms.may_steer("\n".join(self.script.lines[node.lineno - 1 : node.end_lineno]))

    def block(self, statements: list[ast.stmt]) -> None:
        self.nesting += 1
        self.allowance -= len(statements)
        for statement in statements:
            if isinstance(statement, _ALWAYS_WALKED) or not self.adds_nothing(statement):
                getattr(self, f"on_{type(statement).__name__}", self.simple)(statement)
        self.nesting -= 1

    def simple(self, node: ast.stmt) -> None:
        self.evaluate(node)

    def on_Pass(self, node: ast.Pass) -> None:
        self.emit([self.script.magics[node.lineno]] if node.lineno in self.script.magics else [])

    def on_Expr(self, node: ast.Expr) -> None:
        self.evaluate(node)
        if idioms.exits(node.value):
            self.flow.leave("exit")

    def on_Assign(self, node: ast.Assign | ast.Delete) -> None:
        value = node.value if isinstance(node, ast.Assign) else None
        if not (value and isinstance(node.targets[0], ast.Name) and effects.is_function(value, self.scope)):
            self.evaluate(node)  # for an alias of a function, its calls count instead
        for target in node.targets:
            if isinstance(target, ast.Subscript):
                self.emit(effects.of_assignment(target, value, self.literals(self.scope)))

    on_Delete = on_Assign

    def on_Return(self, node: ast.Return | ast.Raise | ast.Break | ast.Continue) -> None:
        self.evaluate(node)
        self.flow.leave("exit" if isinstance(node, ast.Raise) else type(node).__name__.lower())

    on_Raise = on_Break = on_Continue = on_Return

    def on_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        events = list(effects.of_import(node, self.script))
        if events and isinstance(node, ast.ImportFrom) and self.flow.guards.excuse("ImportError"):
            self.optional.update(f"{dotted}." for _, dotted in imported(node))
        self.emit(events)

    on_ImportFrom = on_Import

    def on_FunctionDef(self, node: ast.FunctionDef) -> None:
        self.evaluate(node, [*node.decorator_list, node.args])
        self.defined.append((self.scope.inner[node], self.flow.guards.condition))

    on_AsyncFunctionDef = on_FunctionDef

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        outer, guards = self.scope, self.flow.guards
        for decorator in node.decorator_list:
            guards = guards.under(idioms.describe(decorator, outer))
        self.scope = outer.inner[node]
        with self.flow.guarded(guards):
            self.block(node.body)
        self.scope = outer

    def on_If(self, node: ast.If) -> None:
        fork, rest = Fork(self.flow), list[ast.stmt]([node])
        while len(rest) == 1 and isinstance(arm := rest[0], ast.If):
            self.evaluate(arm.test)
            with fork.arm(
                idioms.describe(arm.test, self.scope), taken=self.literals(self.scope).truth(arm.test)
            ):
                self.block(arm.body)
            rest = arm.orelse
        self.block(rest)
        fork.join()

    def on_Match(self, node: Any) -> None:
        self.evaluate(node.subject)
        fork = Fork(self.flow)
        for case in node.cases:
            with fork.arm(idioms.describe(ast.Tuple([node.subject, case.pattern]), self.scope)):
                self.evaluate(case, [case.guard] if case.guard else [])
                self.block(case.body)
            if not case.guard and getattr(case.pattern, "pattern", True) is None:  # it takes all the rest
                self.flow.history = UNREACHABLE
        fork.join()

    def on_For(self, node: ast.For) -> None:
        self.evaluate(node.iter)
        self.flow.loop(
            partial(self.block, node.body), idioms.rounds(node.iter), partial(self.block, node.orelse)
        )

    on_AsyncFor = on_For

    def on_While(self, node: ast.While) -> None:
        self.evaluate(node.test)
        with self.flow.guarded(self.flow.guards.under(idioms.describe(node.test, self.scope))):
            self.flow.loop(partial(self.block, node.body), None, partial(self.block, node.orelse))

    def fallback(self, statements: list[ast.stmt]) -> None:
        with self.flow.guarded(self.flow.guards.under(idioms.fallback)):
            self.block(statements)

    def on_Try(self, node: ast.Try) -> None:
        catches = idioms.handled(node.handlers)
        probes = any(map(Guards(catches=catches).caught, _MISSING))
        orelse = partial(self.fallback if probes else self.block, node.orelse)
        handlers = [partial(self.fallback, handler.body) for handler in node.handlers]
        self.flow.attempt(partial(self.block, node.body), catches, orelse, handlers)
        self.block(node.finalbody)

    on_TryStar = on_Try

    def on_With(self, node: ast.With) -> None:
        managers = [item.context_expr for item in node.items]
        self.evaluate(node, managers)
        catches = frozenset[str]().union(*map(idioms.suppressed, managers))
        must_fail = any(map(idioms.expects_failure, managers))
        if not (catches or must_fail):
            self.block(node.body)
            return
        with self.flow.guarded(self.flow.guards._replace(must_fail=must_fail or self.flow.guards.must_fail)):
            self.flow.attempt(partial(self.block, node.body), catches, lambda: None, [lambda: None])

    on_AsyncWith = on_With


def follow(source: Source, script: Script) -> Program:
    """Raises InputError."""
    try:
        events = _Walk(script).run()
    except (TooDeepError, RecursionError):
        raise InputError(source.path, f"nested deeper than the limit of {MAX_SCOPES} levels") from None
    statements = list(script.statements()) if source.has_silencer else []
    return Program(source, events, statements=statements, script=script)
