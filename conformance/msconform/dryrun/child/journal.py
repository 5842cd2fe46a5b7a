"""What the run has shown so far, and the one way in which it ends."""

from __future__ import annotations

import json
import os
import re
import threading
from collections.abc import Iterable
from typing import Any, Callable, NoReturn

from ...contract import names
from ..records import GUESSED_FILE, JOURNAL_FILE, Call, Ending, Job, Place, Reason, Unreached, Variable
from . import stack
from .lookahead import Search, Site
from .stack import Stack

_MAX_CALLS = 2_000
_MAX_TEXT = 500
SECRET = re.compile(r"password|secret|token|credential|_key$|_[as]k$", re.IGNORECASE)
HIDDEN = "(hidden)"

_open, _exit = os.open, os._exit  # as they are before the run replaces them


def is_setter(name: str) -> bool:
    return not name.lstrip("_").startswith(("get_", "is_", "device_count"))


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
        self.missing: set[str] = set()
        self.found: set[str] = set()
        self.read_back: Callable[[], dict[str, Any]] = dict
        #: The last use of the context API that failed without setting anything. A script may be probing.
        self.failure: Call | None = None
        self.setters = {
            name.name
            for listed in names.modules().values()
            for name in listed
            if name.kind == "function" and not name.left_out and is_setter(name.name)
            if not name.name.startswith("reset_")
        }
        self._scratch = scratch
        self._lock = threading.RLock()
        self._calls: list[Call] = []
        self._skipped: dict[Site, str] = {}
        self._inherited = dict(os.environ)
        self._variables: dict[str, tuple[str | None, Place]] = {}

    def _append(self, name: str, text: str) -> None:
        descriptor = _open(os.path.join(self._scratch, name), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        with open(descriptor, "w", encoding="ascii") as file:
            file.write(text)

    def _write(self, record: Call | Ending) -> None:
        self._append(JOURNAL_FILE, json.dumps(record) + "\n")

    def note_guess(self) -> None:
        if not self.guessed:
            self.guessed = True
            self._append(GUESSED_FILE, "")

    def new_call(self, function: str, error: str | None = None) -> Call:
        return Call(
            function=function,
            given=[],
            warnings=[],
            dropped=False,
            error=error,
            after_guess=self.guessed,
            **stack.place(stack.current()),
        )

    def add(self, call: Call) -> None:
        with self._lock:
            if call not in self._calls[-1:]:
                self._calls.append(call)
                self._write(call)
            if len(self._calls) >= _MAX_CALLS:
                self.stop("limit", f"it has made {_MAX_CALLS} calls of the context API")

    def was_refused_at(self, place: Place) -> bool:
        return any(each["error"] and place.items() <= each.items() for each in self._calls)

    def set_variable(self, name: str, value: str | None) -> None:
        self._variables[name] = value, stack.place(stack.current())

    def search(self) -> Search:
        return Search(self.setters)

    def skipped(self, sites: Iterable[Site], cause: str) -> None:
        self._skipped.update(dict.fromkeys(sites, cause))

    def not_made(self, sites: Iterable[Site]) -> list[Site]:
        made = {(call["path"], call["line"]) for call in self._calls}
        return [
            site
            for site in sites
            if not any((stack.shown(site.file), line) in made for line in range(site.first, site.last + 1))
        ]

    def _changed_variables(self) -> Iterable[Variable]:
        for name, (value, place) in list(self._variables.items()):
            if value != self._inherited.get(name):
                text = HIDDEN if value and SECRET.search(name) else value and value[:_MAX_TEXT]
                yield {"name": name, "value": text, **place}

    def _unreached(self, ahead: list[Site]) -> Iterable[Unreached]:
        for site in self.not_made(sorted({*ahead, *self._skipped})):
            cause = f"{site.function} {self._skipped.get(site, 'may come after the stop')}"
            yield {
                "path": stack.shown(site.file),
                "line": site.first,
                "cause": cause,
                "skipped": site in self._skipped,
            }

    def stop(self, reason: Reason, cause: str, frames: Stack | None = None) -> NoReturn:
        """End the process, from any thread, in a way that the script cannot catch."""
        frames = stack.current() if frames is None else frames
        self._lock.acquire()
        try:
            is_early = reason != "finished" and (reason != "refused" or self.guessed)
            ahead = self.search().add_rest(frames).sites() if is_early and not self.job.contrary else []
            ending = Ending(
                stop={
                    "reason": reason,
                    "cause": cause,
                    **stack.place(frames, in_project=reason != "refused"),
                },
                unreached=list(self._unreached(ahead)),
                variables=list(self._changed_variables()),
                missing=sorted(self.missing),
                found=sorted(self.found),
                reads=self.read_back(),
            )
            self._write(ending)
        finally:
            _exit(0)
