"""Find the part of a dotted name, such as ``ms.runtime.set_memory``, that a release lacks."""

from __future__ import annotations

import functools
from typing import NamedTuple

from ...analysis.mindspore_names import concerns, ever_in, find, is_misspelt, module_below, normal
from ...contract import api, catalogue, names
from ...contract.names import Name
from ...contract.releases import PROFILES
from ..events import Lookup


def may_be_missing(dotted: str) -> bool:
    ends = PROFILES[0], PROFILES[-1]
    return concerns(dotted) and any(_missing(dotted, len(dotted), "call", profile) for profile in ends)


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
        if names.lacks(module, part, profile) or (not module and is_misspelt(part)):
            is_here = position >= len(parts) - written
            return Missing(module, part, ever_in(module).get(part)) if is_here else None
        module = module_below(module, part)
    return None
