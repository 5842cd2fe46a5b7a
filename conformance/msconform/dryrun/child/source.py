"""What the source around a line says about it."""

from __future__ import annotations

import ast
import functools
import warnings
from collections.abc import Iterator

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
BROAD = frozenset({"Exception", "BaseException"})


@functools.cache
def tree(file: str) -> ast.Module:
    try:
        with open(file, "rb") as source, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source.read())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def last_name(node: ast.AST | None) -> str:
    """``c`` for ``a.b.c``."""
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for field in ("body", "orelse", "finalbody"):
        yield getattr(node, field, [])
    for clause in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield clause.body


def statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Every statement below a node. Much faster than `ast.walk`, which visits each expression."""
    for block in _blocks(node) if hasattr(node, "body") or hasattr(node, "cases") else ():
        for statement in block:
            yield statement
            yield from statements(statement)


def holds(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


@functools.cache
def around(file: str, line: int) -> list[tuple[ast.stmt, list[ast.stmt]]]:
    """The statements of its own function that hold a line, innermost first, each with its block."""
    found: list[tuple[ast.stmt, list[ast.stmt]]] = []
    node: ast.AST = tree(file)
    while inner := [(each, block) for block in _blocks(node) for each in block if holds(each, line)]:
        if isinstance(node, DEFINITIONS):
            found.clear()
        found.insert(0, inner[0])
        node = inner[0][0]
    return found


def _gives_up(block: list[ast.stmt]) -> bool:
    """Whether a block ends by raising, or by an exit with a status or a message."""
    last = block[-1] if block else None
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call):
        return last_name(last.value.func) in ("exit", "_exit", "quit") and any(
            getattr(status, "value", True) for status in last.value.args
        )
    return isinstance(last, ast.Raise)


def catches(handler: ast.ExceptHandler, errors: frozenset[str]) -> bool:
    caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return handler.type is None or not errors.isdisjoint(map(last_name, caught))


def catcher(file: str, line: int, errors: frozenset[str]) -> tuple[ast.Try, ast.ExceptHandler] | None:
    """The ``try`` around a line that catches one of these errors and goes on."""
    for statement, _ in around(file, line):
        if isinstance(statement, ast.Try) and any(holds(each, line) for each in statement.body):
            for handler in statement.handlers:
                if catches(handler, errors):
                    if _gives_up(handler.body):
                        break
                    return statement, handler
    return None


def imports_optionally(file: str, line: int) -> bool:
    return bool(catcher(file, line, BROAD | {"ImportError", "ModuleNotFoundError"}))


def _polarity(test: ast.expr) -> bool:
    """Whether the test is true when the question at its heart is answered with yes."""
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return not _polarity(test.operand)
    if isinstance(test, ast.BoolOp):
        return _polarity(test.values[0])
    return not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.NotIn))


@functools.cache
def needed_answer(file: str, line: int) -> bool | None:
    """The answer that gets past the line, if it is an ``assert`` or an ``if`` of which one side gives up."""
    for statement, _ in around(file, line)[:1]:
        if isinstance(statement, ast.Assert):
            return _polarity(statement.test)
        if isinstance(statement, ast.If) and _gives_up(statement.body) != _gives_up(statement.orelse):
            failing = statement.body if _gives_up(statement.body) else statement.orelse
            if len(failing) <= 2:  # at most a message comes first
                return _polarity(statement.test) == (failing is statement.orelse)
    return None
