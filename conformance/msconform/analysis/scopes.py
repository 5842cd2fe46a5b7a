"""What each name of a script is bound to."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Union

from . import mindspore_names

#: The dotted name of an import; the expression, definition or parameter that gives the value; or None.
Binding = Union[str, ast.AST, None]
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")
_MAX_ALIASES = 4


@dataclass(eq=False)
class Scope:
    node: ast.AST
    parent: Scope | None = None  # where free names are looked up, which is never a class
    holder: Scope | None = None  # the class of a method
    depth: int = 0
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    outer: dict[str, Scope] = field(default_factory=dict)  # by global and nonlocal
    inner: dict[ast.AST, Scope] = field(default_factory=dict)  # of the functions and classes defined here
    stars: list[tuple[str, int]] = field(default_factory=list)  # the module and line of each "import *"
    _meanings: dict[str, frozenset[str | None]] = field(default_factory=dict)

    def child(self, node: ast.AST) -> Scope:
        in_class = isinstance(self.node, ast.ClassDef)
        scope = Scope(node, self.parent if in_class else self, self if in_class else None, self.depth + 1)
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            given = node.args
            for parameter in (*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg):
                if parameter:
                    scope.bind(parameter.arg, parameter)
        return scope

    @property
    def called_as(self) -> str:
        """A function's name, or for a constructor that of its class."""
        name: str = getattr(self.node, "name", "")
        return getattr(self.holder.node, "name", "") if self.holder and name == "__init__" else name

    def bind(self, name: str, binding: Binding) -> None:
        self.outer.get(name, self).bindings.setdefault(name, []).append(binding)

    def assign(self, target: ast.AST, value: ast.expr | None = None) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, value)
        elif isinstance(target, ast.Starred):
            self.assign(target.value)
        elif isinstance(target, (ast.Tuple, ast.List)):
            values = value.elts if isinstance(value, (ast.Tuple, ast.List)) else []
            starred = any(isinstance(each, ast.Starred) for each in (*target.elts, *values))
            paired = len(values) == len(target.elts) and not starred
            for position, item in enumerate(target.elts):
                self.assign(item, values[position] if paired else None)

    def owner(self, name: str) -> Scope:
        """The scope in which a name is looked up."""
        scope = self.outer.get(name, self)
        while name not in scope.bindings and scope.parent:
            scope = scope.parent
        return scope

    def only_binding(self, name: str) -> Binding:
        """What a name of this scope is bound to, if it is bound once."""
        bindings = self.bindings.get(name, ())
        if len(bindings) != 1:
            return None
        line = getattr(bindings[0], "lineno", 0)
        return None if line and any(later > line for _, later in self.stars) else bindings[0]

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each name occurs here or further in."""
        return Counter(node.id for node in ast.walk(self.node) if isinstance(node, ast.Name))

    def _bound_to(self, name: str, aliases: int) -> Iterator[str | None]:
        bindings = self.bindings.get(name, ())
        for binding in bindings:
            if isinstance(binding, str):
                yield binding
            elif isinstance(binding, (ast.Name, ast.Attribute)) and aliases < _MAX_ALIASES:
                yield from self.meanings(binding, aliases + 1)
            elif not (isinstance(binding, ast.Constant) and binding.value is None):  # a failed import's stub
                yield None
        if not bindings:
            yield from mindspore_names.through_stars([module for module, _ in self.stars], name)

    def meanings(self, node: ast.expr, aliases: int = 0) -> frozenset[str | None]:
        """The dotted names that an expression may stand for. None stands for anything but an import."""
        tail = ""
        while isinstance(node, ast.Attribute):
            tail = f".{node.attr}{tail}"
            node = node.value
        if not isinstance(node, ast.Name):
            return NO_IMPORT
        owner = self.owner(node.id)
        if node.id not in owner._meanings:
            owner._meanings[node.id] = NO_IMPORT  # for a name that is defined by itself
            owner._meanings[node.id] = frozenset(owner._bound_to(node.id, aliases)) or NO_IMPORT
        found = owner._meanings[node.id]
        return frozenset(each and each + tail for each in found) if tail and found != NO_IMPORT else found

    def meaning(self, node: ast.expr) -> str | None:
        """The one dotted name that an expression stands for. A built-in's is ``builtins.NAME``."""
        found = self.meanings(node)
        return next(iter(found)) if len(found) == 1 else None


NO_IMPORT: frozenset[str | None] = frozenset([None])


def imported(statement: ast.Import | ast.ImportFrom) -> Iterator[tuple[ast.alias, str]]:
    """Each name of an import, with the dotted name that is imported."""
    prefix = "" if isinstance(statement, ast.Import) else f"{'.' * statement.level}{statement.module or ''}."
    return ((alias, prefix + alias.name) for alias in statement.names)


def _bind_import(statement: ast.Import | ast.ImportFrom, scope: Scope) -> None:
    for alias, dotted in imported(statement):
        if alias.name == "*":
            scope.stars.append((dotted[:-2], statement.lineno))
        elif isinstance(statement, ast.Import) and not alias.asname:
            scope.bind(dotted.partition(".")[0], dotted.partition(".")[0])
        else:
            scope.bind(alias.asname or alias.name, dotted)


def _bind_statement(node: Any, scope: Scope, module: Scope) -> None:
    if isinstance(node, ast.Assign):
        shared = len(node.targets) > 1 and not isinstance(node.value, ast.Constant)  # either may change it
        for target in node.targets:
            scope.assign(target, None if shared else node.value)
    elif isinstance(node, ast.AnnAssign):
        if node.value:
            scope.assign(node.target, node.value)
    elif isinstance(node, (ast.AugAssign, ast.For, ast.AsyncFor)):
        scope.assign(node.target)
    elif isinstance(node, (ast.With, ast.AsyncWith)):
        for item in node.items:
            scope.assign(item.optional_vars or item)
    elif isinstance(node, (ast.Import, ast.ImportFrom)):
        _bind_import(node, scope)
    elif isinstance(node, (ast.Global, ast.Nonlocal)):
        for name in node.names:
            scope.outer[name] = (
                module if isinstance(node, ast.Global) else (scope.parent or scope).owner(name)
            )
    elif isinstance(node, ast.ExceptHandler) and node.name:
        scope.bind(node.name, None)
    elif hasattr(node, "pattern"):
        for part in ast.walk(node.pattern):
            if captured := getattr(part, "name", None) or getattr(part, "rest", None):
                scope.bind(captured, None)


def _walruses(node: ast.AST) -> Iterable[ast.NamedExpr]:
    heads = [each for each in ast.iter_child_nodes(node) if isinstance(each, (ast.expr, ast.withitem))]
    return [each for head in heads for each in ast.walk(head) if isinstance(each, ast.NamedExpr)]


def bind_module(body: list[ast.stmt], has_walrus: bool) -> Scope:
    """The scopes of a module. It keeps its own stack, since a chain of elifs nests deeply."""
    module = Scope(ast.Module(body, []))
    scopes = [module]
    for scope in scopes:
        pending: list[Any] = list(reversed(getattr(scope.node, "body", ())))
        while pending:
            node = pending.pop()
            if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                scope.bind(node.name, node)
                scopes.append(scope.inner.setdefault(node, scope.child(node)))
                continue
            _bind_statement(node, scope, module)
            for walrus in _walruses(node) if has_walrus else ():
                scope.assign(walrus.target)
            if hasattr(node, "body") or hasattr(node, "cases"):
                pending += reversed([each for block in BLOCKS for each in getattr(node, block, ())])
    return module
