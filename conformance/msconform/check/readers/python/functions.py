"""Which of a script's own functions a call runs, and with which arguments."""

from __future__ import annotations

import ast
from typing import Callable, NamedTuple

from ...nodes import Node
from . import idioms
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
