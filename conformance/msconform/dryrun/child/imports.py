"""Give the script the reference as ``mindspore``, and something for each package that is not installed."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from ...analysis import lines
from ...contract.releases import version_of
from ...files.folders import up_to_the_top
from ...standin.loader import reference_spec
from ...standin.modules import NAME
from ...standin.other_modules import OtherModules, PlaceholderLoader
from ...standin.placeholders import Listener, Placeholder, found_in, is_placeholder
from . import stack
from .journal import Journal, describe
from .recorder import Recorder


class MindSporeFinder(Loader):
    """Loads the reference only when the script imports it, since it may set variables first."""

    def __init__(self, journal: Journal, recorder: Recorder, listener: Listener) -> None:
        self._journal, self._recorder = journal, recorder
        self._rest = OtherModules(journal.job.profile, journal.job.rank, listener)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name != NAME:
            return self._rest.find_spec(name, path)
        spec = reference_spec()
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        call = self._journal.new_call(f"import {NAME}")
        try:
            with self._recorder.running(call):
                ms = self._recorder.load()  # this takes the module's place in sys.modules
        except (Exception, SystemExit) as error:
            if not found_in(str(error)):
                self._journal.failure = {**call, "error": describe(error)}
            for name in [name for name in sys.modules if name.startswith(f"{NAME}.")]:
                del sys.modules[name]
            raise
        self._rest.complete(ms)
        self._recorder.watch(ms)
        if call["warnings"]:
            self._journal.add(call)

    def find_distributions(self, context: Any = None) -> Iterator[Any]:
        """What ``importlib.metadata.version("mindspore")`` finds."""
        if getattr(context, "name", None) != NAME:
            return
        from importlib.metadata import Distribution

        metadata = f"Name: {NAME}\nVersion: {version_of(self._journal.job.profile)}\n"

        class Simulated(Distribution):
            def read_text(self, filename: str) -> str | None:
                return metadata if filename == "METADATA" else None

            def locate_file(self, path: Any) -> Any:
                return Path(path)

        yield Simulated()


def _importer(frame: FrameType | None) -> FrameType | None:
    """The frame whose import this is. None if it only asks whether a module exists."""
    imports = False
    while frame and "importlib" in frame.f_code.co_filename:
        imports |= frame.f_code.co_name == "_find_and_load"
        frame = frame.f_back
    return frame if imports else None


def _is_needed(importer: FrameType) -> bool:
    """Whether the script ends if the import fails. An optional import is left to fail."""
    if stack.owner(importer.f_code.co_filename) not in ("project", "library"):
        return False
    is_in_project = False
    for frame, line in stack.current(importer):
        file = frame.f_code.co_filename
        is_in_project |= stack.owner(file) == "project"
        # A broad handler further out is there for the whole job, and not for this import.
        if lines.imports_optionally(file, line, only_by_name=is_in_project and frame is not importer):
            return False
    return is_in_project


class MissingFinder:
    """Comes last, after every other finder has failed."""

    def __init__(self, journal: Journal, listener: Listener) -> None:
        self._journal, self._listener = journal, listener
        self._folders = [os.getcwd(), *map(str, up_to_the_top(Path(journal.job.script).resolve().parent))]

    def _in_project(self, name: str) -> ModuleSpec | None:
        """A package in a folder above the script, which the project expects to have been installed."""
        for folder in self._folders:
            if os.path.isfile(os.path.join(folder, name, "__init__.py")):
                self._journal.found.add(stack.shown(os.path.join(folder, name)))
                return PathFinder.find_spec(name, [folder])
        return None

    def _is_required(self, name: str, importer: FrameType) -> bool:
        """The real job has a package that the project requires, even if the script could do without."""
        return (
            stack.owner(importer.f_code.co_filename) == "project"
            and name.lower() in self._journal.job.required
        )

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        parent, _, child = name.rpartition(".")
        if parent:
            package = sys.modules.get(parent)
            return PlaceholderLoader(getattr(package, child)).spec(name) if is_placeholder(package) else None
        importer = _importer(sys._getframe(1))
        if not (importer and (_is_needed(importer) or self._is_required(name, importer))):
            return None
        if spec := self._in_project(name):
            return spec
        self._journal.missing.add(name)
        return PlaceholderLoader(Placeholder(name, self._listener)).spec(name)
