"""What to write instead of a key, by value and release. `schemas/replacements.schema.json` has the format."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..files import resources
from ..text import literal
from . import cache
from .releases import Range
from .values import ANYTHING, matches

Kind = Literal["call", "variable", "key", "remove", "by-hand", "keep"]
PATH = resources.SCHEMAS / "replacements.yaml"
_KINDS: tuple[Kind, ...] = ("call", "variable", "key", "remove", "by-hand", "keep")


@dataclass(frozen=True, eq=False)
class Replacement:
    kind: Kind
    name: str  # of the function, variable or key; for "by-hand" and "keep", the words
    releases: Range
    value: Any  # the one value that it is for, or ANYTHING
    obsolete: bool  # hardly any script gives that value
    becomes: Any  # the new value, or None if it is the old one
    parameter: str | None
    others: Mapping[str, str]  # Python source for further arguments of the call
    targets: tuple[str, ...]  # empty if it will do on all
    condition: str
    still_read: bool  # whether the old key's getter returns the same afterwards

    @property
    def is_general(self) -> bool:
        return self.value is ANYTHING

    def new_value(self, source: str) -> str:
        """Python source for the new value, from that for the old one."""
        return source if self.becomes is None else literal(self.becomes)

    def arguments(self, source: str) -> dict[str, str]:
        """Python source for the arguments of the call, without the `others`."""
        return {self.parameter: self.new_value(source)} if self.parameter else {}


def _entry(data: Mapping[str, Any]) -> Replacement:
    kind = next(kind for kind in _KINDS if kind in data)
    return Replacement(
        kind=kind,
        name="" if kind == "remove" else data[kind],
        releases=Range(data.get("since"), data.get("before")),
        value=data.get("value", ANYTHING),
        obsolete="obsolete" in data,
        becomes=data.get("becomes"),
        parameter=data.get("parameter"),
        others={name: literal(value) for name, value in data.get("with", {}).items()},
        targets=tuple(data.get("targets", ())),
        condition=data.get("condition", ""),
        still_read="still-read" in data,
    )


NONE = _entry({"keep": "it has no replacement"})


def _read() -> dict[str, Any]:
    from ..files import yamlfile  # slow to import

    return dict(yamlfile.load(PATH).data)


@functools.cache
def table() -> dict[str, tuple[Replacement, ...]]:
    """The entries of all releases, by a name such as ``set_context.device_id``."""
    return {
        name: tuple(map(_entry, entries)) for name, entries in cache.cached("replacements", _read).items()
    }


def in_release(name: str, profile: str) -> list[Replacement]:
    return [entry for entry in table().get(name, ()) if profile in entry.releases]


def find(name: str, profile: str, value: Any) -> Replacement | None:
    """For a value that is not known, give any object that is no value: only a general entry fits it."""
    return next((entry for entry in in_release(name, profile) if matches(entry.value, value)), None)


def call_source(function: str, parameters: Sequence[str], arguments: Mapping[str, str]) -> str:
    """Python source for a call. Arguments stand by position until one is left out."""
    leading = list(itertools.takewhile(arguments.__contains__, parameters))
    given = (name for name in parameters if name in arguments)
    listed = (arguments[name] if name in leading else f"{name}={arguments[name]}" for name in given)
    return f"{function}({', '.join(listed)})"


def summary(name: str) -> str | None:
    """What succeeds a key, in words that follow "use" and that hold in every release."""
    groups: dict[tuple[Kind, str], list[Replacement]] = {}
    for entry in table().get(name, ()):
        if entry.kind not in ("remove", "keep") and not entry.obsolete:
            groups.setdefault((entry.kind, entry.name), []).append(entry)
    return ", or ".join(map(_phrase, groups.values())) or None


def _phrase(entries: list[Replacement]) -> str:
    first = entries[0]
    text = first.name
    if changed := [each for each in entries if each.becomes not in (None, str(each.value))]:
        text += f" ({', '.join(f'{literal(each.becomes)} for {literal(each.value)}' for each in changed)})"
    elif not first.is_general:
        text += f" for {literal(first.value)}"
    if first.kind == "by-hand" and first.targets:
        text += f" on {' or '.join(first.targets)}"
    return f"{text} before {first.releases.before}" if first.releases.before else text
