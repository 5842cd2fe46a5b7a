"""Run cases one after another in the worker's own process, with the adapter's ``reset()`` between them."""

from __future__ import annotations

import contextlib
import json
import os
import stat
import threading
import time
from typing import Any

from . import folders
from .children import children, end_children
from .observe import Observer, read_environment, set_environment, text_of
from .process_state import read_process
from .steps import run_steps
from .subject import Subject
from .wire import MAX_MESSAGE


class _Environment:
    """The variables as they are now, with those that only native code has set."""

    def __init__(self) -> None:
        self._python = dict(os.environ)
        self._native = set(read_environment())

    def restore(self) -> None:
        changed = self._native.symmetric_difference(read_environment())
        if not changed and len(os.environ) == len(self._python):
            return
        names = {os.fsdecode(entry).partition("=")[0] for entry in changed}
        set_environment({name: self._python.get(name) for name in names | (os.environ.keys() ^ self._python)})
        for entry in self._native.difference(read_environment()):
            name, _, value = os.fsdecode(entry).partition("=")
            os.putenv(name, value)


def _process_state() -> dict[str, object]:
    return {**read_process(), "threads": threading.active_count()}


def _renew(folder: str) -> None:
    """Leave a folder as if it were new. To make one anew costs more than most cases do."""
    with contextlib.suppress(OSError):
        if os.lstat(folder).st_mode == stat.S_IFDIR | 0o700:
            for name in os.listdir(folder):
                folders.remove(os.path.join(folder, name))
            if not os.listdir(folder):
                return
    folders.remove(folder)
    os.mkdir(folder, 0o700)


class SharedProcess:
    """Made while the process is still as the import left it. The harness enforces the time limit."""

    def __init__(self, subject: Subject, observer: Observer) -> None:
        self._subject = subject
        self._observer = observer
        self._spare = children()  # what the import started
        self._environment = _Environment()
        self._folder = os.getcwd()
        self._umask = os.umask(0o022)
        os.umask(self._umask)
        self._process = _process_state()

    def _restore(self) -> str | None:
        """Go back to the state after the import. Returns what went wrong, if anything."""
        end_children(self._spare)
        self._environment.restore()
        os.chdir(self._folder)
        os.umask(self._umask)
        try:
            self._subject.adapter.reset()
        except Exception as error:
            return f"it raised {type(error).__name__}: {text_of(error.__str__)}"
        return None

    def _lasting_change(self) -> str | None:
        """A case that watches the process would miss a change that an earlier case has already made."""
        changed = [name for name, now in _process_state().items() if now != self._process[name]]
        return f"after it, the process still differs in its {' and '.join(changed)}" if changed else None

    def _observe(self, case: dict[str, Any], folder: str) -> bytes:
        _renew(folder)
        folders.lay_out(folder, case["files"])
        return json.dumps(list(run_steps(self._subject, self._observer, {**case, "folder": folder}))).encode()

    def run(self, request: dict[str, Any]) -> dict[str, Any] | bytes:
        """The reply to a ``share`` request: the observations of as many of its cases as there is time for."""
        replies: list[bytes] = []
        size, end, fault = 0, time.monotonic() + request["seconds"], None
        for case in request["cases"]:
            replies.append(self._observe(case, request["folder"]))
            size += len(replies[-1])
            fault = self._restore()
            if fault or size > MAX_MESSAGE // 2 or time.monotonic() > end:
                break
        fault = fault or self._lasting_change()
        return {"cases": [], "reset_fault": fault} if fault else b'{"cases": [%b]}' % b",".join(replies)
