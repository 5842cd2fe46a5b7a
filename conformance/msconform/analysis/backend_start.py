"""Decide whether all that runs before a statement is known to leave the backend alone.

If it is not, ``set_device`` may raise there. Each call must be of something known: a harmless part of
MindSpore, a library that does not use MindSpore, or code of the project, which is then read in turn.
"""

from __future__ import annotations

import argparse
import ast
import configparser
import datetime
import functools
import io
import logging
import pathlib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from . import idioms, mindspore_names, operators
from .calls import references
from .imports import Module, Project
from .scopes import FUNCTIONS, Scope
from .statements import DEFINITIONS, Way, blocks, expressions, is_main_test

_OPERATOR = re.compile(r"mindspore\.ops\.(.*\.)?[A-Z]\w*")
_FUNCTION = re.compile(r"mindspore\.(ops|mint|numpy)\.(.*\.)?[a-z]\w*")  # whoever gets one may call it
#: These run code that a text or a file names.
_RUNS_ANYTHING = re.compile(
    r"(builtins\.)?(eval|exec|__import__|globals|locals)|yaml\.((unsafe|full)_load\w*|C?(Unsafe)?Loader)"
    r"|(importlib|runpy|pickle|pkgutil|pydoc|timeit|hydra|operator|fire|joblib|dill)\..*"
    r"|(threading|concurrent|multiprocessing|asyncio)\..*"
)
_CALLS_ITS_ARGUMENT = ("map", "filter", "reduce", "starmap", "partial")
_PLAIN_TYPES = (
    str, bytes, list, dict, set, float, pathlib.Path, argparse.ArgumentParser, logging.Logger,
    logging.StreamHandler, io.TextIOWrapper, re.Pattern, re.Match, datetime.datetime,
    configparser.ConfigParser,
)  # fmt: skip
_PLAIN_METHODS = {name for kind in _PLAIN_TYPES for name in dir(kind)} | {"add_parser", "__init__"}


class _Code(NamedTuple):
    module: Module
    node: ast.AST  # an expression, or another part of a statement
    scope: Scope
    at_import: bool = False  # then only what it calls is taken to run, and not all that it names


def _code(module: Module, nodes: Iterable[ast.AST], whole: bool, at_import: bool = False) -> Iterator[_Code]:
    """The expressions in some statements. Only `whole` takes in the bodies of their functions."""
    pending = list(nodes)
    for node in pending:
        scope = module.tree.places[node].scope
        yield from (_Code(module, part, scope, at_import) for part in expressions(node))
        for decorator in getattr(node, "decorator_list", ()):
            function = decorator.func if isinstance(decorator, ast.Call) else decorator
            yield _Code(module, ast.copy_location(ast.Call(function, [], []), decorator), scope, at_import)
        if at_import and is_main_test(node):
            pending += getattr(node, "orelse")  # noqa: B009
        elif whole or not isinstance(node, FUNCTIONS):
            pending += [each for block in blocks(node) for each in block]


def _before(module: Module, way: Way) -> Iterator[_Code]:
    for place in way.places:
        yield from _code(module, place.block[: place.position], False)
        if place.owner and not isinstance(place.owner, ast.If):  # as a try's body comes before its handler
            for block in blocks(place.owner)[: list(map(id, blocks(place.owner))).index(id(place.block))]:
                yield from _code(module, block, False)
        yield from (_Code(module, part, place.scope) for part in expressions(place.statement))


def _defined(module: Module, name: str, scope: Scope) -> Iterator[_Code]:
    for binding in scope.bindings.get(name, ()):
        if isinstance(binding, (*FUNCTIONS, ast.ClassDef)):
            yield from _code(module, [binding], True)
            for base in getattr(binding, "bases", ()):  # making an object runs its code
                yield _Code(module, ast.Call(base, [], []), scope)
        elif isinstance(binding, ast.expr):
            yield _Code(module, binding, scope)


def _names(code: _Code) -> Iterator[tuple[ast.expr, bool, bool]]:
    """Each dotted name that may run, whether it is called, and whether the result is called too."""
    parts = list(ast.walk(code.node))
    called = {part.func for part in parts if isinstance(part, ast.Call)}
    handed = {
        argument
        for part in parts
        if isinstance(part, ast.Call) and idioms.last_name(part.func) != "register"
        for argument in (*part.args, *(each.value for each in part.keywords))
    }
    for name, call in references(code.node):
        if (not code.at_import or call or name in handed) and idioms.dotted(name):
            yield name, bool(call), call in called


def _callees(code: _Code) -> Iterator[ast.expr]:
    for call in (part for part in ast.walk(code.node) if isinstance(part, ast.Call)):
        yield call.func
        yield from call.args[:1] if idioms.last_name(call.func) in _CALLS_ITS_ARGUMENT else ()
        yield from (each.value for each in call.keywords if each.arg in ("key", "type", "Loader"))
        yield from call.args[1:2] if idioms.dotted(call.func).startswith("yaml.load") else ()


def _is_callable_in_sight(name: str, scope: Scope, aliases: int = 0) -> bool:
    """Whether a name can be bound only to definitions and imports. One that is not bound is a built-in."""
    return all(
        isinstance(each, (str, *DEFINITIONS, ast.Lambda, ast.Constant))
        or (isinstance(each, ast.Attribute) and None not in scope.meanings(each))
        or (isinstance(each, ast.Name) and aliases < 4 and _is_callable_in_sight(each.id, scope, aliases + 1))
        for each in scope.owner(name).bindings.get(name, ())
    )


def _is_wrapped_function(name: str, code: _Code) -> bool:
    """Whether it is what a decorator was given, inside the wrapper that the decorator only returns.

    The wrapper runs where the decorated function is called, and that call is followed by itself.
    """
    decorator, wrapper = code.scope.owner(name), code.scope.node
    if not (isinstance(decorator.only_binding(name), ast.arg) and code.scope.parent is decorator):
        return False
    last = getattr(decorator.node, "body")[-1]  # noqa: B009
    returns = isinstance(last, ast.Return) and last.value and idioms.dotted(last.value)
    return isinstance(wrapper, FUNCTIONS) and returns == wrapper.name and decorator.uses[wrapper.name] == 1


def _may_start(dotted: str, is_run: bool) -> bool:
    """An operator that is only made, and not run, starts nothing."""
    if (
        not mindspore_names.is_mindspore(dotted)
        or mindspore_names.function(dotted)
        or operators.is_inert(dotted)
    ):
        return False
    return is_run or not _OPERATOR.fullmatch(dotted)


class Usage:
    """Follows names through a project, until one leads to a call that may start a device."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.at_import = functools.cache(self._at_import)
        self._origins = functools.cache(self._follow)
        self._methods = functools.cache(self._method_names)

    def _follow(self, module: Module, dotted: str) -> tuple[list[_Code], list[str]]:
        """The definitions that an imported name stands for, and the names in MindSpore."""
        in_project, in_mindspore = self.project.origins(module, dotted)
        return [
            code for home, name in in_project for code in _defined(home, name, home.script.scope)
        ], in_mindspore

    def _is_known(self, callee: ast.expr, code: _Code) -> bool:
        """Whether we can tell what a call runs. An entry of a registry, say, may be any function."""
        meanings = code.scope.meanings(callee)
        if any(_RUNS_ANYTHING.fullmatch(each or idioms.dotted(callee)) for each in meanings):
            return False
        if isinstance(callee, ast.Name) and not _is_callable_in_sight(callee.id, code.scope):
            return _is_wrapped_function(callee.id, code)
        is_method = isinstance(callee, ast.Attribute) and None in meanings
        for dotted in filter(None, meanings):
            for home, name in self.project.origins(code.module, dotted).in_project:
                if not _is_callable_in_sight(name, home.script.scope):  # the import brings an object
                    if name == dotted.rpartition(".")[2]:
                        return False
                    is_method = True
        if is_method:  # a class of the project is read whole where its object is made
            name = idioms.last_name(callee)
            return name in _PLAIN_METHODS or name in self._methods(code.module)
        return isinstance(callee, (ast.Name, ast.Attribute, ast.Lambda, ast.Constant))

    def _method_names(self, module: Module) -> set[str]:
        places = (
            item for each in (module, *self.project.closure(module)[0]) for item in each.tree.places.items()
        )
        return {
            node.name
            for node, place in places
            if isinstance(node, FUNCTIONS) and isinstance(place.scope.node, ast.ClassDef)
        }

    def _first(
        self, start: Iterable[_Code], script: Module | None = None, entered: Iterable[object] = ()
    ) -> str:
        """Words for the first such call. Of the `entered` functions only the part at the start has run."""
        pending = list(start)
        seen: set[object] = set(entered)
        for code in pending:
            for part, is_called, is_run in _names(code):
                name = idioms.dotted(part).partition(".")[0]
                owner = code.scope.owner(name)
                origins = [self._origins(code.module, each) for each in code.scope.meanings(part) if each]
                targets = (dotted for _, listed in origins for dotted in listed)
                if any(
                    _may_start(each, is_run or not code.at_import)
                    for each in targets
                    if is_called or _FUNCTION.fullmatch(each)
                ):
                    return f"{idioms.dotted(part)} ({code.module.place(part)})"
                pending += (each for listed, _ in origins if id(listed) not in seen for each in listed)
                # Whatever the script itself has assigned by now is among the code at the start.
                is_defined = any(isinstance(each, ast.stmt) for each in owner.bindings.get(name, ()))
                if (is_defined or code.module is not script) and (owner, name) not in seen:
                    pending += _defined(code.module, name, owner)
                seen |= {(owner, name), *(id(listed) for listed, _ in origins)}
        for code in pending:
            for callee in (each for each in _callees(code) if not self._is_known(each, code)):
                return f"{idioms.dotted(callee) or 'the call'} ({code.module.place(callee)})"
        return ""

    def _at_import(self, module: Module) -> str:
        return self._first(_code(module, module.script.body, False, True))

    def before(self, module: Module, way: Way) -> str:
        functions = (place.scope for place in way.places if isinstance(place.scope.node, FUNCTIONS))
        entered = [(each.parent, getattr(each.node, "name")) for each in functions]  # noqa: B009
        return self._first(_before(module, way), module, entered)
