"""Compile the user's files so that they report a caught error and a test with ``is``, which no hook sees."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, Callable

from ...analysis import lines
from ...analysis.statements import blocks, own_nodes
from . import stack

_CAUGHT, _IDENTIFIED = "__dry_run_caught__", "__dry_run_identified__"
_OF_NOTE = re.compile(rb"\b(except|is|type)\b")
_IDENTIFIES = re.compile(rb"\bis\b|\btype\(")

#: By file, the lines of each ``try`` body from which some error is caught without ending the script.
_attempts: dict[str, list[range]] = {}


def is_attempted(file: str, line: int) -> bool:
    return any(line in each for each in _attempts.get(file, ()))


def _statements(node: ast.AST) -> Iterator[Any]:
    """Much faster than `ast.walk`, which visits each expression too."""
    for statement in (each for block in blocks(node) for each in block):
        yield statement
        yield from _statements(statement)


def _call(hook: str, argument: ast.expr, place: ast.AST) -> ast.Call:
    return ast.copy_location(
        ast.Call(ast.copy_location(ast.Name(hook, ast.Load()), place), [argument], []), place
    )


def _watch_identities(statement: ast.AST) -> None:
    for part in own_nodes(statement):
        if isinstance(part, ast.Compare) and isinstance(part.ops[0], (ast.Is, ast.IsNot)):
            part.left, part.comparators[0] = (
                side if isinstance(side, ast.Constant) else _call(_IDENTIFIED, side, side)
                for side in (part.left, part.comparators[0])
            )
        elif isinstance(part, ast.Call) and getattr(part.func, "id", "") == "type" and len(part.args) == 1:
            part.args = [
                each if isinstance(each, ast.Starred) else _call(_IDENTIFIED, each, each)
                for each in part.args
            ]


def compiled(text: bytes, file: str) -> CodeType:
    tree, rows = ast.parse(text, file), text.splitlines()
    for node in list(_statements(tree)):
        if isinstance(node, ast.ExceptHandler):
            is_broad = ast.copy_location(ast.Constant(lines.catches(node, lines.BROAD)), node)
            node.body.insert(0, ast.copy_location(ast.Expr(_call(_CAUGHT, is_broad, node)), node))
        elif isinstance(node, ast.Try) and lines.recovering(node):
            _attempts.setdefault(file, []).append(range(node.lineno, node.handlers[0].lineno))
        elif isinstance(node, ast.stmt):
            last = inner[0].lineno if (inner := getattr(node, "body", None)) else node.end_lineno
            if any(map(_IDENTIFIES.search, rows[node.lineno - 1 : last])):
                _watch_identities(node)
    return compile(tree, file, "exec", dont_inherit=True)


def install(caught: Callable[[bool], None], identified: Callable[[Any], Any], files: set[str]) -> None:
    """`files` collects the user's: the project's, and those of a library that mention MindSpore.

    A trace function could tell the same, but makes every import several times slower.
    """
    vars(builtins).update({_CAUGHT: caught, _IDENTIFIED: identified})
    get_code = SourceFileLoader.get_code

    def get_reporting_code(loader: SourceFileLoader, name: str) -> Any:
        owner = stack.owner(loader.path)
        text = loader.get_data(loader.path) if owner in ("project", "library") else b""
        if owner == "project" or b"mindspore" in text:
            files.add(stack.absolute(loader.path))
            if _OF_NOTE.search(text):
                return compiled(text, loader.path)
        return get_code(loader, name)

    SourceFileLoader.get_code = get_reporting_code  # type: ignore[method-assign, assignment]
