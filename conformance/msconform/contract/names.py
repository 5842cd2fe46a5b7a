"""Upstream's public names in each release, from ``names.json`` beside this file.

A module is named without ``mindspore.``, so the top level is ``""``. ``context.ParallelMode`` counts as one.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from .releases import PROFILES, Range

#: An incidental name is no part of the API, but can be reached, as ``context.os`` can.
Kind = Literal["function", "class", "constant", "module", "incidental"]

#: Why a function or class has no case.
LEFT_OUT = {
    "live-object": "it makes or takes a live object, such as a layout or a stream, and is no setting",
    "running-device": "it measures or acts on a running device, and sets nothing",
    "checkpoints": "it converts checkpoint and strategy files, and sets nothing",
}


@dataclass(frozen=True)
class Name:
    name: str
    kind: Kind
    releases: Range
    home: str  # the module under which the contract has it; the same function can be reached in several
    value: Any = None  # of a constant
    left_out: str | None = None  # a key of LEFT_OUT

    @property
    def path(self) -> str:
        """Its name in the schemas and rules: ``runtime.set_memory`` for ``mindspore.set_memory``."""
        return f"{self.home}.{self.name}".lstrip(".")


def _group(module: str, group: Mapping[str, Any]) -> Iterator[Name]:
    releases = Range(group.get("since"), group.get("before"))
    for name, value in (group.get("values") or dict.fromkeys(group["names"])).items():
        yield Name(name, group["kind"], releases, group.get("home", module), value, group.get("left-out"))


@functools.cache
def modules() -> Mapping[str, tuple[Name, ...]]:
    """Each listed module, with the names that it has in any release."""
    listed = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))["modules"]
    return {
        module: tuple(name for group in groups for name in _group(module, group))
        for module, groups in listed.items()
    }


@functools.cache
def members(module: str, profile: str) -> Mapping[str, Name]:
    """The names of a module in one release. Empty if the module is not listed, or that release lacks it."""
    return {name.name: name for name in modules().get(module, ()) if profile in name.releases}


def lacks(module: str, name: str, profile: str) -> bool:
    """Whether it is certain that a release has no such name. False wherever the list does not tell."""
    listed = module in modules() and not name.startswith("_") and (bool(module) or name.isupper())
    known = any(each.name == name for each in modules().get(module, ()))
    if not module:  # what the top level has of the context's functions is listed
        known |= any(each.name == name and each.kind == "function" for each in modules()["context"])
    return (listed or known) and name not in members(module, profile)


def profiles_with(module: str, name: str) -> tuple[str, ...]:
    return tuple(profile for profile in PROFILES if name in members(module, profile))
