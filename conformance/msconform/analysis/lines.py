"""Tell from the statements around a line what happens if it raises, and which answer gets past it."""

from __future__ import annotations

import ast
import functools
from pathlib import Path

from . import idioms
from .imports import Module, load_module
from .statements import Place, holds

BROAD = frozenset({"Exception", "BaseException"})
_OF_IMPORT = frozenset({"ImportError", "ModuleNotFoundError"})
_NOT_FROM_A_CALL = _OF_IMPORT | {"KeyboardInterrupt", "SystemExit", "StopIteration", "AttributeError"}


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


def _caught(handler: ast.ExceptHandler) -> set[str]:
    kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else filter(None, [handler.type])
    return set(map(idioms.last_name, kinds))


def catches(handler: ast.ExceptHandler, errors: frozenset[str]) -> bool:
    return handler.type is None or not errors.isdisjoint(_caught(handler))


def recovering(attempt: ast.Try) -> list[ast.ExceptHandler]:
    """The handlers that go on after an error which a call, and no import or interrupt, may raise."""
    return [
        handler
        for handler in attempt.handlers
        if not gives_up(handler.body) and not (handler.type and _caught(handler) <= _NOT_FROM_A_CALL)
    ]


def tests_the_message(attempt: ast.Try) -> bool:
    """Whether a handler decides by the text of the error, as in ``if "not found" in str(error)``."""
    for handler in (each for each in attempt.handlers if each.name):
        parts = list(ast.walk(handler))
        names = {handler.name}
        for node in (each for each in parts if isinstance(each, ast.Assign)):
            if not names.isdisjoint(map(idioms.last_name, ast.walk(node.value))):
                names.add(idioms.last_name(node.targets[0]))
        for test in (each.test for each in parts if isinstance(each, (ast.If, ast.IfExp, ast.Assert))):
            words = set(map(idioms.last_name, ast.walk(test)))
            if words & names and not words & {"isinstance", "type"}:
                return True
    return False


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


def imports_optionally(file: str, line: int, only_by_name: bool = False) -> bool:
    """Whether the code goes on if an import fails here. With `only_by_name`, no broad handler counts."""
    for statement in around(file, line):
        if isinstance(statement, ast.Try) and any(holds(each, line) for each in statement.body):
            fitting = (each for each in statement.handlers if catches(each, BROAD | _OF_IMPORT))
            if (handler := next(fitting, None)) and not gives_up(handler.body):
                return not only_by_name or bool(_caught(handler) & _OF_IMPORT)
    return False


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
