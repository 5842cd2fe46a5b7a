"""Find the settings that a script had still to make when it stopped.

The search starts with the rest of each function that was running, and follows names through the project. It
does not know which branches would be taken, so it finds whatever may come.
"""

from __future__ import annotations

import ast
import functools
import os
import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..contract import names
from ..contract.api import SET_CONTEXT, SET_PARALLEL
from . import idioms, mindspore_names
from .calls import references
from .imports import Module, Project
from .scopes import FUNCTIONS, Scope, imported
from .statements import DEFINITIONS, blocks, expressions, is_main_test
from .third_party import may_make_settings

_USUAL_ALIASES = ("ms", "mindspore", "context")
_LOOKS_UP = re.compile(r"(?<![\w.])(eval|globals|locals)\(|sys\.modules\[")
_PLAIN_DECORATOR = re.compile(
    r"(mindspore|abc|dataclasses|functools|typing|contextlib)\..*|\w+method|property|\w+\.setter"
)
_HOLDS_SETTERS = re.compile(r"mindspore(\.(context|runtime|device_context.*))?")
_FINDS_ANYTHING = ("pydoc.locate", "pkgutil.resolve_name", "runpy.run_path", "runpy.run_module")
_UNREADABLE = "a setting in this file, which cannot be read,"


class Frame(NamedTuple):
    """A function that is running, and the line that it is at."""

    file: str
    line: int


class Site(NamedTuple):
    """A call that sets something, or a place from which a setter may be called."""

    file: str
    first: int
    last: int
    function: str

    def holds(self, file: str, line: int | None) -> bool:
        return file == self.file and self.first <= (line or 0) <= self.last


def is_setter(name: str) -> bool:
    return not name.lstrip("_").startswith(("get_", "is_", "device_count"))


@functools.cache
def _setters() -> frozenset[str]:
    listed = (name for members in names.modules().values() for name in members)
    functions = (each.name for each in listed if each.kind == "function" and not each.left_out)
    setters = (name for name in functions if is_setter(name) and not name.startswith("reset_"))
    return frozenset([*setters, "AutoParallel"])


def rest(module: Module, line: int, within: ast.stmt | None) -> Iterator[ast.stmt]:
    """The statement at a line and those that follow it, up to the end of its function or of `within`."""
    for depth, place in enumerate(module.tree.at_line(line)):
        statement = place.statement
        if statement is within:
            return
        if depth == 0:
            yield statement
        elif isinstance(statement, ast.Try):
            yield from (each for each in statement.orelse if each.lineno > line)
        yield from place.block[place.position + 1 :]


def _calls_by_name(call: ast.Call, scope: Scope) -> bool:
    """Whether a text decides what is called, so that it may be any of MindSpore's setters."""
    if (
        isinstance(inner := call.func, ast.Call)
        and idioms.last_name(inner.func) == "getattr"
        and inner.args[1:]
    ):
        holder = scope.meaning(inner.args[0]) or ""
        return bool(_HOLDS_SETTERS.fullmatch(holder)) and not isinstance(inner.args[1], ast.Constant)
    return scope.meaning(call.func) in _FINDS_ANYTHING


class Search:
    """One question: which settings may this code make? Add the code, then ask for the `sites`.

    `script` is the file that was run, and `loaded` are the files that have been imported already. With
    `with_init`, the start of communication counts as a setting.
    """

    def __init__(
        self, project: Project, script: str, loaded: Collection[str], with_init: bool = False
    ) -> None:
        self._with_init = with_init
        self._project = project
        self._script = Path(os.path.realpath(script))
        self._loaded = set(map(Path, loaded))
        self._pending: list[tuple[Module, ast.AST]] = []  # statements
        self._followed: set[object] = set()
        self._with_classes: dict[Module, None] = {}  # the files in which a method is looked for
        self._attributes: set[str] = set()  # any of these may be a method
        self._found: set[Site] = set()

    def add(self, module: Module, statements: Iterable[ast.AST]) -> Search:
        self._pending += ((module, each) for each in statements)
        return self

    def add_expression(self, module: Module, expression: ast.AST, scope: Scope) -> Search:
        self._with_classes[module] = None
        self._read(module, expression, scope)
        return self

    def add_indirect(self) -> Search:
        """The code that can be called without being named: from a registry, as a callback or as a method."""
        for module in filter(None, map(self._project.load, sorted(self._loaded))):
            self._with_classes[module] = None
            looks_up = _LOOKS_UP.search(module.script.text)
            for node, place in module.tree.places.items():
                if isinstance(node, DEFINITIONS):
                    decorators = (getattr(each, "func", each) for each in node.decorator_list)
                    if not all(
                        _PLAIN_DECORATOR.fullmatch(place.scope.meaning(each) or idioms.dotted(each))
                        for each in decorators
                    ) or (looks_up and not place.owner):
                        self._enter(module, node)
                elif not isinstance(place.scope.node, FUNCTIONS) or isinstance(node, ast.Expr):
                    for name, call in (each for part in expressions(node) for each in references(part)):
                        if not call:
                            self._follow(module, name, place.scope)
        return self

    def add_rest(self, frames: Iterable[Frame], within: ast.stmt | None = None) -> Search:
        """What is left of the running functions. A file that cannot be read may do anything."""
        for file, line in frames:
            if not (module := self._project.module(file)):
                self._found.add(Site(file, line, line, _UNREADABLE))
                continue
            running = [place.scope.node for place in module.tree.at_line(line)]
            self._followed.update(running)  # a later mention of one does not start it again
            self._with_classes[module] = None
            self.add(module, rest(module, line, within))
        return self

    def add_function(self, start: Frame) -> Search:
        """The whole of the function that starts at a line. Its decorators count as its start."""
        if not (module := self._project.module(start.file)):
            self._found.add(Site(start.file, start.line, start.line, _UNREADABLE))
            return self
        for node in module.tree.places:
            if isinstance(node, FUNCTIONS) and (*node.decorator_list, node)[0].lineno == start.line:
                self._with_classes[module] = None
                self._enter(module, node)
        return self

    def _sets(self, module: Module, node: ast.expr, scope: Scope) -> tuple[bool | None, str]:
        """Whether an expression is one of MindSpore's setters (None if it may be), and its last name."""
        meanings = [each for each in scope.meanings(node) if each]
        origins = [self._project.origins(module, each) for each in meanings]
        for dotted in (dotted for each in origins for dotted in each.in_mindspore):
            if (last := dotted.rpartition(".")[2]) in _setters():
                return True, last
            if self._with_init and mindspore_names.starts_backend(dotted):
                return True, "init"
        last, root = idioms.last_name(node), idioms.dotted(node).partition(".")[0]
        if any(each.in_project for each in origins):
            return False, last
        if last not in _setters():
            packages = {each.partition(".")[0] for each in meanings} - {mindspore_names.PACKAGE}
            return (None if any(map(may_make_settings, packages)) else False), idioms.dotted(node)
        if root == last:  # unbound, it may come from an import with a star
            return (False if last in scope.owner(last).bindings else None), last
        is_telling = root in _USUAL_ALIASES or (last in (SET_CONTEXT, SET_PARALLEL) and not meanings)
        return (None if is_telling else False), last

    def _enter(self, module: Module, definition: ast.AST) -> None:
        """A function may be called, or an object of a class be made and called."""
        if definition in self._followed:
            return
        self._followed.add(definition)
        if isinstance(definition, FUNCTIONS):
            self.add(module, definition.body)
        elif isinstance(definition, ast.ClassDef):
            self._with_classes[module] = None
            for base in definition.bases:
                self._read(module, base, module.tree.places[definition].scope)
            for method in definition.body:
                if isinstance(method, FUNCTIONS) and method.name in ("__init__", "__call__"):
                    self._enter(module, method)

    def _homes(self, module: Module, node: ast.expr, scope: Scope) -> Iterator[tuple[Module, Scope, str]]:
        """Where an expression's first name is bound: here, or in the files that it is imported from."""
        root = idioms.dotted(node).partition(".")[0]
        owner = scope.owner(root)
        yield module, owner, root
        stars = [] if root in owner.bindings else [f"{star}.{idioms.dotted(node)}" for star, _ in owner.stars]
        for dotted in (*filter(None, scope.meanings(node)), *stars):
            for home, name in self._project.origins(module, dotted).in_project:
                yield home, home.script.scope, name

    def _follow(self, module: Module, node: ast.expr, scope: Scope) -> None:
        for home, owner, name in self._homes(module, node, scope):
            for binding in owner.bindings.get(name, ()):
                if isinstance(binding, DEFINITIONS):
                    self._enter(home, binding)
                elif isinstance(binding, ast.expr) and binding not in self._followed:
                    self._followed.add(binding)
                    self._read_value(home, binding, owner)

    def _read_value(self, module: Module, value: ast.expr, scope: Scope) -> None:
        """What was assigned to a name that is used. Its calls are over, but it may hold functions."""
        for part in ast.walk(value):
            if isinstance(part, ast.Lambda):
                self._read(module, part.body, scope)
            elif isinstance(part, ast.Constant):  # it may name a setter for getattr
                self._read(module, part, scope)
        for node, call in references(value):
            if call:  # if it made an object, the methods of that can still be called
                self._with_classes.update(
                    dict.fromkeys(home for home, _, _ in self._homes(module, node, scope))
                )
            elif node is value and self._sets(module, node, scope)[0]:
                pass  # a plain alias, which counts where it is called
            else:
                self._read(module, node, scope)

    def _read(self, module: Module, expression: ast.AST, scope: Scope) -> None:
        for part in ast.walk(expression):
            if isinstance(part, ast.Attribute) and not part.attr.startswith("__"):
                self._attributes.add(part.attr)
            elif (
                isinstance(part, ast.Constant)
                and part.value in _setters()
                and str(part.value).startswith("set_")
            ):
                self._note(module, part, str(part.value))  # for getattr
            elif isinstance(part, ast.Constant) and isinstance(part.value, str):
                self._attributes.add(part.value)
            elif isinstance(part, ast.Call) and _calls_by_name(part, scope):
                self._note(module, part, "a function that is looked up by its name")
        for node, call in references(expression):
            sets, name = self._sets(module, node, scope)
            if sets or (sets is None and call):
                self._note(module, call or node, name)
            else:
                self._follow(module, node, scope)

    def _note(self, module: Module, node: ast.expr, function: str) -> None:
        self._found.add(Site(str(module.path), node.lineno, node.end_lineno or node.lineno, function))

    def _import(self, module: Module, statement: ast.Import | ast.ImportFrom) -> None:
        for _, dotted in imported(statement):
            found = [] if mindspore_names.is_mindspore(dotted) else self._project.resolve(dotted, module.path)
            for path in {path for files, _ in found for path in files} - self._loaded:
                self._loaded.add(path)
                if new := self._project.load(path):
                    self.add(new, new.script.body)

    def _run(self, module: Module, statement: ast.AST) -> None:
        scope = module.tree.places[statement].scope
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            self._import(module, statement)
        elif isinstance(statement, ast.If) and is_main_test(statement) and module.path != self._script:
            self.add(module, statement.orelse)
        elif not isinstance(statement, DEFINITIONS):
            for expression in expressions(statement):
                is_alias = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
                if is_alias and isinstance(expression, ast.expr) and self._sets(module, expression, scope)[0]:
                    continue  # it counts where it is called
                self._read(module, expression, scope)
            self.add(module, (each for block in blocks(statement) for each in block))

    def sites(self) -> list[Site]:
        while self._pending:
            while self._pending:
                self._run(*self._pending.pop())
            for module in list(self._with_classes):
                for node, place in module.tree.places.items():
                    is_method = isinstance(place.scope.node, ast.ClassDef)
                    if is_method and isinstance(node, FUNCTIONS) and node.name in self._attributes:
                        self._enter(module, node)
        return sorted(self._found)
