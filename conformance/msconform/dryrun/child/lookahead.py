"""Find, by reading the project's source, the settings that a stopped script had still to make."""

from __future__ import annotations

import ast
import functools
import os
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from . import source
from .stack import Stack, owner


class Site(NamedTuple):
    file: str
    first: int
    last: int
    function: str


def _module_file(importer: str, module: str, level: int) -> str | None:
    """The project's file that an import names."""
    roots = [os.path.normpath(os.path.join(importer, *[os.pardir] * level))] if level else sys.path
    for root in roots:
        stem = os.path.abspath(os.path.join(root, *module.split(".")))
        for file in (os.path.join(stem, "__init__.py"), f"{stem}.py"):
            if owner(file) == "project" and os.path.isfile(file):
                return file
    return None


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
    found = defaultdict(list)
    pending: list[ast.AST] = [source.tree(file)]
    while pending:
        node = pending.pop()
        if isinstance(node, source.DEFINITIONS):
            found[node.name].append(node)
        for name, *_ in _imports(node):
            found[name].append(node)  # type: ignore[arg-type]
        pending += [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
    return dict(found)  # type: ignore[arg-type]


def _running(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes that run with these, which leaves out the bodies of definitions."""
    pending = list(nodes)
    while pending:
        if not isinstance(node := pending.pop(), source.DEFINITIONS):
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
            holder = ast.unparse(node.value) if isinstance(node.value, (ast.Name, ast.Attribute)) else ""
            for module, level in self._origins(file, holder):
                if target := _module_file(file, module, level):
                    self.follow(target, node.attr)
        for _, module, _, level in _imports(node):
            target = _module_file(file, module, level)
            if target and module not in sys.modules and (target, "<module>") not in self._seen:
                self._seen.add((target, "<module>"))
                body = source.tree(target).body
                self.add(
                    target, [each for each in body if "__main__" not in ast.dump(getattr(each, "test", each))]
                )

    def sites(self) -> list[Site]:
        found = set()
        while self._pending:
            file, nodes = self._pending.pop()
            for node in _running(nodes):
                if isinstance(node, ast.Call) and (setter := self._setter(file, node.func)):
                    found.add(Site(file, node.lineno, node.end_lineno or node.lineno, setter))
                self._read(file, node)
            for each in list(self._classes) if not self._pending else ():
                for name in self._methods & _bindings(each).keys():
                    self.follow(each, name)
        return sorted(found)
