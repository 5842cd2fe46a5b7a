"""Decide whether cases may share a process. They do only while the adapter's ``reset()`` gives no doubt."""

from __future__ import annotations

import threading

from ..contract.cases import Case


class Sharing:
    """Safe for several threads at once. ``notices`` is told why sharing has stopped."""

    def __init__(self, is_on: bool, notices: list[str]) -> None:
        self.is_on = is_on
        self._notices = notices
        self._passed: list[Case] = []
        self._lock = threading.Lock()

    def accept_pass(self, case: Case) -> bool:
        """Whether a pass in the shared process counts. If so, it is remembered."""
        with self._lock:
            if self.is_on:
                self._passed.append(case)
            return self.is_on

    def stop(self, cause: str) -> None:
        with self._lock:
            if self.is_on:
                self._notices.append(f"the adapter's reset() cannot be relied on, and was not used: {cause}")
            self.is_on = False

    def take_doubtful(self) -> list[Case]:
        """Once sharing has stopped: the cases that had passed in a shared process. Each is given out once."""
        with self._lock:
            if self.is_on:
                return []
            doubtful, self._passed = self._passed, []
            return doubtful
