"""What a check is given beside its event."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any, Callable, TypeVar

from ..contract import api
from .events import Call, Event
from .judging.arguments import Judged
from .readers.program import Program

T = TypeVar("T")


def _matches(pattern: str, text: str) -> frozenset[str]:
    return frozenset(re.findall(pattern, text))


@dataclass(eq=False)
class Job:
    """One file in one release."""

    program: Program
    profile: str
    device: str | None  # the target where the file names none
    profiles: tuple[str, ...]  # all that are asked for
    show_unchecked: bool = False
    shared: dict[Any, Any] = field(default_factory=dict)  # it lives for the whole run
    ranks: int | None = None  # what --ranks says, unless a launcher of this file says otherwise
    _memos: dict[Any, Any] = field(default_factory=dict)
    _judged: dict[Event, Judged | None] = field(default_factory=dict)

    def memo(self, work: Callable[..., T], *arguments: Any) -> T:
        """Work something out once for this file, where doing it for each event would not be linear."""
        if (work, arguments) not in self._memos:
            self._memos[work, arguments] = work(*arguments)
        found: T = self._memos[work, arguments]
        return found

    def found(self, pattern: str) -> frozenset[str]:
        """What the one group of a pattern matches anywhere in the file."""
        return self.memo(_matches, pattern, self.program.source.text)

    def judged(self, event: Event | None) -> Judged | None:
        """None unless it is a call of a function that has a schema in this release."""
        if not isinstance(event, Call):
            return None
        if event not in self._judged:
            key = api.keys(self.profile).get(event.name)
            self._judged[event] = Judged(event, key, self.profile, self.device) if key else None
        return self._judged[event]
