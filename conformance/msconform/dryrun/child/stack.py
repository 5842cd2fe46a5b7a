"""Whose code a frame runs, and where the script is."""

from __future__ import annotations

import functools
import itertools
import os
import sys
import traceback
from collections.abc import Sequence
from types import CodeType, FrameType, TracebackType
from typing import Literal

from ...standin.loader import reference_spec
from ..records import Place, relative

#: A frame, and the line that it is at. A stack begins with the innermost.
Stack = list[tuple[FrameType, int]]

_START = os.getcwd()
_OURS = (
    os.path.dirname(os.path.dirname(os.path.dirname(__file__))) + os.sep,
    os.path.dirname(str(reference_spec().origin)) + os.sep,
)
_STANDARD = os.path.dirname(os.__file__) + os.sep


@functools.cache
def owner(file: str) -> Literal["python", "ours", "library", "project"]:
    if file.startswith(_OURS):
        return "ours"
    if {"site-packages", "dist-packages"} & {*file.split(os.sep)}:
        return "library"
    return "python" if file.startswith((_STANDARD, "<")) else "project"


def _users(frames: Stack) -> Stack:
    return [each for each in frames if owner(each[0].f_code.co_filename) in ("project", "library")]


def current(frame: FrameType | None = None) -> Stack:
    """The frames of the project and its libraries."""
    return _users(list(traceback.walk_stack(frame or sys._getframe())))


def innermost() -> tuple[str, int]:
    """The file and line of the first frame of `current`, at less cost."""
    frame: FrameType | None = sys._getframe(1)
    while frame and owner(frame.f_code.co_filename) not in ("project", "library"):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def of_traceback(trace: TracebackType | None) -> Stack:
    return _users(list(traceback.walk_tb(trace))[::-1])


def shown(file: str) -> str:
    """A path from the folder in which the run began, if it is inside."""
    return relative(file, _START)


@functools.cache
def absolute(file: str) -> str:
    return os.path.realpath(os.path.join(_START, file))


def extent(code: CodeType, instruction: int) -> Sequence[int]:
    """The first line and column of an instruction, and its last. Empty before Python 3.11."""
    if sys.version_info < (3, 11):
        return ()
    first, last, start, end = next(itertools.islice(code.co_positions(), instruction // 2, None), [None] * 4)
    return () if first is None or last is None or start is None or end is None else (first, start, last, end)


def positions(stack: Stack) -> list[tuple[str, int, Sequence[int]]]:
    return [
        (absolute(frame.f_code.co_filename), line, extent(frame.f_code, frame.f_lasti))
        for frame, line in stack
    ]


def lines_of(stack: Stack) -> list[tuple[str, int]]:
    """The file and line of each frame."""
    return [(absolute(frame.f_code.co_filename), line) for frame, line in stack]


def place(stack: Stack, in_project: bool = False) -> Place:
    """The innermost place, or with `in_project` the innermost that is not in a library."""
    own = [each for each in stack if in_project and owner(each[0].f_code.co_filename) == "project"]
    for frame, line in own or stack:
        return {"path": shown(frame.f_code.co_filename), "line": line}
    return {"path": shown(sys.argv[0] if sys.argv else ""), "line": None}
