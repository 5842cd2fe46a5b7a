"""What a dotted name means in MindSpore, under each spelling that reaches it."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import Any

from ... import catalogue, lookups
from ...nodes import UNKNOWN

PACKAGE = "mindspore"
_BUILTINS = ("dict", "bool", "int", "float", "str", "len", "input")
_STARTERS = ("communication.init", "communication.management.init", "mint.distributed.init_process_group")


def is_mindspore(dotted: str) -> bool:
    return dotted.partition(".")[0] == PACKAGE


def _inside(dotted: str) -> str:
    """The name below the package; empty for another package's."""
    return dotted.partition(".")[2] if is_mindspore(dotted) else ""


@functools.lru_cache(maxsize=4096)
def function(dotted: str) -> str | None:
    """The name that the schemas have for a function."""
    written = _inside(dotted)
    modules, _, last = written.rpartition(".")
    listed = lookups.find(written)
    for name in catalogue.functions().get(last, ()):
        home = name.rpartition(".")[0]
        defined_in = modules.startswith(f"{home or 'parallel'}.")  # a submodule, which no list has
        if name in (written, listed and listed.path) or (defined_in and not listed):
            return name
    return None


def starts_backend(dotted: str) -> bool:
    return _inside(dotted) in _STARTERS


@functools.lru_cache(maxsize=4096)
def constant(dotted: str) -> Any:
    written = _inside(dotted)
    if ".ParallelMode." in written:  # several modules import it
        written = written[written.index("ParallelMode.") :]
    listed = lookups.find(written)
    return (
        listed.value
        if listed and listed.kind == "constant" and isinstance(listed.value, (int, str))
        else UNKNOWN
    )


def looked_up(dotted: str) -> str | None:
    """The name below the package, if a check may have something to say about it."""
    written = _inside(dotted).removesuffix(".*")
    return written if written and lookups.concerns(written) else None


def matters(dotted: str) -> bool:
    """Whether a use of the name, or of an attribute of it, may be an event of note."""
    written = _inside(dotted)
    is_starter = bool(written) and any(f"{each}.".startswith(f"{written}.") for each in _STARTERS)
    return bool(is_starter or looked_up(dotted) or function(dotted))


def _is_exported(dotted: str) -> bool:
    written = _inside(dotted)
    listed = lookups.find(written)
    return (
        bool(listed and listed.kind != "incidental") or starts_backend(dotted) or written == "communication"
    )


def through_stars(modules: list[str], name: str) -> Iterator[str]:
    """What a name that is not bound may stand for, after ``import *`` from these modules."""
    if name in _BUILTINS:
        yield f"builtins.{name}"
        return
    ours = [module for module in modules if _is_exported(f"{module}.{name}")]
    later = modules[modules.index(ours[-1]) :] if ours else modules
    yield from (
        f"{module}.{name}" for module in (*ours[-1:], *(each for each in later if not is_mindspore(each)))
    )
