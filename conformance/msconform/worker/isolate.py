"""Run a case in a forked child, so that the import is paid for once and no state carries over."""

from __future__ import annotations

import contextlib
import gc
import json
import mmap
import os
import signal
import time
import traceback
from typing import Any, Callable, Dict, Iterator, Mapping

from .children import adopt_orphans, children, describe_exit, end_children
from .steps import AdapterFault
from .wire import MAX_MESSAGE

_HEADER = 8  # the length of what follows
_TICK = 0.1  # seconds between two looks at the clock
_CAPACITY = MAX_MESSAGE - 1_024
TOO_MUCH = {"outcome": "crash", "detail": "the observations do not fit in one message"}

Steps = Callable[[Dict[str, Any]], Iterator[Mapping[str, Any]]]  # from a request to its observations


class Forker:
    """The child writes into shared memory, which survives its crash and any descriptor it closes.

    To fork a large process takes as long as a case does, so the next child is forked while one runs. It
    waits for its request, and gets that only when the one before it is gone.
    """

    def __init__(self, steps: Steps, in_child: Callable[[], None]) -> None:
        self._steps = steps
        self._in_child = in_child
        self._memory = mmap.mmap(-1, _CAPACITY)
        self._spare = children()  # what the import started
        self._child = 0
        self._next: tuple[int, int] | None = None  # the waiting child, and the pipe for its request
        self._deadline = (0.0, 0.0)  # when the child's time is up, and the limit that this enforces
        self._after_import = 0.0  # the limit that starts once the child has observed its import
        self._timed_out = False
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.signal(signal.SIGALRM, self._check_the_time)
        gc.freeze()  # or each child's collector would copy the whole heap

    def _allow(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds, seconds

    def _check_the_time(self, *_: object) -> None:
        if self._after_import and any(self._memory[:_HEADER]):
            self._allow(self._after_import)
            self._after_import = 0.0
        if self._child and time.monotonic() >= self._deadline[0]:
            self._timed_out = True
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._child, signal.SIGKILL)

    def _append(self, message: Mapping[str, Any]) -> bool:
        line = json.dumps(message).encode() + b"\n"
        if self._memory.tell() + len(line) > _CAPACITY - 256:
            self._append_line(json.dumps({"end": TOO_MUCH}).encode() + b"\n")
            return False
        self._append_line(line)
        return True

    def _append_line(self, line: bytes) -> None:
        self._memory.write(line)
        self._memory[:_HEADER] = self._memory.tell().to_bytes(_HEADER, "little")

    def _be_child(self, requests: int) -> None:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            self._in_child()
            adopt_orphans()
            self._memory.seek(_HEADER)
            with open(requests, "rb", buffering=0) as pipe:
                line = pipe.read()
            if line and all(self._append(observed) for observed in self._steps(json.loads(line))):
                end_children(set())
                self._append_line(b"{}\n")
        except AdapterFault as fault:
            self._append({"error": str(fault)})
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        finally:
            os._exit(0)

    def _fork(self) -> tuple[int, int]:
        reading, writing = os.pipe()
        child = os.fork()
        if not child:
            os.close(writing)
            self._be_child(reading)
        os.close(reading)
        return child, writing

    def run(self, line: bytes, timeout: float, import_timeout: float = 0) -> dict[str, Any] | bytes:
        """The reply to one ``run`` request. That of a case that has finished is passed on as JSON.

        With ``import_timeout`` the first step is the import, and ``timeout`` is for those after it.
        """
        self._memory[:_HEADER] = bytes(_HEADER)
        self._timed_out = False
        self._allow(import_timeout or timeout)
        self._after_import = import_timeout and timeout
        self._child, requests = self._next or self._fork()
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
        with contextlib.suppress(BrokenPipeError), open(requests, "wb") as pipe:
            pipe.write(line)
        self._next = self._fork()
        _, status = os.waitpid(self._child, 0)
        self._child = 0
        signal.setitimer(signal.ITIMER_REAL, 0)

        written = self._memory[_HEADER : int.from_bytes(self._memory[:_HEADER], "little")]
        if written.endswith(b"\n{}\n"):
            return b'{"steps": [%b]}' % written[:-4].replace(b"\n", b",")
        end_children({*self._spare, self._next[0]})  # only a child that finishes ends its own
        observed = json.loads(b"[" + b",".join(written.splitlines()) + b"]")
        if observed and "error" in observed[-1]:
            return dict(observed[-1])
        if observed and observed[-1].keys() <= {"end"}:
            return {"steps": observed[:-1], **observed[-1]}
        if self._timed_out:
            detail = f"no answer in {self._deadline[1]:g} s"
            return {"steps": observed, "end": {"outcome": "timeout", "detail": detail}}
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        return {"steps": observed, "end": {"outcome": "crash", "detail": describe_exit(code)}}

    def close(self) -> None:
        """End the waiting child."""
        if self._next:
            os.close(self._next[1])
            os.waitpid(self._next[0], 0)
