"""The functions and keys of each release."""

from __future__ import annotations

import functools

from . import dialect, releases
from .keys import Key

SET_CONTEXT = "set_context"
SET_PARALLEL = "set_auto_parallel_context"
WRAPPER = "parallel.auto_parallel.AutoParallel"
#: The top-level sections of a config, and the function that each is passed to.
CONFIG_SECTIONS = {"context": SET_CONTEXT, "parallel": SET_PARALLEL, "parallel_context": SET_PARALLEL}


def _first_alike(profile: str) -> str:
    """The first profile that has the same schemas."""
    return releases.alike(profile, dialect.boundaries())[0]


@functools.cache
def _all_functions(profile: str) -> tuple[dict[str, Key], dict[str, Key]]:
    if (first := _first_alike(profile)) != profile:
        return _all_functions(first)
    found: tuple[dict[str, Key], dict[str, Key]] = ({}, {})
    for topic, document in dialect.documents().items():
        resolved = dialect.resolve_properties(document, document.get("$defs", {}), profile)
        for keys, schemas in zip(found, resolved):
            keys.update({name: Key(name, (), schema, topic) for name, schema in schemas.items()})
    return found


def functions(profile: str) -> dict[str, Key]:
    """The functions of a profile, by dotted name."""
    return _all_functions(profile)[0]


def absent_functions(profile: str) -> dict[str, Key]:
    """The functions that only other releases have."""
    return _all_functions(profile)[1]


@functools.cache
def keys(profile: str) -> dict[str, Key]:
    """Every function and key of a profile, by a name such as ``set_context.jit_config.jit_level``."""
    if (first := _first_alike(profile)) != profile:
        return keys(first)
    return {key.name: key for function in functions(profile).values() for key in function.walk()}


def history(name: str) -> dict[str, Key]:
    """A function or key in each profile that has it."""
    return {profile: keys(profile)[name] for profile in releases.PROFILES if name in keys(profile)}
