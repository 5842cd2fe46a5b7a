"""Follow the paths through a script in any language, and give each event its guards and its history."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Callable

from ...analysis.conditions import Guards, Test
from ..events import NOTHING, UNREACHABLE, Event, History

Block = Callable[[], None]  # it tells the flow what a piece of code does


class Flow:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.history = NOTHING
        self.guards = Guards()
        self._jumps: dict[str, list[History]] = {"break": [], "continue": [], "return": []}

    def emit(self, event: Event) -> None:
        event.guards, event.before, event.index = self.guards, self.history, len(self.events)
        self.events.append(event)
        self.history = self.history.after(event)

    def leave(self, how: str) -> None:
        """End this path with "break", "continue", "return" or "exit"."""
        self._jumps.get(how, []).append(self.history)
        self.history = UNREACHABLE

    @contextmanager
    def landing(self, how: str) -> Iterator[list[History]]:
        """The paths that leave in this way go on after the block."""
        outer, self._jumps[how] = self._jumps[how], []
        yield self._jumps[how]
        self.history = History.join((*self._jumps[how], self.history))
        self._jumps[how] = outer

    @contextmanager
    def guarded(self, guards: Guards) -> Iterator[None]:
        outer, self.guards = self.guards, guards
        yield
        self.guards = outer

    def loop(self, body: Block, rounds: int | None, orelse: Block = lambda: None) -> None:
        """Two rounds show all that a repeat can do. `rounds` is their number, if it is known."""
        start, returns = self.history, len(self._jumps["return"])
        with self.landing("break") as breaks:
            ends = [] if rounds else [start]
            with self.guarded(self.guards._replace(in_loop=True)), self.landing("continue"):
                body()
            if self.history not in (start, UNREACHABLE) and rounds not in (0, 1) and not self.guards.repeat:
                certain = rounds and not breaks and returns == len(self._jumps["return"])
                again = self.guards._replace(in_loop=True, repeat="certain" if certain else "possible")
                ends += [] if rounds else [self.history]
                with self.guarded(again), self.landing("continue"):
                    body()
            self.history = History.join((*ends, self.history))
            orelse()

    def attempt(self, body: Block, catches: frozenset[str], orelse: Block, handlers: Sequence[Block]) -> None:
        start = self.history
        with self.guarded(self.guards._replace(catches=self.guards.catches | catches)):
            body()
        # A handler is there for the case that the body failed, so nothing in the body counts as done.
        lasts = History.join((start, self.history)).lasts
        failed = History(start.firsts, lasts) if start.reachable and self.history is not start else start
        orelse()
        ends = [self.history]
        for handler in handlers:
            self.history = failed
            handler()
            ends.append(self.history)
        self.history = History.join(ends)


class Fork:
    """Alternatives. Whatever runs between the last arm and `join` is the arm for all other cases."""

    def __init__(self, flow: Flow) -> None:
        self.flow = flow
        self.guards = flow.guards
        self.ends: list[tuple[History, Guards]] = []

    @contextmanager
    def arm(
        self, describe: Callable[[], Test], holds: bool = True, taken: bool | None = None
    ) -> Iterator[None]:
        """`taken` says whether this arm is taken, if that is known."""
        flow = self.flow
        history, guards = flow.history, flow.guards
        flow.history = UNREACHABLE if taken is False else history
        flow.guards = guards.under(describe, holds)
        yield
        self.ends.append((flow.history, flow.guards))
        flow.history, flow.guards = UNREACHABLE if taken else history, guards.under(describe, not holds)

    def join(self) -> None:
        live = [end for end in (*self.ends, (self.flow.history, self.flow.guards)) if end[0].reachable]
        self.flow.history = History.join(history for history, _ in live)
        self.flow.guards = live[0][1] if len(live) == 1 else self.guards  # as after an early return
