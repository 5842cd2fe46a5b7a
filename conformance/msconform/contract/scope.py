"""The part of the contract that an implementation claims: ``--only`` and ``--skip``."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import UsageError
from ..text import near_misses
from .cases import Case
from .contents import Suite
from .suite import existence_id

_SELECTS_THE_TARGET = "set_context"


def _called(case: Case, suite: Suite) -> set[str]:
    """The functions that a case is about or must be able to call, apart from selecting its target."""
    steps = [step for step in case.steps if step.call and not step.selects_target]
    names = {step.call.function for step in steps if step.call}
    if case.rule.derived:
        names.update(name for name in suite.topics if f"{case.rule.id}.".startswith(f"{name}."))
        names.update([suite.getters[name] for name in names & suite.getters.keys()] * case.compares)
    return names


@dataclass(frozen=True)
class Scope:
    """Each name is a function or a topic. A setter brings its getter along."""

    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()

    @staticmethod
    def _named(names: Iterable[str], suite: Suite) -> tuple[set[str], set[str]]:
        """The topics and the functions that these names stand for."""
        topics = {case.rule.topic for case in suite.cases}
        every = {case.rule.id for case in suite.cases if case.id == existence_id(case.rule.id)}
        every.update(suite.topics)  # a method has no case for its existence
        functions: set[str] = set()
        for name in set(names) - topics:
            found = {name} & every or {each for each in every if f".{name}." in f".{each}."}
            if not found:
                close = near_misses(name, sorted(topics | every))
                advice = (
                    f"did you mean {close[0]}?" if close else f"the topics are {', '.join(sorted(topics))}"
                )
                where = f"profile {suite.profile} at level {suite.level}"
                raise UsageError(f"{name!r} is no function or topic of {where}; {advice}")
            functions |= found
        functions |= {name for name in suite.topics if name.rpartition(".")[0] in functions}  # its methods
        return topics.intersection(names), functions | {suite.getters.get(name, name) for name in functions}

    def select(self, suite: Suite) -> list[Case]:
        if not (self.only or self.skip):
            return list(suite.cases)
        topics, functions = self._named(self.only, suite)
        skipped_topics, skipped = self._named(self.skip, suite)
        for name in (name for name, topic in suite.topics.items() if topic in skipped_topics):
            skipped.update((name, suite.getters.get(name, name)))
        # set_device shares its getter with set_context, which keeps it.
        kept = {getter for name, getter in suite.getters.items() if name not in skipped}
        skipped -= kept.difference(self.skip)
        allowed = functions | {_SELECTS_THE_TARGET}
        chosen: dict[str, set[str]] = {}
        for case in suite.cases:
            called = _called(case, suite)
            claimed = not self.only or case.rule.topic in topics or (called & functions and called <= allowed)
            if claimed and case.rule.topic not in skipped_topics and not called & skipped:
                chosen[case.id] = called.union(
                    [_SELECTS_THE_TARGET] * any(s.selects_target for s in case.steps)
                )
        needed = set(map(existence_id, set().union(*chosen.values())))
        return [case for case in suite.cases if case.id in chosen or case.id in needed]
