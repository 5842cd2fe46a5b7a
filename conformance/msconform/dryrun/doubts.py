"""Work out which settings of a run rest on a placeholder's guess, and whether the run's error does."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from ..analysis import idioms
from ..analysis.imports import Project
from ..analysis.influence import Influence, Position, is_written_out
from ..analysis.scopes import Scope
from ..analysis.statements import own_nodes
from ..analysis.upcoming_settings import Frame, Site
from ..contract import catalogue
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
            (influence.add_success if guess["is_success"] else influence.add)(number, _stack(guess))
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
            sites = self._lookahead.within(branch, guess["calls_before"] < len(self._trace.calls))
            after = self._after(guess) if sites else set()
            for site in sites:
                if site.function == "init" or any(site.holds(*place) for place in after):
                    found.setdefault(site, guess)
        return found

    def deciding(self, number: int) -> Guess | None:
        """The guess that has led to a call."""
        call = self._trace.calls[number]
        for site, guess in self.sites.items():
            if guess["calls_before"] <= number and site.holds(os.path.realpath(call["path"]), call["line"]):
                return guess
        return None

    def _written(self, call: Call) -> Iterator[tuple[ast.Call, Scope]]:
        """The calls in the source that may be this one."""
        if found := self._influence.place(Position(os.path.realpath(call["path"]), call["line"] or 0)):
            calls = [part for part in own_nodes(found[1].statement) if isinstance(part, ast.Call)]
            named = [each for each in calls if call["function"].endswith(idioms.last_name(each.func) or " ")]
            yield from ((each, found[1].scope) for each in named or calls)

    def _arguments(self, call: Call, given: Given) -> Iterator[ast.expr]:
        """The expressions from which a value may have come."""
        name = given["name"].removeprefix(f"{call['function']}.").partition(".")[0]
        for syntax, scope in self._written(call):
            own = [each.value for each in syntax.keywords if each.arg == name]
            others = [*syntax.args, *(each.value for each in syntax.keywords if not each.arg)]
            yield from (each for each in own or [*others, syntax.func] if not is_written_out(each, scope))

    def _first_guess(self, number: int, arguments: Iterable[ast.expr], keys: Iterable[str]) -> Guess | None:
        """Of those before a call that one of its arguments depends on, or an entry of a dict among them."""
        if not any(guess["calls_before"] <= number for guess in self._open_guesses):
            return None
        found = list(map(self._influence.in_value, arguments))
        found += map(self._influence.words.get, keys if found else ())
        guesses = (self._open_guesses[each] for each in found if each is not None)
        return next((each for each in guesses if each["calls_before"] <= number), None)

    def giving(self, number: int, given: Given) -> Guess | None:
        """The guess that a value of a call depends on."""
        arguments = self._arguments(self._trace.calls[number], given)
        return self._first_guess(number, arguments, given["name"].split(".")[1:])

    def withholding(self, number: int) -> Guess | None:
        """The guess that may have kept a key out of a call, as in ``set_context(**options)``."""
        if not self._open_guesses:
            return None
        call = self._trace.calls[number]
        given = {each["name"] for each in call["given"]}
        dicts = {name.rpartition(".")[0] for name in given}  # the arguments that were given entry by entry
        for syntax, scope in self._written(call):
            whole = {call["function"]: [each.value for each in syntax.args if isinstance(each, ast.Starred)]}
            for each in syntax.keywords:
                name = call["function"] + (f".{each.arg}" if each.arg else "")
                whole.setdefault(name, []).extend([each.value] * (not each.arg or name in dicts))
            for name, values in whole.items():
                if values := [each for each in values if not is_written_out(each, scope)]:
                    absent = (key for key in catalogue.every_key() if key.startswith(f"{name}."))
                    words = [key.rpartition(".")[2] for key in absent if key not in given]
                    words += (f"{idioms.last_name(each)}[]" for each in values)
                    if guess := self._first_guess(number, [syntax], words):
                        return guess
        return None

    def may_end_later(self) -> bool:
        """Whether the script has noted a refusal that it caught, and may give up for that after the stop."""
        influence, ending = self._influence_of([]), self._trace.ending
        for detour in (each for each in ending["detours"] if each["kind"] == "survived"):
            influence.add_success(0, [Position(*detour["frames"][-1])])
        return ending["stop"]["reason"] != "finished" and influence.ends_the_script()

    def explain_the_error(self) -> bool:
        """Whether a guess, or a file that was not found, has led to the statement that failed."""
        influence = self._influence_of([])
        places = (influence.place(Position(*frame)) for frame in self._trace.ending["frames"])
        if not (failed := next(filter(None, places), None)):
            return False
        answers = [each for each in self._trace.ending["guesses"] if not each["is_success"]]
        for number, guess in enumerate(reversed(answers)):  # it is mostly the last one
            influence.add(number, _stack(guess))
            if influence.on_statement(failed[1]):
                return True
        return False
