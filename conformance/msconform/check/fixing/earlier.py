"""Whether MindSpore may be in use before a statement runs."""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..readers.python import idioms, names
from ..readers.python.scopes import FUNCTIONS, Scope
from .modules import Module, Project
from .tree import Way, blocks, expressions, is_main_test

_HARMLESS = re.compile(
    r"mindspore\.(log\..*|dataset\.config\..*|(.*\.)?(set_seed|get_seed|jit|constexpr|jit_class|lazy_inline))"
)
_OPERATOR = re.compile(r"mindspore\.ops\.(.*\.)?[A-Z]\w*")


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


class Usage:
    """Follows names through a project, until one leads to a call of MindSpore that may start a device."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.at_import = functools.cache(self._at_import)

    def _defined(self, module: Module, name: str, scope: Scope) -> Iterator[_Code]:
        for binding in scope.bindings.get(name, ()):
            if isinstance(binding, (*FUNCTIONS, ast.ClassDef)):
                yield from _code(module, [binding], True)
                bases = getattr(binding, "bases", ())  # making an object runs their code
                yield from (
                    _Code(module, ast.copy_location(ast.Call(each, [], []), each), scope) for each in bases
                )
            elif isinstance(binding, ast.expr):
                yield _Code(module, binding, scope)

    def _imported(self, module: Module, dotted: str, seen: set[object]) -> Iterator[_Code]:
        for files, rest in self.project.resolve(dotted, module.path):
            if rest and (files[-1], rest) not in seen and (home := self.project.load(files[-1])):
                seen.add((files[-1], rest))
                scope, (name, dot, tail) = home.script.scope, rest.partition(".")
                yield from self._defined(home, name, scope)
                stars = [f"{star}.{name}" for star, _ in scope.stars]
                for further in scope.bindings.get(name) or stars:
                    if isinstance(further, str) and names.is_mindspore(further) and further not in stars:
                        seen.add(further + dot + tail)
                    elif isinstance(further, str):
                        yield from self._imported(home, further + dot + tail, seen)

    def _first(self, start: Iterable[_Code], skipped: set[ast.AST]) -> str:
        """Words for the first such call. The `skipped` functions are those in which the question arises."""
        pending = list(start)
        seen: set[object] = set()
        for module, root, scope, at_import in pending:
            parts = list(ast.walk(root))
            called = {part.func for part in parts if isinstance(part, ast.Call)}
            inner = {part.value for part in parts if isinstance(part, ast.Attribute)}
            for part in parts:
                name = idioms.dotted(part).partition(".")[0] if part not in inner else ""
                if not name or (at_import and (part not in called or idioms.last_name(part) == "register")):
                    continue
                assert isinstance(part, ast.expr)
                owner, handed_on = scope.owner(name), set[object]()
                meanings = set(filter(None, scope.meanings(part)))
                for dotted in (each for each in meanings if not names.is_mindspore(each)):
                    if (module, dotted, part in called) not in seen:
                        seen.add((module, dotted, part in called))
                        pending += self._imported(module, dotted, handed_on)
                if (owner, name) not in seen and skipped.isdisjoint(owner.bindings.get(name, ())):
                    seen.add((owner, name))
                    pending += self._defined(module, name, owner)
                is_run = not at_import or any(getattr(each, "func", None) is part for each in called)
                if part in called and any(_may_start(str(each), is_run) for each in (*meanings, *handed_on)):
                    return f"{idioms.dotted(part)} ({module.place(part)})"
        return ""

    def _at_import(self, module: Module) -> str:
        return self._first(_code(module, module.script.body, False, True), set())

    def before(self, module: Module, way: Way) -> str:
        return self._first(_before(module, way), {place.scope.node for place in way.places})


def _may_start(dotted: str, is_run: bool) -> bool:
    """An operator that is only made, and not run, starts nothing."""
    if not names.is_mindspore(dotted) or names.function(dotted) or _HARMLESS.fullmatch(dotted):
        return False
    return is_run or not _OPERATOR.fullmatch(dotted)
