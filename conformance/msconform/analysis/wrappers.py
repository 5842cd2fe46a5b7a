"""Recognise a call of a method of AutoParallel, such as ``net.hsdp()`` after ``net = AutoParallel(net)``."""

from __future__ import annotations

import ast
import functools
import re

from ..contract import catalogue
from ..contract.api import WRAPPER
from . import idioms, mindspore_names
from .scopes import Scope


@functools.lru_cache(maxsize=1)
def may_be_used(text: str) -> bool:
    """Whether a script names the class, or calls a method that other libraries are unlikely to have."""
    own = "|".join(name for name in catalogue.methods() if name != "pipeline")
    return "AutoParallel" in text or bool(re.search(rf"\.({own})\(", text))


def method_named(function: ast.expr) -> str | None:
    """The method of the contract that has this attribute's name, whatever object it is taken from."""
    return catalogue.methods().get(function.attr) if isinstance(function, ast.Attribute) else None


def _wraps(value: object, scope: Scope) -> bool:
    meaning = scope.meaning(value.func) if isinstance(value, ast.Call) else None
    return mindspore_names.function(meaning or "") == WRAPPER


def is_wrapper(receiver: ast.expr, scope: Scope) -> bool:
    """Whether the script makes it with AutoParallel.

    It may assign other things to the same name, as it does the bare network. Those lack the methods.
    """
    if isinstance(receiver, ast.Name):
        owner = scope.owner(receiver.id)
        return any(_wraps(value, owner) for value in owner.bindings.get(receiver.id, ()))
    if name := idioms.dotted(receiver):  # an attribute, which any method of the class may have set
        assignments = (
            each for each in ast.walk((scope.holder or scope).node) if isinstance(each, ast.Assign)
        )
        return any(
            _wraps(each.value, scope) and name in map(idioms.dotted, each.targets) for each in assignments
        )
    return _wraps(receiver, scope)
