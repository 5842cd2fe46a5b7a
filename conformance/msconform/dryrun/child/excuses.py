"""Recognise the errors that a script has here and would not have in the real job."""

from __future__ import annotations

import ast
import errno
import inspect
import os
import re
from types import FrameType, TracebackType

from ...analysis import idioms, lines
from ...analysis.influence import Position, running
from ...standin.placeholders import found_in, is_placeholder
from . import stack
from .journal import describe

_PATH = re.compile(r"(?<![\w:/.~-])[\w.~-]*(?:/[\w.*-]+)+/?")
_READS_ENVIRONMENT = ("environ", "getenv")


def is_from_missing_file(error: BaseException) -> bool:
    """Libraries say so in many types of error, but they name the path."""
    if (
        isinstance(error, (FileNotFoundError, NotADirectoryError))
        or getattr(error, "errno", None) == errno.ENOENT
    ):
        return True
    is_about_a_value = re.search("invalid literal|could not convert|unsupported operand", describe(error))
    return not is_about_a_value and any(not os.path.exists(path) for path in _PATH.findall(describe(error)))


def _value(node: ast.AST, frame: FrameType) -> object:
    """Of a name or a chain of attributes, without running any of the script's code."""
    first, *rest = idioms.dotted(node).split(".")
    value = {**frame.f_globals, **frame.f_locals}.get(first)
    for name in rest:
        value = value if is_placeholder(value) else inspect.getattr_static(value, name, None)
    return value


def _operands(trace: TracebackType) -> list[ast.expr]:
    """The expressions of the instruction that failed."""
    code = trace.tb_frame.f_code
    position = Position(code.co_filename, trace.tb_lineno, stack.extent(code, trace.tb_lasti))
    return [each for place in lines.places(*position[:2])[:1] for each in running(place, position)]


def is_from_placeholder(error: BaseException) -> bool:
    """Whether the message shows a placeholder, or the script's failing expression was given one."""
    if found_in(describe(error)) or "Placeholder" in describe(error):
        return True
    trace, last = error.__traceback__, None
    while trace:
        last = trace if stack.owner(trace.tb_frame.f_code.co_filename) == "project" else last
        trace = trace.tb_next
    if not last or isinstance(error, SystemExit):
        return False
    parts = [part for each in _operands(last) for part in ast.walk(each)]
    if any(idioms.last_name(part) in _READS_ENVIRONMENT for part in parts):
        return False
    callees = {inner for part in parts if isinstance(part, ast.Call) for inner in ast.walk(part.func)}
    return any(found_in(_value(part, last.tb_frame), depth=1) for part in parts if part not in callees)
