"""Follow a script statement by statement, into its own functions too, and collect the events on each path."""

from __future__ import annotations

import ast
import itertools
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from ....analysis import calls, idioms, lacked_names, wrappers
from ....analysis.calls import MAX_SCOPES, Branch, Site, TooDeepError, sites
from ....analysis.conditions import Condition, Guards
from ....analysis.evaluation import Evaluator, Frame
from ....analysis.scopes import NO_IMPORT, Scope, imported
from ....analysis.script import Script
from ....errors import InputError
from ....files.source import Source
from ...events import UNREACHABLE, Event, History, Import, Lookup, Opaque, Unchecked, Use, VaryingName
from ..flow import Flow, Fork
from ..program import Program
from . import effects
from .relevance import Relevance

_MAX_NESTING = 60  # of blocks and calls together, beyond which no further call is followed
_SHORT = 5  # statements of a function that may be there only to stop, or to call another file's set-up
_ALWAYS_WALKED = (ast.Pass, ast.FunctionDef)  # a magic, and what only needs to be noted
_MISSING = ("ImportError", "AttributeError")


class _Walker:
    def __init__(self, script: Script, profiles: tuple[str, ...]) -> None:
        self.script = script
        self.scope = script.scope
        self.flow = Flow()
        self.lacked = lacked_names.in_text(script.text, profiles)
        self.relevant = Relevance(script, self.lacked).covers
        self.frames: dict[Scope, Frame] = {}
        self.nesting = 0
        self.allowance = 1000 + 4 * len(script.lines)  # statements; it keeps calls within calls linear
        self.sites: dict[ast.AST, list[Site]] = {}
        self.optional: set[str] = set()  # imported only where the release has them
        self.emitted: Counter[type] = Counter()
        self.entered: set[ast.AST] = set()
        self.inert: dict[ast.AST, bool] = {}  # functions that set nothing, and whether each uses MindSpore
        self.defined: list[tuple[Scope, Condition | None]] = []

    def emit(self, events: Iterable[Event]) -> None:
        for event in events:
            self.emitted[type(event) if isinstance(event, (Use, Lookup, VaryingName)) else Event] += 1
            if not isinstance(event, (Use, Import)) or None in self.flow.history.first(type(event).__name__):
                self.flow.emit(event)

    def evaluator(self, scope: Scope) -> Evaluator:
        return Evaluator(self.script, scope, self.flow.guards, self.frames)

    def is_in_use(self) -> bool:
        """Whether a further use of MindSpore tells nothing new. An unknown caller may have used it."""
        return bool(self.flow.guards.root) or None not in self.flow.history.first(Use.__name__)

    def is_only_for_types(self) -> bool:
        conditions = self.flow.guards.conditions() if "TYPE_CHECKING" in self.script.text else ()
        return any(each.holds and "TYPE_CHECKING" in each.test.text for each in conditions)

    def evaluate(self, owner: ast.AST, expressions: Iterable[ast.AST] | None = None) -> None:
        if owner not in self.sites:
            self.sites[owner] = sites([owner] if expressions is None else expressions, self.scope)
        flow = self.flow
        known: dict[int, Guards] = {id(None): flow.guards}
        for site in self.sites[owner]:
            if site.branch is None:
                self.visit(site)
                continue
            skipped = flow.history
            is_deferred = isinstance(site.scope.node, ast.Lambda)  # it runs at a time that is not known
            flow.history = UNREACHABLE if is_deferred else skipped
            with flow.guarded(self.guards_of(site, known)):
                self.visit(site)
            flow.history = History.join((skipped, flow.history))

    def guards_of(self, site: Site, known: dict[int, Guards]) -> Guards:
        new: list[Branch] = []
        branch = site.branch
        while branch and id(branch) not in known:
            new.append(branch)
            branch = branch.parent
        guards = known[id(branch)]
        for each in reversed(new):
            guards = known[id(each)] = guards.under(idioms.describe(each.test, site.scope), each.holds)
        return guards

    def visit(self, site: Site) -> None:
        is_call = isinstance(site.node, ast.Call)
        meanings = site.scope.meanings(site.node.func if is_call else site.node)
        if meanings == NO_IMPORT:
            if is_call and (called := calls.callee(site.node.func, site.scope)):
                self.call(site, called)
            elif is_call and wrappers.may_be_used(self.script.text):
                self.emit(effects.of_method(site, self.evaluator(site.scope)))
            return
        guards = self.flow.guards
        if any(f"{each}.".startswith(name) for name in self.optional for each in meanings):
            self.flow.guards = guards._replace(catches=guards.catches | {"AttributeError"})
        if self.lacked and not self.is_only_for_types():
            name = site.node.func if is_call else site.node
            self.emit(effects.lacked_in_name(name, site.scope, self.script, self.lacked))
        if is_call:
            self.emit(effects.of_call(site, self.evaluator(site.scope)))
        else:
            self.emit(effects.of_name(site, site.node, self.script))
        self.flow.guards = guards

    def call(self, site: Site, called: calls.Callee) -> None:
        span, node = self.script.span(site.node), called.node
        if (
            node not in self.inert
            and len(node.body) > _SHORT
            and not self.relevant(node)
            and self.is_in_use()
        ):
            self.inert[node] = True
        if node in self.inert:
            self.emit([Use(span)] if self.inert[node] else [])
        elif node not in self.entered and "yield" in self.script.text and calls.is_generator(node):
            self.inert[node] = False  # it runs later
        elif called.scope in self.frames or (
            node in self.entered and (called.is_wrapped or node.name in self.assigned_attributes)
        ):
            self.emit([Opaque(span)])  # the decorator may well be there to run it once
        elif self.allowance < 0 or self.nesting > _MAX_NESTING:
            cause = f"the calls nest too deeply to follow the order of settings into {node.name}"
            self.emit([Unchecked(span, cause, "try msconform dry-run"), Opaque(span)])
        else:
            here, there = self.evaluator(site.scope), self.evaluator(called.scope.parent or site.scope)
            values = calls.arguments(site.node, called, here.node, there.node) if self.relevant(node) else {}
            with self.flow.guarded(self.flow.guards._replace(callers=(*self.flow.guards.callers, span))):
                self.enter(called.scope, values)

    @cached_property
    def assigned_attributes(self) -> set[str]:
        """A method among these may have been replaced, as by ``self.set_up = lambda: None``."""
        return set(re.findall(r"\.(\w+) *=(?!=)", self.script.text))

    @cached_property
    def has_lazy_annotations(self) -> bool:
        return bool(re.search(r"from __future__ import[^\n]*annotations", self.script.text))

    def enter(self, scope: Scope, arguments: dict[str, Any]) -> None:
        node: Any = scope.node
        flow, outer, emitted = self.flow, self.scope, self.emitted.copy()
        self.entered.add(node)
        self.scope = scope
        for decorator in node.decorator_list:
            flow.guards = flow.guards.under(idioms.describe(decorator, scope))
        self.frames[scope] = Frame(arguments, flow.guards.condition, self.allowance)
        start = flow.history
        with flow.landing("return"):
            self.block(node.body)
        if self.emitted[Event] == emitted[Event]:
            if flow.history.reachable:
                self.inert[node] = self.emitted[Use] > emitted[Use]
            elif scope.holder or node.decorator_list:  # as an abstract method, which a subclass replaces
                flow.history = start
        del self.frames[scope]
        self.scope = outer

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
                self.emit(effects.of_assignment(target, value, self.evaluator(self.scope)))

    on_Delete = on_Assign

    def on_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.evaluate(node, filter(None, (node.target, node.value)))

    def on_Return(self, node: ast.Return | ast.Raise | ast.Break | ast.Continue) -> None:
        self.evaluate(node)
        self.flow.leave("exit" if isinstance(node, ast.Raise) else type(node).__name__.lower())

    on_Raise = on_Break = on_Continue = on_Return

    def on_Import(self, node: ast.Import | ast.ImportFrom) -> None:
        events = list(effects.of_import(node, self.script))
        if events and isinstance(node, ast.ImportFrom) and self.flow.guards.excuse("ImportError"):
            self.optional.update(f"{dotted}." for _, dotted in imported(node))
        self.emit(events)
        if self.lacked and not self.is_only_for_types():
            self.emit(effects.lacked_in_import(node, self.script, self.lacked))

    on_ImportFrom = on_Import

    def on_FunctionDef(self, node: ast.FunctionDef) -> None:
        defaults = filter(None, (*node.args.defaults, *node.args.kw_defaults))
        head = defaults if self.has_lazy_annotations else filter(None, (node.args, node.returns))
        self.evaluate(node, [*node.decorator_list, *head])
        self.defined.append((self.scope.inner[node], self.flow.guards.condition))

    on_AsyncFunctionDef = on_FunctionDef

    def on_ClassDef(self, node: ast.ClassDef) -> None:
        if self.lacked:  # nothing else in the head of a class matters
            self.evaluate(node, [*node.decorator_list, *node.bases])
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
                idioms.describe(arm.test, self.scope), taken=self.evaluator(self.scope).truth(arm.test)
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


def follow(source: Source, script: Script, profiles: tuple[str, ...]) -> Program:
    """`profiles` are those for which a missing module or name is looked for. Raises InputError."""
    try:
        events = _Walker(script, profiles).run()
    except (TooDeepError, RecursionError):
        raise InputError(source.path, f"nested deeper than the limit of {MAX_SCOPES} levels") from None
    statements = list(script.statements()) if source.has_silencer else []
    return Program(source, events, statements=statements, script=script)
