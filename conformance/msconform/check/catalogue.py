"""Questions about the API schemas that span profiles."""

from __future__ import annotations

import difflib
import functools
import re
from collections.abc import Iterable

from ..contract import api
from ..contract.keys import Key
from ..contract.releases import PROFILES

_READ = re.compile(r'([\w.]+)\((?:\{key\}|"(\w+)")\)')


def nearest(word: object, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that a word most resembles, in any letter case."""
    folded = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(str(word)[:100].lower(), folded, 1, cutoff)
    return folded[close[0]] if close else None


@functools.cache
def every_key() -> dict[str, Key]:
    """Every function and key, as it is in the last profile that has it."""
    return {name: key for profile in PROFILES for name, key in api.keys(profile).items()}


@functools.cache
def names_below(name: str) -> frozenset[str]:
    """The keys that a function or key takes in any profile."""
    return frozenset(child for key in api.history(name).values() for child in key.children)


@functools.cache
def file_keys() -> list[str]:
    """The keys whose value names a JSON file."""
    return [name for name, key in every_key().items() if key.names_file]


def _reader(key: Key) -> re.Match[str] | None:
    return _READ.fullmatch(key.read_call) if key.read_call else None


@functools.cache
def readable(profile: str) -> dict[str, frozenset[str]]:
    """By getter, the names that the schemas say it reads."""
    found: dict[str, set[str]] = {}
    for key in api.keys(profile).values():
        if read := _reader(key):
            found.setdefault(read[1], set()).add(read[2] or key.path[-1])
    return {getter: frozenset(names) for getter, names in found.items()}


@functools.cache
def getters() -> dict[str, str]:
    """Each function that reads keys by name and has no schema of its own, and the setter of those keys."""
    found: dict[str, str] = {}
    for key in every_key().values():
        read = _READ.fullmatch(key.getter_template or "")
        if read and not key.path and read[1] not in every_key():
            found.setdefault(read[1], key.function)
    return found


@functools.cache
def functions() -> dict[str, list[str]]:
    """The dotted names of the setters and getters, by their last part."""
    found: dict[str, list[str]] = {}
    for name in {**{key.function: None for key in every_key().values()}, **getters()}:
        found.setdefault(name.rpartition(".")[2], []).append(name)
    return found
