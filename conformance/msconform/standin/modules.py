"""Swap one MindSpore for another in ``sys.modules``, and in the modules that have imported it."""

from __future__ import annotations

import contextlib
import importlib
import sys
from collections.abc import Iterator
from types import FunctionType, ModuleType
from typing import Any

from .placeholders import found_in, is_placeholder

NAME = "mindspore"
_GONE = object()


def _is_mindspore(name: object) -> bool:
    return isinstance(name, str) and name.partition(".")[0] == NAME


def _namespace(module: object) -> dict[str, Any]:
    """A module's globals, without waking one that loads lazily."""
    return object.__getattribute__(module, "__dict__") if issubclass(type(module), ModuleType) else {}


def _home(value: object) -> str:
    """The name of a module, or of the one that defines a function or class, or the path of a placeholder."""
    if is_placeholder(value):
        return found_in(value) or ""
    if issubclass(type(value), (FunctionType, type)):
        return str(getattr(value, "__module__", ""))
    return str(_namespace(value).get("__name__", ""))


def _forget_importers(before: set[str]) -> None:
    """Unload the new modules that hold parts of the stand-in, so that the next import runs them again."""
    new = {name: module for name, module in sys.modules.copy().items() if name not in before}
    stale = {name for name in new if _is_mindspore(name)}
    holds = {
        name: {name.rpartition(".")[0], *map(_home, list(_namespace(new[name]).values()))} for name in new
    }
    stale |= {name for name in new if any(map(_is_mindspore, holds[name]))}
    while more := {name for name in new.keys() - stale if holds[name] & stale}:
        stale |= more
    for name in stale:
        del sys.modules[name]
    for name in stale:
        package, _, child = name.rpartition(".")
        if _namespace(sys.modules.get(package)).get(child, _GONE) is new[name]:
            delattr(sys.modules[package], child)


@contextlib.contextmanager
def hidden() -> Iterator[dict[str, ModuleType]]:
    """Take MindSpore's modules out of ``sys.modules`` for a while, and yield them."""
    earlier = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_mindspore(name)}
    before = set(sys.modules)
    outer = [finder for finder in sys.meta_path if type(finder).__module__ == f"{__package__}.other_modules"]
    for finder in outer:  # the placeholders of an enclosing stand-in
        sys.meta_path.remove(finder)
    try:
        yield earlier
    finally:
        _forget_importers(before)
        sys.modules.update(earlier)
        sys.meta_path[:0] = outer


@contextlib.contextmanager
def kept() -> Iterator[None]:
    """Leave MindSpore's entries in ``sys.modules`` as they were found."""
    earlier = {name: module for name, module in sys.modules.copy().items() if _is_mindspore(name)}
    try:
        yield
    finally:
        for name in filter(_is_mindspore, list(sys.modules)):
            del sys.modules[name]
        sys.modules.update(earlier)


def _counterparts(earlier: dict[str, ModuleType], fresh: ModuleType) -> dict[int, object]:
    """By id, what replaces each module, function and class of the MindSpore that was there before."""
    was_standin = _namespace(earlier.get(NAME)).get("__file__") == fresh.__file__
    found: dict[int, object] = {}
    for name, old in earlier.items():
        if is_placeholder(old):
            continue  # it has no state
        if was_standin:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        new = sys.modules.get(name)
        if new is None and not was_standin:
            continue  # the rest of a real MindSpore stays as it is
        pairs = [(old, new), *((value, _namespace(new).get(key)) for key, value in _namespace(old).items())]
        for value, counterpart in pairs:
            if is_placeholder(value):
                continue
            if _is_mindspore(_home(value)) and counterpart is not None:
                found[id(value)] = counterpart
            elif _is_mindspore(_home(value)) and was_standin:
                found.setdefault(id(value), _GONE)  # this release lacks it
    return found


@contextlib.contextmanager
def redirected(earlier: dict[str, ModuleType], fresh: ModuleType) -> Iterator[None]:
    """Point the globals of modules that have already imported MindSpore at the stand-in, for a while."""
    counterparts = _counterparts(earlier, fresh)
    replaced = [
        (namespace, key, value)
        for name, module in (sys.modules.copy().items() if counterparts else ())
        if not _is_mindspore(name)
        for namespace in [_namespace(module)]
        for key, value in namespace.copy().items()
        if id(value) in counterparts
    ]
    try:
        for namespace, key, value in replaced:
            if (counterpart := counterparts[id(value)]) is _GONE:
                namespace.pop(key, None)
            else:
                namespace[key] = counterpart
        yield
    finally:
        for namespace, key, value in replaced:
            namespace[key] = value
