"""The part of the contract that an implementation claims: ``--only`` and ``--skip``."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import Callable, NamedTuple

from ..errors import UsageError
from ..text import near_misses
from .cases import Case
from .contents import Suite
from .suite import existence_id

_SELECTS_THE_TARGET = "set_context"
_TARGET_KEY = "set_context.device_target"


def _called(case: Case, suite: Suite) -> set[str]:
    """The functions that a case is about or must be able to call, apart from selecting its target."""
    steps = [step for step in case.steps if step.call and not step.selects_target]
    names = {step.call.function for step in steps if step.call}
    if case.rule.derived:
        names.update(suite.topics.keys() & accumulate(case.rule.id.split("."), "{}.{}".format))
        names.update([suite.getters[name] for name in names & suite.getters.keys()] * case.compares)
    return names


class _Named(NamedTuple):
    topics: set[str]
    functions: set[str]  # with their getters and methods
    keys: set[str]  # with those nested in them


def _named(names: Iterable[str], suite: Suite) -> _Named:
    """A name that fits several keys, as "mode" does, stands for the outermost."""
    topics = {case.rule.topic for case in suite.cases}
    functions = {
        *suite.topics,
        *(case.rule.id for case in suite.cases if case.id == existence_id(case.rule.id)),
    }
    keys = {case.rule.id for case in suite.cases if case.rule.derived} - functions
    found = _Named(topics.intersection(names), set(), set())
    for name in set(names) - topics:
        own = {name} & functions or {each for each in functions if f".{name}." in f".{each}."}
        ending = [each for each in keys if f".{each}".endswith(f".{name}")] if not own else []
        if not (own or ending):
            close = near_misses(
                name, sorted({*topics, *functions, *keys, *(each.rpartition(".")[2] for each in keys)})
            )
            advice = f"did you mean {close[0]}?" if close else f"the topics are {', '.join(sorted(topics))}"
            where = f"profile {suite.profile} at level {suite.level}"
            raise UsageError(f"{name!r} is no function, key or topic of {where}; {advice}")
        found.functions.update(own, (each for each in suite.topics if each.rpartition(".")[0] in own))
        depth = min((each.count(".") for each in ending), default=0)
        outermost = tuple(f"{each}." for each in ending if each.count(".") == depth)
        found.keys.update(each for each in keys if f"{each}.".startswith(outermost))
    found.functions.update([suite.getters[name] for name in found.functions & suite.getters.keys()])
    return found


def _concerns(case: Case, keys: set[str], suite: Suite) -> bool:
    """Whether a case is derived from one of these keys, or is a rule's and passes or reads one."""
    if not keys or case.rule.derived:
        return case.rule.id in keys
    return _uses(case, keys, suite)


def _uses(case: Case, keys: set[str], suite: Suite) -> bool:
    from . import mentions  # it loads the schemas, which most runs do without

    return case.rule.id in keys or not keys.isdisjoint(mentions.keys_used(case, suite.profile))


@dataclass(frozen=True)
class Scope:
    """Each name is a function, a key or a topic. A setter brings its getter along, and a key its rules."""

    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()

    def claims(self, suite: Suite) -> Callable[[str], bool]:
        """A test of whether lacking a function or key is a failure.

        A key's rules may use other keys too, which whoever claims only that key need not have.
        """
        only = _named(self.only, suite) if self.only else None
        if not (only and only.keys):
            return lambda name: True
        parts = [
            *only.functions,
            *only.keys,
            *(name for name, topic in suite.topics.items() if topic in only.topics),
        ]
        getters = {
            getter
            for name, getter in suite.getters.items()
            for key in only.keys
            if key.startswith(f"{name}.")
        }
        parts += [*getters, _TARGET_KEY]
        return lambda name: any(f"{name}.".startswith(f"{it}.") or it.startswith(f"{name}.") for it in parts)

    def select(self, suite: Suite) -> list[Case]:
        if not (self.only or self.skip):
            return list(suite.cases)
        only, skip = _named(self.only, suite), _named(self.skip, suite)
        skipped = {*skip.functions, *(f"context.{name}" for name in skip.functions)}
        for name in (name for name, topic in suite.topics.items() if topic in skip.topics):
            skipped.update((name, suite.getters.get(name, name)))
        # set_device shares its getter with set_context, which keeps it.
        kept = {getter for name, getter in suite.getters.items() if name not in skipped}
        skipped -= kept.difference(self.skip)
        allowed = only.functions | {_SELECTS_THE_TARGET}
        chosen: dict[str, set[str]] = {}
        for case in suite.cases:
            called = _called(case, suite)
            claimed = (
                not self.only
                or case.rule.topic in only.topics
                or (called & only.functions and called <= allowed)
                or _concerns(case, only.keys, suite)
            )
            left_out = case.rule.topic in skip.topics or called & skipped
            if claimed and not (left_out or (skip.keys and _uses(case, skip.keys, suite))):
                chosen[case.id] = called.union(
                    [_SELECTS_THE_TARGET] * any(s.selects_target for s in case.steps)
                )
        needed = set(map(existence_id, filter(self.claims(suite), set().union(*chosen.values()))))
        return [case for case in suite.cases if case.id in chosen or case.id in needed]
