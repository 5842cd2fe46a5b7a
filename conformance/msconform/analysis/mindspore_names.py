"""What a dotted name means in MindSpore, under each spelling that reaches it."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import Any

from ..contract import catalogue, names
from ..contract.names import Name
from ..text import nearest
from .nodes import UNKNOWN

PACKAGE = "mindspore"
_BUILTINS = ("dict", "bool", "int", "float", "str", "len", "input")
_STARTERS = ("communication.init", "communication.management.init", "mint.distributed.init_process_group")


@functools.cache
def ever_in(module: str) -> dict[str, Name]:
    return {name.name: name for name in names.modules().get(module, ())}


def module_below(module: str, name: str) -> str | None:
    """The listed module or class that a name stands for."""
    found = ever_in(module).get(name)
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
        module = None if module is None else module_below(module, part)
    return None if module is None else ever_in(module).get(last)


def api_names(module: str) -> list[str]:
    return [name for name, found in ever_in(module).items() if found.kind != "incidental"]


@functools.lru_cache(maxsize=4096)
def concerns(dotted: str) -> bool:
    """Whether a name is in the API's modules, or resembles one of its top-level names."""
    first = normal(dotted)[0]
    return first in ever_in("") or first in api_names("context") or first.isupper() or is_misspelt(first)


@functools.lru_cache(maxsize=4096)
def is_misspelt(name: str) -> bool:
    """The top level has hundreds of other names, so only a close likeness is taken for one of the API's."""
    long_names = [each for each in api_names("") if len(each) > 8]
    is_alike = re.fullmatch(r"(set|get|reset)_\w+_context", name) or nearest(name, long_names, 0.9)
    return bool(is_alike) and name not in ever_in("")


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
    listed = find(written)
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
    listed = find(written)
    return (
        listed.value
        if listed and listed.kind == "constant" and isinstance(listed.value, (int, str))
        else UNKNOWN
    )


def looked_up(dotted: str) -> str | None:
    """The name below the package, if a check may have something to say about it."""
    written = _inside(dotted).removesuffix(".*")
    return written if written and concerns(written) else None


def matters(dotted: str) -> bool:
    """Whether a use of the name, or of an attribute of it, may be an event of note."""
    written = _inside(dotted)
    is_starter = bool(written) and any(f"{each}.".startswith(f"{written}.") for each in _STARTERS)
    return bool(is_starter or looked_up(dotted) or function(dotted))


def _is_exported(dotted: str) -> bool:
    written = _inside(dotted)
    listed = find(written)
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
