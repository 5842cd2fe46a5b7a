"""A suite's cases, with the indexes that the engine looks things up in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from . import calls
from .cases import Case
from .steps import Step


@dataclass(frozen=True)
class Suite:
    profile: str
    level: str
    cases: Sequence[Case]  # in the order in which they run: existence, written, derived
    vocabulary: frozenset[str]  # the names that a warning is searched for; its wording is never judged
    acceptance: Mapping[str, Sequence[Case]]  # by key: the cases that give it a valid value
    keys_passed: Mapping[str, tuple[str, ...]]  # by case id: the keys that it passes, outer ones first
    reads: Mapping[str, tuple[str, ...]]  # by `read_signature`: the key that is read, and those around it
    topics: Mapping[str, str]  # by function
    getters: Mapping[str, str]  # by function: the one that reads what it sets
    reset_trial: Case  # shows whether an adapter's reset() undoes a change to every key; it is not judged

    def key_read_by(self, step: Step) -> tuple[str, ...]:
        call = step.call or (step.group[0] if step.group else None)
        return self.reads.get(read_signature(call.text), ()) if call else ()


def read_signature(text: str) -> str:
    """The same for a read by position and by keyword."""
    call = calls.parse(text)
    return repr((call.function, [*(call.args or ()), *call.kwargs.values()], call.message.get("then")))
