"""Tell from the statements around a line what happens if it raises, and which answer gets past it."""

from __future__ import annotations

import ast
import functools
from pathlib import Path

from . import idioms
from .imports import Module, load_module
from .statements import Place, holds

BROAD = frozenset({"Exception", "BaseException"})


@functools.cache
def places(file: str, line: int) -> list[Place]:
    """The statements of its own function that hold a line, innermost first."""
    module = _load(file)
    return module.tree.at_line(line) if module else []


def around(file: str, line: int) -> list[ast.stmt]:
    return [place.statement for place in places(file, line)]


@functools.cache
def _load(file: str) -> Module | None:
    return load_module(Path(file))


def gives_up(block: list[ast.stmt]) -> bool:
    """Whether a block ends by raising, or by an exit with a status or a message."""
    last = block[-1] if block else None
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call):
        return idioms.last_name(last.value.func) in ("exit", "_exit", "quit") and any(
            getattr(status, "value", True) for status in last.value.args
        )
    return isinstance(last, ast.Raise)


def catches(handler: ast.ExceptHandler, errors: frozenset[str]) -> bool:
    if handler.type is None:
        return True
    caught = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
    return not errors.isdisjoint(map(idioms.last_name, caught))


def catcher_in(module: Module, line: int, errors: frozenset[str]) -> tuple[ast.Try, ast.ExceptHandler] | None:
    """The ``try`` around a line that catches one of these errors and goes on."""
    for statement in (place.statement for place in module.tree.at_line(line)):
        if isinstance(statement, ast.Try) and any(holds(each, line) for each in statement.body):
            handler = next((each for each in statement.handlers if catches(each, errors)), None)
            if handler and not gives_up(handler.body):
                return statement, handler
    return None


def attempt_around(module: Module, line: int) -> ast.Try | None:
    """The innermost ``try`` with handlers whose body holds a line."""
    for statement in (place.statement for place in module.tree.at_line(line)):
        if (
            isinstance(statement, ast.Try)
            and statement.handlers
            and any(holds(each, line) for each in statement.body)
        ):
            return statement
    return None


def imports_optionally(file: str, line: int) -> bool:
    module = _load(file)
    return bool(module and catcher_in(module, line, BROAD | {"ImportError", "ModuleNotFoundError"}))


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
    for statement in around(file, line)[:1]:
        if isinstance(statement, ast.Assert):
            return _polarity(statement.test)
        if isinstance(statement, ast.If) and gives_up(statement.body) != gives_up(statement.orelse):
            failing = statement.body if gives_up(statement.body) else statement.orelse
            if len(failing) <= 2:  # at most a message comes first
                return _polarity(statement.test) == (failing is statement.orelse)
    return None
