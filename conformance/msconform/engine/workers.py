"""The workers of one run."""

from __future__ import annotations

import contextlib
import queue
import threading
from collections.abc import Collection, Iterator, Mapping

from ..errors import UsageError
from .driver import Driver
from .guardian import Guardian
from .implementation import Implementation
from .records import Ready


class Workers:
    """Lends out up to ``size`` workers. Another is started only while all are in use."""

    def __init__(
        self,
        implementation: Implementation,
        profile: str | None,
        env: Mapping[str, str],
        timeout: float,
        size: int,
    ) -> None:
        self._settings = implementation, profile, env, timeout
        self._guardian = Guardian()
        self._size = size
        self._all: list[Driver] = []
        self._idle: queue.SimpleQueue[Driver] = queue.SimpleQueue()
        self._lent: dict[str, Driver] = {}
        self._spare: dict[frozenset[str], Driver] = {}
        self._lock = threading.Lock()
        self._spare_lock = threading.Lock()
        self.closed = False
        self.ready: Ready = {}

    def _new(self, without: Collection[str] = ()) -> Driver:
        implementation, profile, env, timeout = self._settings
        if self.closed:
            raise UsageError("the run is closed")
        env = {name: value for name, value in env.items() if name not in without}
        self._all.append(Driver(implementation, profile, env, timeout, self._guardian))
        return self._all[-1]

    @contextlib.contextmanager
    def borrow(self, purpose: str = "") -> Iterator[Driver]:
        with self._lock:
            fresh = self._idle.empty() and len(self._all) - len(self._spare) < self._size
            driver = self._new() if fresh else None
        driver = driver or self._idle.get()
        self._lent[purpose] = driver
        try:
            if fresh:
                self.ready = driver.handshake()
            yield driver
        finally:
            self._lent.pop(purpose, None)
            self._idle.put(driver)

    @contextlib.contextmanager
    def borrow_without(self, variables: frozenset[str]) -> Iterator[Driver]:
        """A worker that has not inherited these variables."""
        with self._spare_lock:
            if variables not in self._spare:
                with self._lock:
                    self._spare[variables] = self._new(variables)
            yield self._spare[variables]

    def interrupt(self, purpose: str) -> None:
        """End the processes of the worker that was borrowed for this, if one still is."""
        if driver := self._lent.get(purpose):
            driver.interrupt()

    def stop(self) -> None:
        """End every process, so that the threads that wait for one come back."""
        with self._lock:
            self.closed = True
        for driver in self._all:
            driver.stop()

    def close(self) -> None:
        for driver in self._all:
            driver.close()
        self._guardian.close()
