"""What the run has shown so far, and the one way in which it ends."""

from __future__ import annotations

import json
import os
import re
import sys
import threading
from collections.abc import Iterable
from typing import Any, Callable, NoReturn

from ..records import (
    JOURNAL_FILE,
    Call,
    Detour,
    DetourKind,
    Ending,
    Guess,
    Job,
    Place,
    Reason,
    Variable,
)
from . import stack
from .stack import Stack

_MAX_CALLS = 2_000
_MAX_TEXT = 100_000  # the parent cuts a text further, after it has taken the secrets out

_open, _exit = os.open, os._exit  # as they are before the run replaces them


def describe(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")[:_MAX_TEXT]
    except Exception:
        return type(error).__name__


class Journal:
    """Each call is written at once, so that a crash loses none."""

    def __init__(self, job: Job, scratch: str) -> None:
        self.job = job
        self.guessed = False
        self.files = {stack.absolute(job.script)}  # the user's, as they are run
        self._guesses: dict[object, Guess] = {}
        self.missing: set[str] = set()
        self.found: set[str] = set()
        self.read_back: Callable[[], dict[str, Any]] = dict
        #: The last use of the context API that failed without setting anything. A script may be probing.
        self.failure: Call | None = None
        self._scratch = scratch
        self._lock = threading.RLock()
        self._calls: list[Call] = []
        self._detours: list[Detour] = []
        self._inherited = dict(os.environ)
        self._variables: dict[str, tuple[str | None, Place]] = {}

    def _write(self, record: Call | Ending) -> None:
        descriptor = _open(os.path.join(self._scratch, JOURNAL_FILE), os.O_WRONLY | os.O_APPEND)
        with open(descriptor, "w", encoding="ascii") as file:
            file.write(json.dumps(record) + "\n")

    def note_guess(self, source: str, is_success: bool = False) -> None:
        """With no source, it is a file that was not found."""
        frames = [
            (frame, line)
            for frame, line in stack.current()
            if stack.absolute(frame.f_code.co_filename) in self.files
        ]
        route = tuple((frame.f_code, frame.f_lasti) for frame, _ in frames[:2])
        if frames and (key := (route, bool(source), is_success, len(self._calls))) not in self._guesses:
            self._guesses[key] = Guess(
                source=source,
                stack=stack.positions(frames),
                calls_before=len(self._calls),
                is_success=is_success,
            )
            self.guessed |= bool(source)

    def new_call(self, function: str, error: str | None = None) -> Call:
        return Call(
            function=function,
            given=[],
            warnings=[],
            dropped=False,
            error=error,
            fails_alone=False,
            **stack.place(stack.current()),
        )

    def add(self, call: Call) -> None:
        with self._lock:
            if call not in self._calls[-1:] or call["error"]:
                self._calls.append(call)
                self._write(call)
            if len(self._calls) >= _MAX_CALLS:
                self.stop("limit", f"it has made {_MAX_CALLS} calls of the context API")

    def was_refused_at(self, place: Place) -> bool:
        return any(each["error"] and place.items() <= each.items() for each in self._calls)

    def set_variable(self, name: str, value: str | None) -> None:
        self._variables[name] = value, stack.place(stack.current())

    def note_detour(self, kind: DetourKind, frames: list[tuple[str, int]], cause: str) -> None:
        if frames and len(self._detours) < _MAX_CALLS:
            self._detours.append({"kind": kind, "frames": frames, "cause": cause})

    def awaits_settings(self) -> bool:
        made = {(stack.absolute(call["path"]), call["line"]) for call in self._calls if self.job.awaited}
        return any(
            made.isdisjoint((file, line) for line in range(first, last + 1))
            for file, first, last in self.job.awaited
        )

    def _changed_variables(self) -> Iterable[Variable]:
        for name, (value, place) in list(self._variables.items()):
            if value != self._inherited.get(name):
                yield {"name": name, "value": value and value[:_MAX_TEXT], **place}

    def _libraries(self) -> Iterable[tuple[str, str]]:
        for file in self.files.copy():
            if match := re.match(r"(.*(?:site|dist)-packages)[/\\](\w+)", file):
                yield match[2], match[1]

    def stop(
        self,
        reason: Reason,
        cause: str,
        frames: Stack | None = None,
        at_loop: bool = False,
        is_excused: bool = False,
    ) -> NoReturn:
        """End the process, from any thread, in a way that the script cannot catch."""
        frames = stack.current() if frames is None else frames
        self._lock.acquire()
        try:
            is_early = reason != "finished" and (reason != "refused" or self.guessed)
            folders = [
                *(os.path.abspath(each) for each in sys.path if isinstance(each, str)),
                *(os.path.dirname(stack.absolute(each)) for each in self.found),
            ]
            ending = Ending(
                stop={
                    "reason": reason,
                    "cause": cause,
                    **stack.place(frames, in_project=reason != "refused"),
                },
                at_loop=at_loop,
                frames=stack.lines_of(frames) if is_early else [],
                is_excused=is_excused,
                detours=self._detours,
                guesses=list(self._guesses.values()),
                search_path=[each for each in folders if stack.owner(os.path.join(each, "")) == "project"],
                libraries=dict(self._libraries()),
                loaded=sorted(self.files),
                variables=list(self._changed_variables()),
                missing=sorted(self.missing),
                found=sorted(self.found),
                reads=self.read_back(),
            )
            self._write(ending)
        finally:
            _exit(0)
