"""Weigh the ways to an event: does an earlier one make it fail on all of them, on some, or on none?"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Optional

from ...files.source import Span
from ..events import Event
from ..findings import ERROR, NOTE, Finding

#: An earlier event, or None for a way without one, and whether the later one then fails. None: it may.
Verdict = tuple[Optional[Event], Optional[bool]]


class Blame(NamedTuple):
    event: Event
    earlier: Event
    doubt: str  # why the failure is not certain, if it is not

    @property
    def _places(self) -> tuple[Span, ...]:
        """Where the two paths part, if the events are one piece of code that runs twice."""
        if self.earlier.span != self.event.span:
            return (self.earlier.span,)
        pairs = zip(self.earlier.guards.callers, self.event.guards.callers)
        return next((pair for pair in pairs if pair[0] != pair[1]), ())

    @property
    def where(self) -> str:
        """Such as ``on line 3``."""
        places = [span.seen_from(self.event.span) for span in self._places]
        if len(places) == 2:
            return f"through the call on {places[0]}, before that on {places[1]}"
        return f"on {places[0]}" if places else "in the loop's first round"

    def finding(self, span: Span, cause: str, advice: str) -> Finding:
        if self.doubt:
            return Finding(span, NOTE, f"{cause} ({self.doubt})", advice, related=self._places)
        return Finding(span, ERROR, cause, advice, related=self._places)


def _is_alternative(earlier: Event, event: Event) -> bool:
    """Whether the author's own conditions seem to keep the two apart, as in a function that runs once."""
    return earlier.span == event.span or earlier.guards.may_exclude(event.guards)


def blame(event: Event, verdicts: Iterable[Verdict], exception: str) -> Blame | None:
    """None if it cannot fail, or if the script catches the exception."""
    ways = list(verdicts)
    suspects = [(earlier, fails) for earlier, fails in ways if earlier and fails is not False]
    on_every_way = len(suspects) == len(ways)
    if len(ways) > 1 and not all(fails for _, fails in ways):
        mended = [
            way.index for way, fails in ways if way and fails is False and event.guards.repeats(way.guards)
        ]
        suspects = [
            (earlier, fails)
            for earlier, fails in suspects
            if earlier.index > max(mended, default=-1)
            and (on_every_way or not _is_alternative(earlier, event))
        ]
    if not suspects or event.guards.caught(exception):
        return None
    earlier, fails = max(suspects, key=lambda suspect: bool(suspect[1]))
    if fails and not on_every_way:
        doubt = "an error only on a path that takes both"
    elif not all(verdict for _, verdict in ways):
        doubt = "whether that fails depends on a value that is not known here"
    elif event.guards.repeat == "possible":
        doubt = "an error if the loop runs twice"
    else:
        doubt = "no error here: under a version test" * event.guards.version_test
    return Blame(event, earlier, doubt)


def both(left: bool | None, right: bool | None) -> bool | None:
    """Whether both hold, where None stands for not known."""
    return False if False in (left, right) else left and right
