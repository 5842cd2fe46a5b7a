"""Derive cases from the API schemas, in the format of a rule file. Each module derives one kind."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator

from ..cases import Rule
from ..keys import Key
from ..steps import Data
from . import (
    caller,
    devices,
    exceptions,
    isolation,
    ordering,
    ordinary,
    relations,
    repeats,
    second_calls,
    signatures,
    storage,
    values,
)
from .background import State
from .steps import Derived, rule_for
from .variants import variants

__all__ = ["derive", "reset_trial", "rule_for", "variants"]

_state = functools.lru_cache(maxsize=1)(State)


def _of_a_key(key: Key, state: State) -> Derived:
    yield from values.cases(key)
    yield from repeats.cases(key)
    yield from ordinary.values_in_turn(key)
    yield from ordinary.texts(key)
    yield from storage.is_stored(key, state)
    yield from storage.reads_back(key)
    yield from storage.threads(key, state)
    yield from storage.copies(key, state)
    yield from isolation.others_stay(key, state)
    yield from isolation.value_survives(key, state)
    yield from isolation.survives_every_setting(key, state)
    yield from ordering.before_the_target(key, state)
    yield from caller.subclasses(key)
    yield from second_calls.of_a_key(key, state)
    yield from caller.leaves_alone(key, state)


def _of_a_function(function: Key, state: State) -> Derived:
    yield from signatures.positional(function)
    yield from storage.several_keys(function, state)
    yield from isolation.others_stay(function, state)
    yield from isolation.reset(function, state)
    yield from isolation.reads_change_nothing(function, state)
    yield from second_calls.of_a_function(function, state)
    yield from ordering.results_stay(function, state)
    yield from caller.leaves_alone(function, state)


def derive(profile: str) -> Iterator[tuple[Rule, str, Data]]:
    """Every derived case of a profile, at level exact, as its rule, name and data."""
    state = _state(profile)
    for key in state.keys.values():
        rule, found = rule_for(key), _of_a_key(key, state) if key.path else _of_a_function(key, state)
        unknown = list(signatures.unknown_keys(key))
        found = itertools.chain(found, ((name, data) for owner, name, data in unknown if owner == rule))
        for name, data in devices.as_documented(key, found):
            yield from [] if exceptions.has(f"{rule.id}/{name}", profile) else [(rule, name, data)]
        yield from (each for each in unknown if each[0] != rule)
    yield from signatures.absent_functions(profile)
    yield from ((rule_for(key), name, data) for key, name, data in relations.cases(profile))


def reset_trial(profile: str) -> Data:
    """A case that changes every setting, with which the engine tests an adapter's reset()."""
    return isolation.reset_trial(_state(profile))
