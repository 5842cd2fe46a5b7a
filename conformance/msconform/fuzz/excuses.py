"""Which differences a known deviation accounts for. docs/fuzzing.md states the rule."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..contract.cases import Case
from ..engine.known import Known
from .compare import Difference, aspect
from .sequence import Action, Path, Sequence

_NOTHING = Action("set_context")  # keeps the place of a call that was taken out


def _variables(env: Any, changes: Iterable[Any]) -> set[str]:
    return {name for each in (env, *changes) for name, text in each.items() if text is not None}


def _without_variable(sequence: Sequence, name: str) -> Sequence:
    def rest(env: Any) -> dict[str, Any]:
        return {key: text for key, text in env.items() if key != name}

    actions = tuple(replace(action, setenv=rest(action.setenv)) for action in sequence.actions)
    return replace(sequence, actions=actions, env=rest(sequence.env))


def _without_key(action: Action, path: Path) -> Action:
    rest = action.without(path)
    return rest if rest.arguments else replace(_NOTHING, setenv=action.setenv)


@dataclass(frozen=True)
class Deviation:
    """What a known case does up to the step at which it first deviates."""

    id: str
    settings: dict[Path, Any]  # the last value of each innermost key
    variables: list[str]
    call: Action  # that step
    aspects: frozenset[str]

    @classmethod
    def of(cls, case: Case, instead: list[str], profile: str) -> Deviation:
        steps = [step for step in case.steps if step.call]
        if len(steps) > 1 and steps[0].expected.warns is None:  # it only selects the target
            del steps[0]
        lines = {step.text: [line for line in instead if line.startswith(f"{step.text} ")] for step in steps}
        # The last call with that text, since a case often makes one before and after a change.
        deviating = [number for number, step in enumerate(steps) if instead[0] in lines[step.text]]
        steps = steps[: deviating[-1] + 1] if deviating else steps
        actions = [Action.of(step, case, profile) for step in steps]
        settings = {path: value for action in actions for path, value in action.settings().items()}
        aspects = [aspect(line[len(text) + 1 :]) for text, found in lines.items() for line in found]
        return cls(
            case.id,
            {path: value for path, value in settings.items() if not (isinstance(value, dict) and value)},
            sorted(_variables(case.env, (step.message.get("setenv", {}) for step in steps))),
            actions[-1],
            frozenset(aspects or ["behaviour"]),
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
            and ("behaviour" in self.aspects or difference.aspects <= self.aspects)
        )

    def _passes(self, action: Action, path: Path) -> bool:
        """A notice is about a key, whatever its value."""
        passed = action.settings()
        return path in passed and (passed[path] == self.settings[path] or self.aspects == {"notice"})

    def removals(self, sequence: Sequence, difference: Difference) -> Iterator[Sequence]:
        """The sequence without one thing that it shares with the case, for each that could be the cause."""
        if not self._could_cause(difference):
            return
        *_, differing = leading = difference.sequence.actions
        if self._is_the_call(differing):
            yield from (_without_variable(sequence, name) for name in self.variables)
        for path in reversed(self.settings):
            if any(self._passes(action, path) for action in leading):
                rest = (_without_key(a, path) if self._passes(a, path) else a for a in sequence.actions)
                yield replace(sequence, actions=tuple(rest))
        if self._is_the_call(differing) and not (self.settings or self.variables):
            rest = (_NOTHING if self._is_the_call(action) else action for action in sequence.actions)
            yield replace(sequence, actions=tuple(rest))


def deviations(known: Known, cases: Iterable[Case], profile: str) -> list[Deviation]:
    """The entries whose case makes calls. One about the import can cause no difference in a sequence."""
    return [
        Deviation.of(case, known.entries[case.id]["instead"], profile)
        for case in cases
        if case.id in known.entries and not case.watches_import and any(step.call for step in case.steps)
    ]
