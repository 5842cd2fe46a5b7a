"""The rest of MindSpore, around the reference: a few simulated modules, and placeholders."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Callable

from ..contract import imports, names
from ..contract.releases import span, version_of
from ..launch.rank import Rank
from ..text import near_misses
from .callers import starred_names
from .modules import NAME
from .placeholders import Listener, Placeholder, is_placeholder

MANAGEMENT = f"{NAME}.communication.management"
_SIMULATED = str(Path(__file__).with_name("simulated"))
_NEAR = 0.82  # no real top-level name is this like one of the context API


class PlaceholderLoader(Loader):
    """Puts a placeholder itself in ``sys.modules``, since ``a.b`` may be a module, a function or a class."""

    def __init__(self, placeholder: Any) -> None:
        self._placeholder = placeholder

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._placeholder

    def exec_module(self, module: ModuleType) -> None:
        """``from a.b import c`` looks for a submodule under this name, if there is no such attribute."""
        if is_placeholder(module) and module.__spec__:
            vars(module)["__name__"] = module.__spec__.name

    def spec(self, name: str) -> ModuleSpec:
        return ModuleSpec(name, self, is_package=True)


class _CompletingLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, complete: Callable[[ModuleType], None]) -> None:
        super().__init__(name, path)
        self._complete = complete

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        self._complete(module)


def _why_not_in(profile: str, dotted: str) -> str | None:
    """By the table of the names that only some releases have."""
    name = imports.find(dotted) if dotted.startswith(f"{NAME}.") else None
    is_lacked = name and name.mark(profile) == imports.LACKS
    return (
        f"MindSpore {version_of(profile)} has no {dotted}; {name.history(profile)}"
        if name and is_lacked
        else None
    )


@functools.cache
def _why_absent(module: str, name: str, profile: str) -> str | None:
    """Why the name is an error, if the release surely lacks it or it misspells one of the context API."""
    listed = module.partition(".")[2]
    members = names.members(listed, profile)
    if name in members or name.startswith("_") or listed not in names.modules():
        return None if name in members else _why_not_in(profile, f"{module}.{name}")
    public = [each.name for each in names.modules()[listed] if each.kind != "incidental"]
    near = near_misses(name, public, _NEAR)
    if not (names.lacks(listed, name, profile) or (near and not listed)):
        return _why_not_in(profile, f"{module}.{name}")
    cause = f"MindSpore {version_of(profile)} has no {module}.{name}"
    if others := names.profiles_with(listed, name):
        return f"{cause}; it is in {span(others)}"
    return f"{cause}; did you mean {near[0]}?" if near else cause


class OtherModules:
    """A finder for the submodules of ``mindspore``. A name that the release lacks is no placeholder."""

    def __init__(self, profile: str, rank: Rank, listener: Listener) -> None:
        self._profile, self._rank, self._listener = profile, rank, listener
        listener.why_absent = functools.partial(_why_not_in, profile)
        self._root = Placeholder(NAME, listener)

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        sys.meta_path.insert(0, self)
        try:
            yield
        finally:
            sys.meta_path.remove(self)

    def _placeholder(self, name: str) -> Any:
        found = self._root
        for part in name.split(".")[1:]:
            found = getattr(found, part)
        return found

    def _own_spec(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """The module of the reference, or of the simulation, that has this name."""
        spec = PathFinder.find_spec(name, [*(path or ()), *[_SIMULATED] * (name.count(".") == 1)])
        if not (spec and spec.origin):
            return None
        spec.loader = _CompletingLoader(name, spec.origin, self.complete)
        return spec

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        parent, _, child = name.rpartition(".")
        if parent.partition(".")[0] != NAME:
            return None
        if cause := _why_absent(parent, child, self._profile):
            self._listener.lacked(name, cause)
            raise ModuleNotFoundError(cause, name=name)
        if spec := self._own_spec(name, path):
            return spec
        if type(vars(sys.modules.get(parent, sys)).get(child)) is FunctionType:  # a real one, and no module
            return None
        try:
            return PlaceholderLoader(self._placeholder(name)).spec(name)
        except AttributeError:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name) from None

    def _attribute(self, module: ModuleType, name: str) -> Any:
        path = f"{module.__name__}.{name}"
        if name.startswith("__"):
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
        if cause := _why_absent(module.__name__, name, self._profile):
            self._listener.lacked(path, cause)
            raise AttributeError(cause)
        if self._own_spec(path, vars(module).get("__path__")):
            try:
                return importlib.import_module(path)
            except ModuleNotFoundError as error:
                raise AttributeError(str(error)) from None
        return self._placeholder(path)

    def complete(self, module: ModuleType) -> None:
        """Make a module that has just been run answer for the names that it lacks."""
        namespace = vars(module)
        exported = namespace.pop("__all__", [])

        def attribute(name: str) -> Any:
            if name != "__all__":
                return self._attribute(module, name)
            importer = sys._getframe(1)
            if str(importer.f_globals.get("__name__")).partition(".")[0] == NAME:
                return exported
            return [*exported, *(each for each in starred_names(importer) if hasattr(module, each))]

        namespace["__getattr__"] = attribute
        if module.__name__ == f"{NAME}.runtime":  # a package upstream
            namespace.setdefault("__path__", [])
        elif module.__name__ == MANAGEMENT:
            namespace.update(_rank=self._rank, _profile=self._profile)
        elif module.__name__ == f"{NAME}.parallel.auto_parallel":
            self._make_a_network(module.AutoParallel)

    def _make_a_network(self, wrapper: Any) -> None:
        """The reference's AutoParallel has only the settings. Upstream's is also a cell."""
        cell = self._placeholder(f"{NAME}.nn.Cell")

        def attribute(instance: object, name: str) -> Any:
            if name.startswith("__"):
                raise AttributeError(name)
            return getattr(cell(), name)

        wrapper.__getattr__ = attribute
        wrapper.__call__ = lambda instance, *args, **kwargs: instance.network(*args, **kwargs)
