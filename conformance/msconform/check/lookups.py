"""Follow a dotted name through MindSpore's modules."""

from __future__ import annotations

import functools
import re
from typing import NamedTuple

from ..contract import api, names
from ..contract.names import Name
from ..contract.releases import PROFILES
from . import catalogue
from .events import Lookup


@functools.cache
def _ever(module: str) -> dict[str, Name]:
    return {name.name: name for name in names.modules().get(module, ())}


def _below(module: str, name: str) -> str | None:
    """The listed module or class that a name stands for."""
    found = _ever(module).get(name)
    if not found or found.kind not in ("module", "class"):
        return None
    return next((path for path in (found.path, f"context.{name}") if path in names.modules()), None)


def normal(dotted: str) -> list[str]:
    """The parts of a name below the package. Many modules import `context`, and scripts take it from them."""
    parts = dotted.split(".")
    return parts[parts.index("context") :] if "context" in parts[:-1] else parts


def find(dotted: str) -> Name | None:
    """What a name below the package is, in any release that lists it."""
    module: str | None = ""
    *modules, last = normal(dotted)
    for part in modules:
        module = None if module is None else _below(module, part)
    return None if module is None else _ever(module).get(last)


def api_names(module: str) -> list[str]:
    return [name for name, found in _ever(module).items() if found.kind != "incidental"]


@functools.lru_cache(maxsize=4096)
def concerns(dotted: str) -> bool:
    """Whether a name is in the API's modules, or resembles one of its top-level names."""
    first = normal(dotted)[0]
    return first in _ever("") or first.isupper() or _is_misspelt(first)


def may_be_missing(dotted: str) -> bool:
    ends = PROFILES[0], PROFILES[-1]
    return concerns(dotted) and any(_missing(dotted, len(dotted), "call", profile) for profile in ends)


@functools.lru_cache(maxsize=4096)
def _is_misspelt(name: str) -> bool:
    """The top level has hundreds of other names, so only a close likeness is taken for one of the API's."""
    long_names = [each for each in api_names("") if len(each) > 8]
    is_alike = re.fullmatch(r"(set|get|reset)_\w+_context", name) or catalogue.nearest(name, long_names, 0.9)
    return bool(is_alike) and name not in _ever("")


class Missing(NamedTuple):
    module: str
    name: str
    known: Name | None  # as another release has it

    @property
    def cause(self) -> str:
        holder = (
            self.module.rpartition(".")[2] if self.module[-1:].isalpha() and not self.module.islower() else ""
        )
        return f"{holder or f'mindspore.{self.module}'.rstrip('.')} has no {self.name}"


def missing(lookup: Lookup, profile: str) -> Missing | None:
    """The first part of the name that the release certainly lacks, if it is written at this place."""
    return _missing(lookup.name, lookup.written, lookup.use, profile)


@functools.lru_cache(maxsize=4096)
def _missing(dotted: str, written: int, use: str, profile: str) -> Missing | None:
    whole = find(dotted)
    function = whole and catalogue.getters().get(whole.path, whole.path)
    is_absent = function in catalogue.every_key() and function not in api.functions(profile)
    if whole and (whole.left_out or (is_absent and use != "value")):
        return None  # it sets nothing, or its call is reported
    module: str | None = ""
    parts = normal(dotted)
    for position, part in enumerate(parts):
        if module is None or module == "parallel":  # most of that package is no part of the context API
            break
        if names.lacks(module, part, profile) or (not module and _is_misspelt(part)):
            is_here = position >= len(parts) - written
            return Missing(module, part, _ever(module).get(part)) if is_here else None
        module = _below(module, part)
    return None
