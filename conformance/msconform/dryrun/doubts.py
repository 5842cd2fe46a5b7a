"""Work out which settings of a run rest on a placeholder's guess, and whether the run's error does."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from functools import cached_property

from ..analysis import idioms
from ..analysis.imports import Project
from ..analysis.influence import Influence, Position, is_written_out
from ..analysis.statements import expressions
from ..analysis.upcoming_settings import Frame, Site
from .records import Call, Given, Guess, Trace
from .unreached import Lookahead


def _stack(guess: Guess) -> list[Position]:
    return [Position(*each) for each in guess["stack"]]


class Doubts:
    def __init__(self, trace: Trace, project: Project, lookahead: Lookahead) -> None:
        self._trace, self._project, self._lookahead = trace, project, lookahead
        self._guesses = [each for each in trace.ending["guesses"] if each["source"]]

    def _influence_of(self, guesses: list[Guess]) -> Influence:
        influence = Influence(self._project, self._trace.ending["loaded"])
        for number, guess in enumerate(guesses):
            influence.add(number, _stack(guess))
        return influence

    @cached_property
    def _open_guesses(self) -> list[Guess]:
        """All up to the last one after which a setting was made, or still could have been."""
        guesses = list(self._guesses)
        while guesses and not self._after(guesses[-1]):
            guesses.pop()
        return guesses

    @cached_property
    def _influence(self) -> Influence:
        return self._influence_of(self._open_guesses)

    def _after(self, guess: Guess) -> set[tuple[str, int | None]]:
        """The lines of the settings that may come after a guess."""
        made = (
            (os.path.realpath(call["path"]), call["line"])
            for call in self._trace.calls[guess["calls_before"] :]
        )
        upcoming = self._lookahead.after(tuple(Frame(file, line) for file, line, _ in guess["stack"]))
        return {*made, *((site.file, site.first) for site in upcoming)}

    @cached_property
    def sites(self) -> dict[Site, Guess]:
        """The calls of setters of which a guess decides whether they are made."""
        found: dict[Site, Guess] = {}
        for branch in self._influence.branches if self._open_guesses else ():
            guess = self._open_guesses[branch.guess]
            for site in self._lookahead.within(branch, guess["calls_before"] < len(self._trace.calls)):
                if site not in found and (
                    site.function == "init"
                    or any(
                        (site.file, line) in self._after(guess) for line in range(site.first, site.last + 1)
                    )
                ):
                    found[site] = guess
        return found

    def deciding(self, number: int) -> Guess | None:
        """The guess that has led to a call."""
        call = self._trace.calls[number]
        for site, guess in self.sites.items():
            if guess["calls_before"] <= number and site.holds(os.path.realpath(call["path"]), call["line"]):
                return guess
        return None

    def _arguments(self, call: Call, given: Given) -> Iterator[ast.expr]:
        """The expressions from which a value may have come."""
        found = self._influence.place(Position(os.path.realpath(call["path"]), call["line"] or 0))
        if not found:
            return
        place, name = found[1], given["name"].removeprefix(f"{call['function']}.").partition(".")[0]
        calls = [
            part
            for each in expressions(place.statement)
            for part in ast.walk(each)
            if isinstance(part, ast.Call)
        ]
        named = [each for each in calls if call["function"].endswith(idioms.last_name(each.func) or " ")]
        for syntax in named or calls:
            own = [each.value for each in syntax.keywords if each.arg == name]
            others = [*syntax.args, *(each.value for each in syntax.keywords if not each.arg)]
            yield from (
                each for each in own or [*others, syntax.func] if not is_written_out(each, place.scope)
            )

    def giving(self, number: int, given: Given) -> Guess | None:
        """The guess that a value of a call depends on."""
        call = self._trace.calls[number]
        if not any(guess["calls_before"] <= number for guess in self._open_guesses):
            return None
        arguments = list(self._arguments(call, given))
        found = [self._influence.in_value(each) for each in arguments]
        if arguments:  # the value may be an entry of a dict that is passed whole
            found += map(self._influence.words.get, given["name"].split(".")[1:])
        guesses = (self._open_guesses[each] for each in found if each is not None)
        return next((each for each in guesses if each["calls_before"] <= number), None)

    def explain_the_error(self) -> bool:
        """Whether a guess, or a file that was not found, has led to the statement that failed."""
        influence = self._influence_of(self._trace.ending["guesses"])
        places = (influence.place(Position(*frame)) for frame in self._trace.ending["frames"])
        return any(influence.on_statement(place) for _, place in list(filter(None, places))[:1])
