"""The ways in which a script ends, and the errors that it swallows on the way."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from types import FrameType
from typing import Any, NoReturn

from ..records import place_of
from . import excuses, stack
from .journal import Journal, describe

_sleep = time.sleep


class Endings:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._swallowed: set[tuple[tuple[str, int], ...]] = set()

    def install(self) -> None:
        threading.Thread(target=self._keep_time, daemon=True).start()
        os._exit = lambda status: self._exited(status, stack.current())
        threading.excepthook = self._thread_failed
        if sys.platform != "win32":
            signal.signal(signal.SIGXCPU, lambda number, frame: self._out_of_time(frame))

    def _keep_time(self) -> None:
        _sleep(self._journal.job.timeout)
        main = threading.main_thread().ident or 0
        if sys.platform != "win32":  # it is better that the script's own thread stops, and runs no further
            signal.pthread_kill(main, signal.SIGXCPU)
            _sleep(1)
        self._out_of_time(sys._current_frames()[main])

    def _out_of_time(self, main: FrameType | None) -> NoReturn:
        others = [
            frame for ident, frame in sys._current_frames().items() if ident != threading.main_thread().ident
        ]
        frames = [each for frame in (main, *others) for each in stack.current(frame)]
        self._journal.stop("limit", f"it was still running after {self._journal.job.timeout:g} s", frames)

    def caught(self, is_broad: bool) -> None:
        """Note where a caught error came from. A handler that names it expects it in a real job too."""
        _, error, trace = sys.exc_info()
        frames = stack.of_traceback(trace)
        route = tuple((frame.f_code.co_filename, line) for frame, line in frames)
        if not (error and route) or route in self._swallowed:
            return
        self._swallowed.add(route)
        cause = f"was skipped when the script caught {describe(error)}"
        if self._journal.was_refused_at(stack.place(frames)):
            self._journal.note_detour("survived", stack.lines_of(frames), cause)
        elif is_broad or excuses.is_from_placeholder(error):
            self._journal.note_detour("caught", stack.lines_of(frames), cause)

    def _thread_failed(self, failure: Any) -> None:
        frames = stack.of_traceback(failure.exc_traceback)
        if failure.thread and failure.thread.daemon and self._journal.was_refused_at(stack.place(frames)):
            return  # the job does not depend on such a thread, and goes on without it
        cause = f"was skipped when its thread raised {describe(failure.exc_value)}"
        self._journal.note_detour("left", stack.lines_of(frames), cause)

    def _exited(self, status: object, frames: stack.Stack, is_excused: bool = False) -> NoReturn:
        if status is None or status == 0:
            self._journal.stop("finished", "the script exited", frames)
        what = f"status {status}" if isinstance(status, int) else f"the message: {status}"
        self._journal.stop("error", f"the script exited with {what}", frames, is_excused=is_excused)

    def _stop_if_refused(self, error: BaseException) -> None:
        frames, failure = stack.of_traceback(error.__traceback__), self._journal.failure
        place = stack.place(frames)
        if isinstance(error, AttributeError) and "'ParallelMode' has no attribute" in str(error):
            failure = {**self._journal.new_call("ParallelMode", describe(error)), **place}
        if failure and place_of(failure) == place and not self._journal.was_refused_at(place):
            self._journal.add(failure)
        if self._journal.was_refused_at(place):
            self._journal.stop("refused", "MindSpore raises an error here", frames)

    def raised(self, error: BaseException) -> NoReturn:
        """End the run for an error that the script did not catch, or caught only to end on another."""
        chain = [error]
        while (earlier := chain[-1].__cause__ or chain[-1].__context__) and earlier not in chain:
            chain.append(earlier)
        for each in chain:
            self._stop_if_refused(each)
        for each in chain[1:]:
            left = stack.lines_of(stack.of_traceback(each.__traceback__))
            self._journal.note_detour("left", left, f"was skipped by {describe(each)}")
        frames = stack.of_traceback(error.__traceback__)
        is_excused = any(
            excuses.is_from_missing_file(each) or excuses.is_from_placeholder(each) for each in chain
        )
        if isinstance(error, SystemExit):
            self._exited(error.code, frames, is_excused)
        cause = describe(error) + " (a placeholder caused this)" * excuses.is_from_placeholder(error)
        self._journal.stop("error", cause, frames, is_excused=is_excused)

    def finished(self) -> NoReturn:
        threading._shutdown()  # type: ignore[attr-defined]  # waits for the script's threads
        self._journal.stop("finished", "the script ended", [])
