"""The ways in which a script ends, and the errors that it swallows on the way."""

from __future__ import annotations

import os
import sys
import threading
import time
from types import FrameType
from typing import Any, NoReturn

from ...standin.placeholders import found_in
from ..records import place_of
from . import source, stack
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
        threading.settrace(self._trace_call)
        sys.settrace(self._trace_call)

    def _keep_time(self) -> None:
        _sleep(self._journal.job.timeout)
        threads = sys._current_frames()
        frames = stack.current(threads.pop(threading.main_thread().ident or 0))
        frames += [each for frame in threads.values() for each in stack.current(frame)]
        self._journal.stop("limit", f"it was still running after {self._journal.job.timeout:g} s", frames)

    def _trace_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if stack.owner(frame.f_code.co_filename) != "project":
            return None
        frame.f_trace_lines = False
        return self._trace_error

    def _trace_error(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Note the settings that an ``except Exception`` skips, unless it makes others in their place."""
        if event != "exception" or not issubclass(argument[0], Exception) or argument[0] is StopIteration:
            return self._trace_error
        file = frame.f_code.co_filename
        if caught := source.catcher(file, frame.f_lineno, source.BROAD):
            frames = stack.of_traceback(argument[2])
            route = tuple((each.f_code.co_filename, line) for each, line in frames)
            if route not in self._swallowed and not self._journal.search().add(file, caught[1].body).sites():
                self._swallowed.add(route)
                sites = self._journal.search().add_rest(frames, within=caught[0]).sites()
                self._journal.skipped(sites, f"was skipped when the script caught {describe(argument[1])}")
        return self._trace_error

    def _thread_failed(self, failure: Any) -> None:
        sites = self._journal.search().add_rest(stack.of_traceback(failure.exc_traceback)).sites()
        self._journal.skipped(sites, f"was skipped when its thread raised {describe(failure.exc_value)}")

    def _exited(self, status: object, frames: stack.Stack) -> NoReturn:
        if status is None or status == 0:
            self._journal.stop("finished", "the script exited", frames)
        what = f"status {status}" if isinstance(status, int) else f"the message: {status}"
        self._journal.stop("error", f"the script exited with {what}"[:500], frames)

    def _stop_if_refused(self, error: BaseException) -> None:
        frames, failure = stack.of_traceback(error.__traceback__), self._journal.failure
        place = stack.place(frames)
        if isinstance(error, AttributeError) and "'ParallelMode' has no attribute" in str(error):
            failure = {**self._journal.new_call("ParallelMode", describe(error)), **place}
        if failure and place_of(failure) == place:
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
            sites = self._journal.search().add_rest(stack.of_traceback(each.__traceback__)).sites()
            self._journal.skipped(sites, f"was skipped by {describe(each)}")
        frames = stack.of_traceback(error.__traceback__)
        if isinstance(error, SystemExit):
            self._exited(error.code, frames)
        blame = found_in(describe(error)) or "Placeholder" in describe(error)
        self._journal.stop("error", describe(error) + " (a placeholder caused this)" * bool(blame), frames)

    def finished(self) -> NoReturn:
        threading._shutdown()  # type: ignore[attr-defined]  # waits for the script's threads
        self._journal.stop("finished", "the script ended", [])
