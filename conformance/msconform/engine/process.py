"""A child process that answers in JSON Lines, or hangs, dies or writes nonsense instead."""

from __future__ import annotations

import contextlib
import json
import os
import queue
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ..child import Child
from ..contract.values import CWD
from ..worker.children import describe_exit
from ..worker.wire import CUT, MAX_MESSAGE, shortened
from .guardian import Guardian
from .records import Reply

_TAIL = 2_000  # bytes of stderr kept
_GRACE = 0.5  # seconds between asking a process to end and killing it


class NoAnswer(Exception):
    """The process ended, said nothing in time, or said something that is no message."""

    def __init__(self, outcome: Literal["crash", "timeout"], detail: str, died: bool = False) -> None:
        super().__init__(detail)
        self.died = died  # it ended by itself
        self.outcome = outcome
        self.detail = detail

    def as_reply(self) -> Reply:
        return {"steps": [], "end": {"outcome": self.outcome, "detail": self.detail}}


def _parse(line: bytes, folder: str) -> object:
    """A line of JSON, with a placeholder wherever it names the folder."""
    spelling = json.dumps(folder)[1:-1]
    line = line.replace(spelling.encode(), CWD.encode())
    if os.path.basename(os.path.dirname(folder)).encode() in line:  # another language may escape it otherwise
        return json.loads(json.dumps(json.loads(line)).replace(spelling, CWD))
    return json.loads(line)


class Process:
    """One request and one reply at a time."""

    def __init__(self, argv: Sequence[str], env: Mapping[str, str], guardian: Guardian | None = None) -> None:
        self._child = Child(argv, env, talks=True, tail=_TAIL, umask=0o022)
        self._popen = self._child.popen
        self._guardian = guardian
        if guardian:
            guardian.note("group", self._popen.pid)
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Lock()
        self._asked = False
        self._closed = False
        threading.Thread(target=self._exchange, daemon=True).start()  # either pipe can block for ever

    def _exchange(self) -> None:
        assert self._popen.stdin is not None
        assert self._popen.stdout is not None
        with contextlib.suppress(OSError), self._popen.stdout as stdout, self._popen.stdin as stdin:
            for request in iter(self._requests.get, None):
                with contextlib.suppress(BrokenPipeError):  # what it said before it ended is still to be read
                    stdin.write(request)
                    stdin.flush()
                self._replies.put(stdout.readline(MAX_MESSAGE + 1))
        self._replies.put(b"")

    @property
    def is_open(self) -> bool:
        return not self._closed

    @property
    def stderr(self) -> str:
        """The end of what the process has written to stderr since the last request."""
        if len(self._child.output) < _TAIL:
            return self._child.output.decode(errors="replace").strip()
        return CUT + self._child.output.decode(errors="ignore").rstrip()

    def _wait_for_line(self, timeout: float) -> bytes:
        # A process that has died may have left a child that holds the pipe open.
        while timeout > 0:
            exited, wait = self._child.has_exited(), min(timeout, 0.2)
            try:
                return self._replies.get(timeout=wait)
            except queue.Empty:
                if exited:
                    return b""
                timeout -= wait
        raise TimeoutError

    def ask(self, request: str, timeout: float, folder: str) -> dict[str, Any]:
        """Send one line and return the reply, with a placeholder for ``folder``.

        After `NoAnswer` the process is gone."""
        if self._asked:  # what it wrote before the first request may be why it is already gone
            self._child.output = b""
        self._asked = True
        self._requests.put(request.encode() + b"\n")
        try:
            line = self._wait_for_line(timeout)
        except TimeoutError:
            self.close()
            raise NoAnswer("timeout", f"no answer in {timeout:g} s") from None
        if not line:
            self.close()
            raise NoAnswer("crash", describe_exit(self._popen.returncode), died=True)
        with contextlib.suppress(ValueError, RecursionError):
            if len(line) <= MAX_MESSAGE and isinstance(reply := _parse(line, folder), dict):
                return reply
        self.close()
        if len(line) > MAX_MESSAGE:
            raise NoAnswer("crash", f"its reply is longer than the limit of {MAX_MESSAGE >> 20} MiB")
        raise NoAnswer(
            "crash", f"its reply is not a JSON object: {shortened(line.decode(errors='replace'), 80)!r}"
        )

    def close(self) -> None:
        """End the process and its group. Any thread may call this, at any time."""
        with self._closing:
            if self._closed:
                return
            self._requests.put(None)
            if not self._child.output_ends(0.05):  # a worker leaves by itself when its input ends
                self._child.terminate()  # lets a worker end the children that left its group
                self._child.output_ends(_GRACE)
            self._child.kill()
            if self._guardian:
                self._guardian.note("ended", self._popen.pid)
            self._popen.wait()
            self._closed = True
