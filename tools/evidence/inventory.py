"""Upstream's documented keys and variables, and which of them the cases use."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msconform.contract import mentions
from msconform.contract.cases import Case
from msconform.contract.releases import Range
from msconform.files import yamlfile

INVENTORY = Path(__file__).parents[2] / "conformance" / "inventory.yaml"


@functools.cache
def _inventory() -> Any:
    return yamlfile.load(INVENTORY).data


def _range_in(ranges: Any, profile: str) -> dict[str, str] | None:
    each = ranges if isinstance(ranges, list) else [ranges]
    return next((one for one in each if profile in Range(one.get("since"), one.get("before"))), None)


def _entries(profile: str) -> Iterator[tuple[str, dict[str, str] | None]]:
    for function, keys in _inventory()["keys"].items():
        for key, ranges in keys.items():
            yield f"{function}.{key}".rstrip("."), _range_in(ranges, profile)
    for variable, ranges in _inventory()["variables"].items():
        yield variable, _range_in(ranges, profile)


def required(profile: str) -> list[str]:
    """The documented keys and variables of a profile that need a case."""
    return [name for name, entry in _entries(profile) if entry is not None and "left_out" not in entry]


def left_out(profile: str) -> list[str]:
    """The documented variables that act only in logging, device set-up, compilation or execution."""
    return [name for name, entry in _entries(profile) if entry and "left_out" in entry]


def uncovered(profile: str, cases: Sequence[Case]) -> list[str]:
    """The required entries that no case uses. The inventory names a function without its module."""
    used = set()
    for case in cases:
        used |= mentions.variables(case)
        for parts in (name.split(".") for name in mentions.keys(case, profile)):
            used.update(".".join(parts[start:]) for start in range(len(parts)))
    return [name for name in required(profile) if name not in used]
