"""Compile the project's files so that each ``except Exception`` says when it has caught something."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, Callable

from ...analysis import lines
from ...analysis.statements import blocks
from . import stack

_HOOK = "__dry_run_caught__"
_BROAD_HANDLER = re.compile(rb"except\s*:|except[^\n]*\b(Base)?Exception\b")


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """Much faster than `ast.walk`, which visits each expression too."""
    for statement in (each for block in blocks(node) for each in block):
        yield statement
        yield from _statements(statement)


def compiled(text: bytes, file: str) -> CodeType:
    tree = ast.parse(text, file)
    for node in _statements(tree):
        for handler in filter(lambda each: lines.catches(each, lines.BROAD), getattr(node, "handlers", ())):
            call = ast.Expr(ast.Call(ast.Name(_HOOK, ast.Load()), [], []))
            handler.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, handler)))
    return compile(tree, file, "exec", dont_inherit=True)


def install(caught: Callable[[], None]) -> None:
    """A trace function could tell the same, but makes every import several times slower."""
    setattr(builtins, _HOOK, caught)
    get_code = SourceFileLoader.get_code

    def get_reporting_code(loader: SourceFileLoader, name: str) -> Any:
        if stack.owner(loader.path) == "project" and _BROAD_HANDLER.search(
            text := loader.get_data(loader.path)
        ):
            return compiled(text, loader.path)
        return get_code(loader, name)

    SourceFileLoader.get_code = get_reporting_code  # type: ignore[method-assign, assignment]
