"""Which import a name stands for. A name that is also bound in another way stands for none."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Union

from .names import PACKAGE

#: The dotted name of an import, the statement or expression that gives the value, or None.
Binding = Union[str, ast.AST, None]
_MAX_ALIASES = 4


@dataclass
class Scope:
    parent: Scope | None = None
    is_class: bool = False
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    outer: dict[str, Scope] = field(default_factory=dict)  # by global and nonlocal
    stars: list[str] = field(default_factory=list)  # the modules of "import *"
    optional: set[str] = field(default_factory=set)  # imported only where the release has them

    @property
    def module(self) -> Scope:
        return self.parent.module if self.parent else self

    def child(self, is_class: bool = False) -> Scope:
        return Scope(self.parent if self.is_class else self, is_class)  # nested code skips a class's names

    def bind(self, name: str, binding: Binding) -> None:
        self.outer.get(name, self).bindings.setdefault(name, []).append(binding)

    def add_import(self, statement: ast.Import | ast.ImportFrom, optional: bool) -> None:
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                dotted = alias.name if alias.asname else alias.name.partition(".")[0]
                name = alias.asname or dotted
            else:
                module = "." * statement.level + (statement.module or "")
                if alias.name == "*":
                    self.stars.append(module)
                    continue
                name, dotted = alias.asname or alias.name, f"{module}.{alias.name}"
                if optional:
                    self.module.optional.add(dotted)
            self.bind(name, dotted)

    def owner(self, name: str) -> Scope:
        """The scope in which a name is looked up."""
        return self if name in self.bindings or not self.parent else self.parent.owner(name)

    def _meanings(self, name: str, aliases: int) -> Iterator[str | None]:
        for binding in self.bindings.get(name, ()):
            if isinstance(binding, str):
                yield binding
            elif isinstance(binding, (ast.Name, ast.Attribute)) and len(self.bindings[name]) == 1:
                yield from self.resolve(binding, aliases + 1) or (None,)
            elif not (isinstance(binding, ast.Constant) and binding.value is None):  # a failed import's stub
                yield None
        if name not in self.bindings and self.stars:
            last = self.stars[-1]  # an earlier one may have been overwritten
            ours = all(star.partition(".")[0] == PACKAGE for star in self.stars[self._first_star() :])
            tops = [star for star in self.stars if star in (PACKAGE, f"{PACKAGE}.context")]
            yield f"{(tops or [last])[-1]}.{name}" if ours else None

    def _first_star(self) -> int:
        return next((i for i, star in enumerate(self.stars) if star.partition(".")[0] == PACKAGE), 0)

    def resolve(self, node: ast.expr, aliases: int = 0) -> list[str]:
        """The dotted names that an expression may stand for; none if one of them is not known."""
        tail = ""
        while isinstance(node, ast.Attribute):
            tail = f".{node.attr}{tail}"
            node = node.value
        if not isinstance(node, ast.Name) or aliases > _MAX_ALIASES:
            return []
        meanings = set(self.owner(node.id)._meanings(node.id, aliases))
        return [] if None in meanings else [f"{meaning}{tail}" for meaning in meanings]
