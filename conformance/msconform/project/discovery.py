"""Find the files to check."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..files import source
from ..files.folders import up_to_the_top
from . import gitignore, settings
from .gitignore import Patterns

_NOT_THE_USERS = ("__pycache__", "node_modules", "site-packages")
_KINDS = f"{', '.join(source.LANGUAGES)}, and scripts with no suffix"


class Problem(NamedTuple):
    """Why a file cannot be checked."""

    path: str
    line: int | None
    cause: str


class File(NamedTuple):
    path: str
    language: str
    named: bool  # the user asked for this very file


class _Filter(NamedTuple):
    ignored: list[Patterns]  # by Git, the weakest first
    excluded: list[Patterns]

    def leaves_out(self, path: str) -> bool:
        verdicts = (each.verdict(path) for each in reversed(self.ignored))
        ignored = next((verdict for verdict in verdicts if verdict is not None), False)
        return ignored or any(each.verdict(path) for each in self.excluded)


class Discovery:
    def __init__(self, projects: settings.Projects) -> None:
        self.projects = projects
        self.files: dict[str, File] = {}  # by real path
        self.problems: list[Problem] = []
        self.links: list[str] = []  # to folders
        self._walked: list[str] = []
        self._filters: dict[Path, _Filter] = {}

    def _filter(self, folder: Path) -> _Filter:
        if folder not in self._filters:
            given = _Filter([], gitignore.parse(Path.cwd(), self.projects.given.exclude))
            above = up_to_the_top(folder)[1:]
            outer = self._filter(above[0]) if above else given
            own = self.projects.own(folder)
            excluded = gitignore.parse(folder, own.exclude if own else ())
            self._filters[folder] = _Filter(
                outer.ignored + gitignore.of_folder(folder), outer.excluded + excluded
            )
        return self._filters[folder]

    def _walk(self, top: str) -> None:
        """A folder that is named is searched even if the patterns above it would leave it out."""
        found = 0
        inside = os.path.join(os.path.abspath(top), "")
        self._walked.append(os.path.join(os.path.realpath(top), ""))
        given = gitignore.parse(Path(inside), self.projects.given.exclude)

        def refuse(error: OSError) -> None:
            self.problems.append(Problem(error.filename, None, str(error.strerror)))

        for parent, folders, names in os.walk(top, onerror=refuse):
            folder = os.path.abspath(parent)
            active = [
                [each for each in part if not each.empties(inside)] for part in self._filter(Path(folder))
            ]
            wanted = _Filter(active[0], active[1] + given)
            folders[:] = [
                name
                for name in sorted(folders)
                if not (name.startswith(".") or name in _NOT_THE_USERS)
                and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
                and not wanted.leaves_out(os.path.join(folder, name, ""))
            ]
            self.links += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
            real = os.path.realpath(parent)
            for name in sorted(names):
                path = os.path.join(parent, name).removeprefix(os.curdir + os.sep)
                language = not name.startswith("._") and source.language(path)  # those are macOS's metadata
                if language and not wanted.leaves_out(os.path.join(folder, name)):
                    key = os.path.realpath(path) if os.path.islink(path) else os.path.join(real, name)
                    self.files.setdefault(key, File(path, language, False))
                    found += 1
        if not found:
            self.problems.append(
                Problem(top, None, f"this folder holds no file to check, or all are excluded ({_KINDS})")
            )

    def _is_excluded(self, path: str) -> bool:
        absolute = os.path.abspath(path)
        return any(each.covers(absolute) for each in self._filter(Path(absolute).parent).excluded)

    def add(self, path: str, named: bool) -> None:
        """Raises InputError for a project's settings that cannot be used."""
        if os.path.isdir(path):
            self._walk(path)
        elif not os.path.lexists(path):
            self.problems.append(Problem(path, None, "no such file or folder"))
        elif language := source.language(path):
            if named or not self._is_excluded(path):
                self.files[os.path.realpath(path)] = File(path, language, named)
        elif named:
            self.problems.append(
                Problem(path, None, f"this kind of file cannot be checked; the kinds are {_KINDS}")
            )

    def unfollowed(self) -> Iterable[str]:
        """Each link to a folder that is not searched in its own right."""
        for link in self.links:
            if not os.path.join(os.path.realpath(link), "").startswith(tuple(self._walked)):
                yield link.removeprefix(os.curdir + os.sep)
