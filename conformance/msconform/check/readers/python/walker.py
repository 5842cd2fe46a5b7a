"""Follow the calls in an expression, into the script's own functions too."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any

from ...events import UNREACHABLE, Event, History, Import, Lookup, Opaque, Unchecked, Use
from ...guards import Condition, Guards
from ..flow import Flow
from . import effects, functions, idioms
from .literals import Frame, Literals
from .relevance import Relevance
from .scopes import NO_IMPORT, Scope
from .script import Script
from .sites import Branch, Site, sites

_MAX_NESTING = 60  # of blocks and calls together, beyond which no further call is followed
_SHORT = 5  # statements of a function that may be there only to stop, or to call another file's set-up


class Walker(ABC):
    def __init__(self, script: Script) -> None:
        self.script = script
        self.scope = script.scope
        self.flow = Flow()
        self.relevant = Relevance(script).covers
        self.frames: dict[Scope, Frame] = {}
        self.nesting = 0
        self.allowance = 1000 + 4 * len(script.lines)  # statements; it keeps calls within calls linear
        self.sites: dict[ast.AST, list[Site]] = {}
        self.optional: set[str] = set()  # imported only where the release has them
        self.emitted: Counter[type] = Counter()
        self.entered: set[ast.AST] = set()
        self.inert: dict[ast.AST, bool] = {}  # functions that set nothing, and whether each uses MindSpore
        self.defined: list[tuple[Scope, Condition | None]] = []

    @abstractmethod
    def block(self, statements: list[ast.stmt]) -> None: ...

    def emit(self, events: Iterable[Event]) -> None:
        for event in events:
            self.emitted[type(event) if isinstance(event, (Use, Lookup)) else Event] += 1
            if not isinstance(event, (Use, Import)) or None in self.flow.history.first(type(event).__name__):
                self.flow.emit(event)

    def literals(self, scope: Scope) -> Literals:
        return Literals(self.script, scope, self.flow.guards, self.frames)

    def is_in_use(self) -> bool:
        """Whether a further use of MindSpore tells nothing new. An unknown caller may have used it."""
        return bool(self.flow.guards.root) or None not in self.flow.history.first(Use.__name__)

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
            if is_call and (called := functions.callee(site.node.func, site.scope)):
                self.call(site, called)
            return
        guards = self.flow.guards
        if any(f"{each}.".startswith(name) for name in self.optional for each in meanings):
            self.flow.guards = guards._replace(catches=guards.catches | {"AttributeError"})
        if is_call:
            self.emit(effects.of_call(site, self.literals(site.scope)))
        else:
            self.emit(effects.of_name(site, site.node, self.script))
        self.flow.guards = guards

    def call(self, site: Site, called: functions.Callee) -> None:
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
        elif node not in self.entered and "yield" in self.script.text and functions.is_generator(node):
            self.inert[node] = False  # it runs later
        elif called.scope in self.frames or (called.is_wrapped and node in self.entered):
            self.emit([Opaque(span)])  # the decorator may well be there to run it once
        elif self.allowance < 0 or self.nesting > _MAX_NESTING:
            cause = f"the calls nest too deeply to follow the order of settings into {node.name}"
            self.emit([Unchecked(span, cause, "try msconform dry-run"), Opaque(span)])
        else:
            here, there = self.literals(site.scope), self.literals(called.scope.parent or site.scope)
            values = (
                functions.arguments(site.node, called, here.node, there.node) if self.relevant(node) else {}
            )
            with self.flow.guarded(self.flow.guards._replace(callers=(*self.flow.guards.callers, span))):
                self.enter(called.scope, values)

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
