"""Upstream's documented keys, and which of them the cases use."""

from __future__ import annotations

import functools
from collections.abc import Sequence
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


def _is_documented(ranges: Any, profile: str) -> bool:
    each = ranges if isinstance(ranges, list) else [ranges]
    return any(profile in Range(one.get("since"), one.get("before")) for one in each)


def required(profile: str) -> list[str]:
    """The documented keys of a profile. Each needs a case."""
    return [
        f"{function}.{key}".rstrip(".")
        for function, keys in _inventory()["keys"].items()
        for key, ranges in keys.items()
        if _is_documented(ranges, profile)
    ]


def uncovered(profile: str, cases: Sequence[Case]) -> list[str]:
    """The required keys that no case uses. The inventory names a function without its module."""
    used: set[str] = set()
    for case in cases:
        for parts in (name.split(".") for name in mentions.keys(case, profile)):
            used.update(".".join(parts[start:]) for start in range(len(parts)))
    return [name for name in required(profile) if name not in used]
