"""All the data that the reference holds after its import, so that a mutant's can be compared with it.

As a script, ``picture.py PACKAGE`` imports each module of the package and prints that data as JSON.
"""

from __future__ import annotations

import contextlib
import dis
import functools
import json
import os
import pkgutil
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from types import BuiltinMethodType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

PACKAGE = "mscontext"
_PLAIN = (type(None), bool, int, float, str, bytes, re.Pattern)
_MACHINERY = frozenset(
    {"__builtins__", "__spec__", "__loader__", "__file__", "__cached__", "__path__", "__firstlineno__"}
    | {"_saved"}  # the copies that reset() goes back to
)
_SECONDS = 10


def is_ours(module: object) -> bool:
    return str(module).partition(".")[0] == PACKAGE


class Private(NamedTuple):
    """The plain values in a function's closure and defaults. They act only while one of its lines runs."""

    file: str  # relative to the package
    lines: list[int]
    values: list[str]


class Picture(NamedTuple):
    """What an import leaves behind, apart from the code of its functions."""

    shared: list[str]  # equal for two imports that hold equal data in equally shared containers
    private: list[Private]  # of each function in `shared`, in order


def _spelling(item: object) -> str:
    return hex(item) if type(item) is int else repr(item)  # repr refuses a very long int


class _Walk:
    """A walk over everything that the package's modules lead to, closures and default arguments included."""

    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self.picture = Picture([], [])
        self._numbers: dict[int, int] = {}
        self._containers: list[Any] = []  # kept, so that no other object gets the id of one
        for module in modules:
            self._visit(module)

    def _visit(self, item: Any) -> None:
        if isinstance(item, _PLAIN):
            self.picture.shared.append(_spelling(item))
            return
        if isinstance(item, (dict, list, set, FunctionType, type)) or type(item) is object:
            if id(item) in self._numbers:
                self.picture.shared.append(f"#{self._numbers[id(item)]}")
                return
            self._numbers[id(item)] = len(self._numbers)
            self._containers.append(item)
        parts = self._parts(item)
        name = getattr(item, "__qualname__", "") if callable(item) else ""
        self.picture.shared.append(f"{type(item).__name__} {name} {len(parts)}")
        for part in parts:
            self._visit(part)

    def _function_parts(self, function: FunctionType) -> list[Any]:
        code = function.__code__
        held = [cell.cell_contents for cell in function.__closure__ or ()]
        held += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        lines = [line for _, line in dis.findlinestarts(code) if line]
        plain = [_spelling(value) for value in held if isinstance(value, _PLAIN)]
        self.picture.private.append(
            Private(code.co_filename.rpartition(f"{os.sep}{PACKAGE}{os.sep}")[2], lines, plain)
        )
        unnamed = code.co_code if function.__name__ == "<lambda>" else None
        return [unnamed, vars(function) or None, *(None if isinstance(it, _PLAIN) else it for it in held)]

    def _parts(self, item: Any) -> list[Any]:
        if isinstance(item, dict):
            return [part for pair in item.items() if pair[0] not in _MACHINERY for part in pair]
        if isinstance(item, (list, tuple)):
            return list(item)
        if isinstance(item, (set, frozenset)):
            return sorted(item, key=repr)
        if isinstance(item, ModuleType):
            return [vars(item)] if is_ours(item.__name__) else [item.__name__]
        if isinstance(item, FunctionType) and is_ours(item.__module__):
            return self._function_parts(item)
        if isinstance(item, (MethodType, BuiltinMethodType)):
            return [item.__self__]
        if isinstance(item, functools.partial):
            return [item.func, item.args, item.keywords]
        if isinstance(item, type):
            members = vars(item).items() if is_ours(item.__module__) else ()
            return [part for pair in members if pair[0] not in _MACHINERY for part in pair]
        return [type(item), getattr(item, "__dict__", None)] if is_ours(type(item).__module__) else []


def take(package: Path, profile: str, folder: Path) -> Picture | None:
    """Import a copy of the reference in a new process that is fenced into a folder. None if that fails."""
    command = [sys.executable, "-S", str(Path(__file__).with_name("fence.py")), str(folder), __file__]
    env = {"MSCONTEXT_PROFILE": profile, "MSCONTEXT_DEVICES": "CPU", "PYTHONHASHSEED": "0"}
    try:
        printed = subprocess.check_output(
            [*command, str(package)], env=env, cwd=folder, stderr=subprocess.DEVNULL, timeout=_SECONDS
        )
    except subprocess.SubprocessError:
        return None
    shared, private = json.loads(printed)
    return Picture(shared, [Private(*each) for each in private])


if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(sys.argv[1]))
    for each in pkgutil.walk_packages(__import__(PACKAGE).__path__, f"{PACKAGE}."):
        with contextlib.suppress(ModuleNotFoundError):  # the release lacks it
            __import__(each.name)
    found = _Walk([module for name, module in sys.modules.items() if is_ours(name)]).picture
    print(json.dumps([[*found.shared, *map(repr, os.environ.items())], found.private]))
