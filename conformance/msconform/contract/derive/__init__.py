"""Derive cases from the API schemas, in the format of a rule file. Each module derives one kind."""

from __future__ import annotations

from collections.abc import Iterator

from ..cases import Rule
from ..steps import Data
from . import caller, isolation, ordinary, repeats, sequels, signatures, storage, values
from .background import State
from .steps import rule_for

__all__ = ["derive", "rule_for"]

_OF_A_KEY = (
    ordinary.values_in_turn,
    ordinary.texts,
    storage.is_stored,
    storage.threads,
    storage.copies,
    isolation.others_stay,
    isolation.value_survives,
    isolation.survives_every_setting,
    sequels.before_the_target,
    caller.subclasses,
    caller.leaves_alone,
)
_OF_A_FUNCTION = (
    storage.several_keys,
    isolation.others_stay,
    isolation.reset,
    isolation.reads_change_nothing,
    sequels.results_stay,
    caller.leaves_alone,
)


def derive(profile: str) -> Iterator[tuple[Rule, str, Data]]:
    """Every derived case of a profile, at level exact, as its rule, name and data."""
    state = State(profile)
    for key in state.keys.values():
        rule = rule_for(key)
        found = [*values.cases(key), *repeats.cases(key)] if key.path else list(signatures.positional(key))
        for kind in _OF_A_KEY if key.path else _OF_A_FUNCTION:
            found += kind(key, state)
        yield from ((rule, name, data) for name, data in found)
        yield from signatures.unknown_keys(key)
    yield from signatures.absent_functions(profile)
