"""Answer a fix's questions about the files around a script: who imports it, and what its imports do."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Callable

from ..analysis.api_uses import ApiUse
from ..analysis.backend_start import Usage
from ..analysis.imports import Module, Project, root_of
from ..analysis.statements import Place


@dataclass
class SearchDepth:
    """How far the advice on a file looks. `Job.shared` holds one under this class."""

    folders: set[Path] = field(default_factory=set)  # those that the run checks
    is_full: bool = False  # it reads the project and works out the edits, which is too slow for every file


def usage_around(file: Path, shared: dict[Any, Any]) -> Usage:
    """The analysis of a file's project. A run has one for each project."""
    root = root_of(file, shared.get(SearchDepth, SearchDepth()).folders)
    if (Usage, root) not in shared:
        shared[Usage, root] = Usage(Project(root))
    usage: Usage = shared[Usage, root]
    return usage


class ScriptInProject:
    def __init__(self, module: Module, shared: dict[Any, Any]) -> None:
        self.module = module
        self._shared = shared
        self.is_full: bool = shared.get(SearchDepth, SearchDepth()).is_full

    @cached_property
    def _usage(self) -> Usage:
        return usage_around(self.module.path, self._shared)

    @cached_property
    def _closure(self) -> tuple[list[Module], str]:
        return self._usage.project.closure(self.module) if self.is_full else ([], "")

    @property
    def lost(self) -> str:
        """Words for an import that cannot be followed."""
        return self._closure[1]

    @cached_property
    def importer(self) -> str:
        return self._usage.project.importer(self.module.path)

    @property
    def runner(self) -> str:
        return self._usage.project.runner(self.module.path)

    def imported_use(self, concerns: Callable[[ApiUse], bool]) -> str:
        """The first place in an imported file with such a call."""
        for module in self._closure[0]:
            for use in filter(concerns, module.api_uses):
                if not module.tree.is_for_main(use.place):
                    return module.place(use.node)
        return ""

    def use_before(self, place: Place) -> str:
        """Words for a call that may start the backend before a statement."""
        own = self._usage.before(self.module, self.module.tree.way(place))
        return own or next(filter(None, map(self._usage.at_import, self._closure[0])), "")

    def spells(self, word: str) -> bool:
        in_code = any(word in module.script.text for module in (self.module, *self._closure[0]))
        return in_code or (self.is_full and self._usage.project.is_in_a_config(word))
