"""Which differences a known deviation accounts for. docs/fuzzing.md states the rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..contract.cases import Case
from ..engine import Run, wording
from ..engine.judge import judge
from ..engine.known import Known
from ..engine.records import Aspect
from .compare import Difference
from .sequence import Action, KeyPath, Sequence

_WARNINGS = frozenset({"warnings", "notices"})
_NOTHING = Action("set_context")  # keeps the place of a call that was taken out


def _variables(env: Any, changes: Iterable[Any]) -> set[str]:
    return {name for each in (env, *changes) for name, text in each.items() if text is not None}


def _without_key(action: Action, path: KeyPath) -> Action:
    rest = action.without(path)
    return rest if rest.arguments else replace(_NOTHING, setenv=action.setenv)


@dataclass(frozen=True)
class Deviation:
    """What a known case does up to the step at which it first deviates."""

    id: str
    settings: dict[KeyPath, Any]  # the last value of each innermost key
    variables: list[str]
    call: Action  # that step
    aspects: frozenset[Aspect]

    @classmethod
    def of(cls, case: Case, step: int, aspects: Iterable[Aspect], profile: str) -> Deviation:
        """``step`` is the number of the first step that deviates."""
        steps = [each for each in case.steps[: step + 1] if each.call]
        if len(steps) > 1 and steps[0].expected.warns is None:  # it only selects the target
            del steps[0]
        actions = [Action.of(step, case, profile) for step in steps]
        settings = {path: value for action in actions for path, value in action.settings().items()}
        return cls(
            case.id,
            {path: value for path, value in settings.items() if not (isinstance(value, dict) and value)},
            sorted(_variables(case.env, (step.message.get("setenv", {}) for step in steps))),
            actions[-1],
            frozenset(aspects),
        )

    def _is_the_call(self, action: Action) -> bool:
        """A case that only looks a function up stands for every call of it."""
        return (self.call.text or self.call.function) in (action.text, action.function)

    def _could_cause(self, difference: Difference) -> bool:
        actions = difference.sequence.actions
        return (
            {path for action in actions for path in action.settings()}.issuperset(self.settings)
            and _variables(difference.sequence.env, (a.setenv for a in actions)).issuperset(self.variables)
            and any(map(self._is_the_call, actions))
            and (not self.aspects <= _WARNINGS or difference.aspects <= self.aspects)
        )

    def _passes(self, action: Action, path: KeyPath) -> bool:
        """A notice is about a key, whatever its value."""
        passed = action.settings()
        return path in passed and (passed[path] == self.settings[path] or self.aspects == {"notices"})

    def removals(self, sequence: Sequence, difference: Difference) -> Iterator[Sequence]:
        """The sequence without one thing that it shares with the case, for each that could be the cause."""
        if not self._could_cause(difference):
            return
        *_, differing = leading = difference.sequence.actions
        if self._is_the_call(differing):
            yield from (sequence.without_variable(name) for name in self.variables)
        for path in reversed(self.settings):
            if any(self._passes(action, path) for action in leading):
                rest = (_without_key(a, path) if self._passes(a, path) else a for a in sequence.actions)
                yield replace(sequence, actions=tuple(rest))
        if self._is_the_call(differing) and not (self.settings or self.variables):
            rest = (_NOTHING if self._is_the_call(action) else action for action in sequence.actions)
            yield replace(sequence, actions=tuple(rest))


def _reproduced(case: Case, instead: list[str], run: Run) -> Deviation | None:
    """How a case deviates on one side, if that is what its entry says."""
    if run.capabilities.obstacle(case):
        return None
    reply = run.observe(case)
    if "end" in reply:
        listed = instead[0].startswith(reply["end"]["outcome"])
        return Deviation.of(case, len(reply["steps"]), ["outcome"], run.profile) if listed else None
    found = judge(case, reply["steps"], "exact").mismatches
    found = [each for each in found if wording.instead(case, each) in instead]
    return Deviation.of(case, found[0].step, (each.aspect for each in found), run.profile) if found else None


def deviations(known: Known, tested: Run, against: Run) -> list[Deviation]:
    """The entries that either side reproduces. One about the import can cause no difference in a sequence."""
    found = (
        _reproduced(case, known.entries[case.id]["instead"], tested)
        or _reproduced(case, known.entries[case.id]["instead"], against)
        for case in tested.cases
        if case.id in known.entries and not case.watches_import and all(step.call for step in case.steps)
    )
    return list(filter(None, found))
