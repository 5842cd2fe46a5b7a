"""Find, by reading the project's source, the settings that a stopped script had still to make."""

from __future__ import annotations

import ast
import functools
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

from . import source
from .stack import Stack, owner


class Site(NamedTuple):
    file: str
    first: int
    last: int
    function: str


@functools.cache
def _module_file(importer: str, module: str, level: int) -> str | None:
    """The project's file that an import names."""
    roots = [os.path.normpath(os.path.join(importer, *[os.pardir] * level))] if level else sys.path
    for root in roots:
        stem = os.path.abspath(os.path.join(root, *module.split(".")))
        for file in (os.path.join(stem, "__init__.py"), f"{stem}.py"):
            if owner(file) == "project" and os.path.isfile(file):
                return file
    return None


def _dotted(node: ast.expr) -> str:
    return f"{_dotted(node.value)}.{node.attr}" if isinstance(node, ast.Attribute) else source.last_name(node)


def _imports(node: ast.AST) -> Iterator[tuple[str, str, str, int]]:
    """For each name that a statement binds: that name, the module, the name there, and the level."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield alias.asname or alias.name, alias.name, "", 0
    elif isinstance(node, ast.ImportFrom):
        for alias in node.names:
            yield alias.asname or alias.name, node.module or "", alias.name, node.level


@functools.cache
def _bindings(file: str) -> dict[str, list[ast.stmt]]:
    """By name, the definitions and imports in any scope of a file."""
    found: dict[str, list[ast.stmt]] = {}
    for node in source.statements(source.tree(file)):
        names = [node.name] if isinstance(node, source.DEFINITIONS) else [each[0] for each in _imports(node)]
        for name in names:
            found.setdefault(name, []).append(node)
    return found


def _running(file: str, nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes that run with these, which leaves out definitions and a module's ``if __name__ == ...``."""
    pending, imported = list(nodes), file != getattr(sys.modules["__main__"], "__file__", None)
    while pending:
        node = pending.pop()
        subject = getattr(node.test, "left", None) if isinstance(node, ast.If) else None
        if not isinstance(node, source.DEFINITIONS) and not (
            imported and source.last_name(subject) == "__name__"
        ):
            yield node
            pending += ast.iter_child_nodes(node)


def _rest(file: str, line: int, within: ast.stmt | None) -> Iterator[ast.stmt]:
    """The statement at a line and those that follow it, up to the end of the function or of `within`."""
    for depth, (statement, block) in enumerate(source.around(file, line)):
        if statement is within:
            return
        if depth == 0:
            yield statement
        elif isinstance(statement, ast.Try):
            yield from (each for each in statement.orelse if each.lineno > line)
        yield from block[block.index(statement) + 1 :]


class Search:
    """Follows names to their definitions. It does not know which branches would be taken."""

    def __init__(self, setters: Collection[str]) -> None:
        self._setters = setters
        self._seen: set[tuple[str, str]] = set()
        self._classes: set[str] = set()  # the files in which a method is looked for
        self._methods: set[str] = set()
        modules = [each for each in sys.modules.copy().values() if type(each) is ModuleType]
        self._imported = {os.path.abspath(vars(each).get("__file__") or os.sep) for each in modules}
        self._pending: list[tuple[str, Iterable[ast.AST]]] = []

    def add(self, file: str, nodes: Iterable[ast.AST]) -> Search:
        self._pending.append((file, nodes))
        return self

    def add_rest(self, stack: Stack, within: ast.stmt | None = None) -> Search:
        for frame, line in stack:
            file = frame.f_code.co_filename
            self._seen.add((file, frame.f_code.co_name))  # only the rest of it is to come
            self._classes.add(file)
            self.add(file, _rest(file, line, within))
        return self

    def follow(self, file: str, name: str) -> None:
        if (file, name) in self._seen:
            return
        self._seen.add((file, name))
        bindings = _bindings(file)
        for node in bindings.get(name) or bindings.get("*") or []:
            if isinstance(node, ast.ClassDef):
                self._classes.add(file)
                methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
                special = [each.body for each in methods if each.name in ("__init__", "__call__")]
                self.add(file, [*node.bases, *(statement for body in special for statement in body)])
            elif isinstance(node, source.DEFINITIONS):
                self.add(file, node.body)
            for bound, module, original, level in _imports(node):
                if original and bound in (name, "*") and (target := _module_file(file, module, level)):
                    self.follow(target, name if bound == "*" else original)

    def _origins(self, file: str, name: str) -> Iterator[tuple[str, int]]:
        """The dotted name and the level of each import that binds a name."""
        for node in _bindings(file).get(name, ()):
            for bound, module, original, level in _imports(node):
                if bound == name:
                    yield f"{module}.{original}".strip("."), level

    def _setter(self, file: str, function: ast.expr) -> str | None:
        """The setter that is called, unless it is a function of that name in the project or a library."""
        name, root = source.last_name(function), function
        while isinstance(root, ast.Attribute):
            root = root.value
        origins = [origin for origin, _ in self._origins(file, source.last_name(root))]
        if ours := [origin for origin in origins if origin.partition(".")[0] == "mindspore"]:
            name = ours[0].rpartition(".")[2] if root is function else name
        elif source.last_name(root) not in ("ms", "mindspore", "context") and (
            root is not function or name in _bindings(file)
        ):
            return None
        return name if name in self._setters else None

    def _read(self, file: str, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            self.follow(file, node.id)
        elif isinstance(node, ast.Attribute):
            if not node.attr.startswith("__"):
                self._methods.add(node.attr)
            holder = _dotted(node.value)
            for module, level in self._origins(file, holder):
                if target := _module_file(file, module, level):
                    self.follow(target, node.attr)
        for _, module, _, level in _imports(node):
            target = _module_file(file, module, level)
            if target and target not in self._imported:
                self._imported.add(target)
                self.add(target, source.tree(target).body)

    def sites(self) -> list[Site]:
        found = set()
        while self._pending:
            file, nodes = self._pending.pop()
            for node in _running(file, nodes):
                if isinstance(node, ast.Call) and (setter := self._setter(file, node.func)):
                    found.add(Site(file, node.lineno, node.end_lineno or node.lineno, setter))
                self._read(file, node)
            for each in list(self._classes) if not self._pending else ():
                for name in self._methods & _bindings(each).keys():
                    self.follow(each, name)
        return sorted(found)
