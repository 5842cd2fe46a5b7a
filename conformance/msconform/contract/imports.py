"""The modules and names of all MindSpore that some releases have and others lack.

``python -m tools.imports`` makes the table. A name that is not in it is in every release, or in none.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from .releases import PROFILES, position, span, version_of

FILE = Path(__file__).with_suffix(".json")
#: The table has one of these for each release. A public name is in the ``__all__`` of a public package.
PUBLIC, HAS, LACKS, UNKNOWN = "P", "+", "-", "?"


class Name(NamedTuple):
    module: str
    name: str
    marks: str
    successor: str | None = None

    def __str__(self) -> str:
        return f"{self.module}.{self.name}"

    def mark(self, profile: str) -> str:
        """A release that is newer than the table is not known."""
        return self.marks.ljust(len(PROFILES), UNKNOWN)[position(profile)]

    def profiles(self, *marks: str) -> list[str]:
        return [profile for profile, mark in zip(PROFILES, self.marks) if mark in marks]

    def history(self, profile: str) -> str:
        """For a release that lacks it: when it went or came."""
        here, having = position(profile), list(map(position, self.profiles(PUBLIC, HAS)))
        if earlier := [each for each in having if each < here]:
            last = earlier[-1]
            is_exact = self.marks[last + 1] == LACKS
            when = (
                f"in {version_of(PROFILES[last + 1])}" if is_exact else f"after {version_of(PROFILES[last])}"
            )
            return f"it was removed {when}" + (f"; use {self.successor}" if self.successor else "")
        return f"it exists in {span(self.profiles(PUBLIC, HAS))}"


@functools.cache
def _table() -> dict[str, dict[str, Any]]:
    return dict(json.loads(FILE.read_bytes())["modules"])


@functools.cache
def names_of(module: str) -> dict[str, Name]:
    entry = _table().get(module, {})
    return {
        name: Name(module, name, marks, entry.get("successors", {}).get(name))
        for marks, group in entry.get("names", {}).items()
        for name in group.split()
    }


def every_name() -> Iterator[Name]:
    for module in _table():
        yield from names_of(module).values()


def _as_a_module(dotted: str) -> Name | None:
    marks = _table().get(dotted, {}).get("exists")
    module, _, name = dotted.rpartition(".")
    return Name(module, name, marks) if marks else None


def find(dotted: str) -> Name | None:
    module, _, name = dotted.rpartition(".")
    return names_of(module).get(name) or _as_a_module(dotted)


@functools.lru_cache(maxsize=1 << 14)
def parts_that_vary(dotted: str, modules: int = 0) -> tuple[Name, ...]:
    """Of a name such as ``mindspore.nn.Dense``. So many of its first parts are imported as modules."""
    parts = dotted.split(".")
    starts = ((".".join(parts[:count]), count <= modules) for count in range(2, len(parts) + 1))
    found = ((is_module and _as_a_module(start)) or find(start) for start, is_module in starts)
    return tuple(filter(None, found))


def missing(dotted: str, profile: str, modules: int = 0) -> Name | None:
    """The first part of a name that a release certainly lacks, and that another has."""
    return next((each for each in parts_that_vary(dotted, modules) if each.mark(profile) == LACKS), None)


def may_vary_below(dotted: str) -> bool:
    return "names" in _table().get(dotted, ())
