"""Derive from a key only once for all the releases that define it alike."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Callable, TypeVar

from ..keys import Key
from ..scaffold import Scaffold

T = TypeVar("T")

_KEYS_BELOW = ("properties", "x-absent", "x-file")


@functools.cache
def _surroundings(key: Key) -> str:
    """What the keys below this one inherit from it, and what a call that passes one of them must fit."""
    own = [{k: v for k, v in each.items() if k not in _KEYS_BELOW} for each in (key.schema, key.content)]
    if key.parent is None:
        return repr((key.name, own))
    companions = [key.parent.content["properties"].get(name) for name in Scaffold(key).companions]
    return repr((key.name, key.names_file, own, companions)) + _surroundings(key.parent)


@functools.cache
def _definition(key: Key) -> str:
    return repr(key.schema) + _surroundings(key)


def once_per_definition(derive: Callable[[Key], Iterable[T]]) -> Callable[[Key], tuple[T, ...]]:
    """For a function that looks at a key, at those above and below it, and at no other but its companions."""
    results: dict[str, tuple[T, ...]] = {}

    @functools.wraps(derive)
    def reusing(key: Key) -> tuple[T, ...]:
        definition = _definition(key)
        if definition not in results:
            results[definition] = tuple(derive(key))
        return results[definition]

    return reusing
