"""List the calls in an expression in their order, and find which of a script's own functions each runs."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import Any, Callable, NamedTuple

from . import idioms
from .nodes import Node
from .scopes import Scope

_PLAIN_DECORATORS = ("staticmethod", "classmethod")


class Callee(NamedTuple):
    node: ast.FunctionDef
    scope: Scope
    bound: bool = False  # its first parameter is the object or class

    @property
    def is_wrapped(self) -> bool:
        return any(idioms.last_name(each) not in _PLAIN_DECORATORS for each in self.node.decorator_list)


def _defined(name: str, scope: Scope) -> Scope | None:
    """The function or class that is bound to a name of this scope."""
    binding = scope.only_binding(name)
    return scope.inner.get(binding) if isinstance(binding, ast.AST) else None


def _class_of(node: ast.expr, scope: Scope) -> tuple[Scope | None, bool]:
    """The script's own class that an expression stands for, and whether it is an object of that class."""
    if isinstance(node, ast.Name):
        owner = scope.owner(node.id)
        binding = owner.only_binding(node.id)
        if isinstance(binding, ast.arg):
            return (owner.holder if node.id in ("self", "cls") else None), True
        if not isinstance(binding, ast.Call):
            return _defined(node.id, owner), False
        node, scope = binding, owner
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return _defined(node.func.id, scope.owner(node.func.id)), True
    return None, False


def callee(function: ast.expr, scope: Scope) -> Callee | None:
    found, bound = None, False
    if isinstance(function, ast.Name):
        found = _defined(function.id, scope.owner(function.id))
        if found and isinstance(found.node, ast.ClassDef):
            found, bound = _defined("__init__", found), True
    elif isinstance(function, ast.Attribute):
        holder, bound = _class_of(function.value, scope)
        found = _defined(function.attr, holder) if holder and isinstance(holder.node, ast.ClassDef) else None
    if not found or not isinstance(found.node, ast.FunctionDef):
        return None
    decorators = set(map(idioms.last_name, found.node.decorator_list))
    return Callee(
        found.node, found, "classmethod" in decorators or (bound and "staticmethod" not in decorators)
    )


def is_generator(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(function))


def arguments(
    call: ast.Call, called: Callee, here: Callable[[ast.expr], Node], there: Callable[[ast.expr], Node]
) -> dict[str, Node]:
    """The parameters' values. `here` evaluates in the caller, and `there` where the function is defined."""
    spread = any(isinstance(each, ast.Starred) for each in call.args) or not all(k.arg for k in call.keywords)
    if spread or called.is_wrapped:
        return {}
    given = called.node.args
    ordered = [*given.posonlyargs, *given.args]
    defaults = [*zip(reversed(ordered), reversed(given.defaults)), *zip(given.kwonlyargs, given.kw_defaults)]
    found = {parameter.arg: there(default) for parameter, default in defaults if default}
    found.update({parameter.arg: here(value) for parameter, value in zip(ordered[called.bound :], call.args)})
    found.update({str(keyword.arg): here(keyword.value) for keyword in call.keywords})
    return found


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


def references(node: ast.AST) -> Iterator[tuple[ast.expr, ast.Call | None]]:
    """Each name or chain of attributes that an expression reads, and the call of it if there is one."""
    parts = list(ast.walk(node))
    calls = {part.func: part for part in parts if isinstance(part, ast.Call)}
    inner = {part.value for part in parts if isinstance(part, ast.Attribute)}
    for part in parts:
        if (
            isinstance(part, (ast.Name, ast.Attribute))
            and isinstance(part.ctx, ast.Load)
            and part not in inner
        ):
            yield part, calls.get(part)


def items(node: ast.AST | None) -> list[tuple[Any, ast.expr]]:
    """The names and values in a call or dict. The name is None where it is not written out."""
    if isinstance(node, ast.Dict):
        given = (key.value if isinstance(key, ast.Constant) else None for key in node.keys)
        return list(zip(given, node.values))
    return [(each.arg, each.value) for each in node.keywords] if isinstance(node, ast.Call) else []


def syntax_at(call: ast.expr | None, path: Iterable[str]) -> ast.expr | None:
    """The value of a key that is written in the call, once, and that nothing after it can replace."""
    node = call
    for name in path:
        given = [each for each, _ in items(node)]
        if given.count(name) != 1 or (node is not call and None in given):
            return None
        node = dict(items(node))[name]
    return node
