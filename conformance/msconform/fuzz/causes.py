"""What sets off a difference. Once that is known, it is taken out of later sequences.

So each cause is reported once, and does not hide the differences that come after it in a sequence.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Union

from .compare import Difference
from .sequence import Action, KeyPath, Sequence


@dataclass(frozen=True)
class Keys:
    """Keys that are passed in one sequence."""

    paths: tuple[KeyPath, ...]

    def __str__(self) -> str:
        return " with ".join(".".join(map(str, path)) for path in self.paths)

    def removed_from(self, sequence: Sequence) -> Sequence:
        if not {path for action in sequence.actions for path in action.settings()}.issuperset(self.paths):
            return sequence
        last = self.paths[-1]
        actions = (each.without(last) if last in each.settings() else each for each in sequence.actions)
        return replace(sequence, actions=tuple(actions))


@dataclass(frozen=True)
class FixedCall:
    """A read, a reset, or a function whatever its arguments."""

    text: str

    def __str__(self) -> str:
        return self.text

    def removed_from(self, sequence: Sequence) -> Sequence:
        actions = (each for each in sequence.actions if self.text not in (each.text, each.function))
        return replace(sequence, actions=tuple(actions))


@dataclass(frozen=True)
class Variable:
    name: str

    def __str__(self) -> str:
        return self.name

    def removed_from(self, sequence: Sequence) -> Sequence:
        return sequence.without_variable(self.name)


@dataclass(frozen=True)
class Manner:
    """Using a function with threads or subclasses, or watching what it does to the process."""

    option: str
    function: str

    def __str__(self) -> str:
        return self.function

    def removed_from(self, sequence: Sequence) -> Sequence:
        if not any(each.function == self.function for each in sequence.actions):
            return sequence
        if self.option == "process":
            return replace(sequence, watch=tuple(each for each in sequence.watch if each != "process"))
        actions = (
            replace(each, thread=False) if self.option == "thread" else replace(each, subclasses=False)
            for each in sequence.actions
        )
        return replace(sequence, actions=tuple(actions))


Cause = Union[Keys, FixedCall, Variable, Manner]


def _innermost(action: Action) -> list[KeyPath]:
    return [path for path, value in action.settings().items() if not (isinstance(value, dict) and value)]


def cause_of(difference: Difference) -> Cause:
    """The difference must have been shrunk, so that all that is left of its sequence matters."""
    sequence, actions = difference.sequence, difference.sequence.actions
    if not actions:  # the sides differ on selecting the target
        return FixedCall(f"select {sequence.target}")
    setters = [action for action in actions if action.arguments]
    if "process" in difference.aspects:
        return Manner("process", actions[-1].function)
    if "arguments" in difference.aspects:
        return Keys(tuple(path for action in setters for path in action.settings() if len(path) == 2))
    for action in actions:
        if action.thread or action.subclasses:
            return Manner("thread" if action.thread else "subclasses", (setters or actions)[0].function)
    if variables := [*sequence.env, *(name for action in actions for name in action.setenv)]:
        return Variable(variables[-1])
    earlier = [action.text for action in actions[:-1] if action.text]
    if earlier or not setters or "missing" in difference.outcomes:
        return FixedCall(earlier[-1] if earlier else actions[-1].text or actions[-1].function)
    return Keys(tuple(dict.fromkeys(path for action in setters for path in _innermost(action))))


def symptom_of(difference: Difference) -> tuple[object, ...] | None:
    """What a shrunk difference looks like, whichever keys and values it has.

    One mistake in the code that all keys share shows alike for each. None for a value that one call refuses,
    accepts or stores wrongly, since that is likely to be the key's own.
    """
    actions = difference.sequence.actions
    calls = sum(bool(action.arguments) for action in actions)
    sides = [re.sub(r"returns [^;]*", "returns", side) for side in (difference.tested, difference.against)]
    if calls < 2 and "outcome" in difference.aspects and not all(side.startswith("raises") for side in sides):
        return None
    if not difference.aspects <= {"outcome", "warnings", "notices"}:
        return None
    if "outcome" not in difference.aspects:
        return difference.aspects, calls > 1, actions[-1].function
    return *sides, *dict.fromkeys((action.function, bool(action.arguments)) for action in actions)
