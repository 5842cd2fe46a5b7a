"""Which differences a known deviation accounts for. docs/fuzzing.md states the rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..contract.cases import Case
from ..engine.known import Known
from .compare import Difference, aspect
from .sequence import Action, Path, Sequence


def _leaves(action: Action) -> dict[Path, Any]:
    return {path: v for path, v in action.settings().items() if not (isinstance(v, dict) and v)}


@dataclass(frozen=True)
class Deviation:
    """A known case, up to the last step at which it deviates."""

    id: str
    actions: tuple[Action, ...]
    aspects: frozenset[str]

    @classmethod
    def of(cls, case: Case, instead: list[str], profile: str) -> Deviation:
        steps = [step for step in case.steps if step.call]
        if len(steps) > 1 and steps[0].expected.warns is None:  # it only selects the target
            del steps[0]
        found = [
            (number, aspect(line.removeprefix(f"{step.text} ")))
            for line in instead
            for number, step in enumerate(steps)
            if line.startswith(f"{step.text} ")
        ]
        last = max((number for number, _ in found), default=len(steps) - 1)
        actions = tuple(Action.of(step, case, profile) for step in steps[: last + 1])
        return cls(case.id, actions, frozenset([name for _, name in found] or ["behaviour"]))

    def _could_cause(self, difference: Difference) -> bool:
        passed = {path for action in difference.sequence.actions for path in action.settings()}
        has_keys = all(path in passed for action in self.actions for path in _leaves(action))
        return has_keys and ("behaviour" in self.aspects or difference.aspects <= self.aspects)

    def removals(self, sequence: Sequence, difference: Difference) -> Iterator[Sequence]:
        """The sequence without one of the case's settings, for each that it shares with the case."""
        if not self._could_cause(difference):
            return
        settings = [setting for action in self.actions for setting in _leaves(action).items()]
        for path, value in settings:
            if any(self._passes(action, path, value) for action in difference.sequence.actions):
                actions = (
                    _without(action, path) if self._passes(action, path, value) else action
                    for action in sequence.actions
                )
                yield replace(sequence, actions=tuple(actions))
        if not settings and any(map(self._is_last_call, difference.sequence.actions[-1:])):
            actions = (_NOTHING if self._is_last_call(action) else action for action in sequence.actions)
            yield replace(sequence, actions=tuple(actions))

    def _passes(self, action: Action, path: Path, value: Any) -> bool:
        """A notice is about a key, whatever its value."""
        passed = action.settings()
        return path in passed and (passed[path] == value or self.aspects == {"notice"})

    def _is_last_call(self, action: Action) -> bool:
        """A case that only looks a function up stands for every call of it."""
        return (self.actions[-1].text or self.actions[-1].function) in (action.text, action.function)


_NOTHING = Action("set_context")  # keeps the place of a call that was taken out


def _without(action: Action, path: Path) -> Action:
    rest = action.without(path)
    return rest if rest.arguments else replace(_NOTHING, setenv=action.setenv)


def deviations(known: Known, cases: Iterable[Case], profile: str) -> list[Deviation]:
    """The entries whose case makes calls. One about the import can cause no difference in a sequence."""
    return [
        Deviation.of(case, known.entries[case.id]["instead"], profile)
        for case in cases
        if case.id in known.entries and not case.watches_import
    ]
