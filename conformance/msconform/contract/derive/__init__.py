"""Derive cases from the API schemas, in the format of a rule file. Each module derives one kind."""

from __future__ import annotations

from collections.abc import Iterator

from .. import api
from ..cases import Data, Rule
from . import repeats, signatures, values
from .steps import rule_for

__all__ = ["derive", "rule_for"]


def derive(profile: str) -> Iterator[tuple[Rule, str, Data]]:
    """Every derived case of a profile, at level exact, as its rule, name and data."""
    for key in api.keys(profile).values():
        if key.is_left_out:
            continue
        rule = rule_for(key)
        for kind in (values.cases, repeats.cases) if key.path else (signatures.positional,):
            yield from ((rule, name, data) for name, data in kind(key))
        yield from signatures.unknown_keys(key)
    yield from signatures.absent_functions(profile)
