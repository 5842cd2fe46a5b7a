"""Patterns in the syntax of .gitignore. As in Git, the last one that matches the path itself decides."""

from __future__ import annotations

import codecs
import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import pathspec

from ..errors import InputError
from ..files.reading import MAX_BYTES, read_bytes

# pathspec lets a pattern match all below a folder too, so "!*/" would bring back every file. Patterns and
# paths therefore end in a name that no file has.
_END = "/\0"


class _Line(NamedTuple):
    regex: re.Pattern[str]
    leaves_out: bool
    only_folders: bool


class Patterns(NamedTuple):
    """For the paths below a folder. Paths are absolute, and that of a folder ends in a separator."""

    folder: str
    lines: list[_Line]
    any_line: re.Pattern[str]  # one search rules out most paths

    def verdict(self, path: str) -> bool | None:
        """Whether they leave a path out, or None if they say nothing about it."""
        below = path[len(self.folder) :].replace(os.sep, "/")
        marked = below.removesuffix("/") + _END
        if not (below and path.startswith(self.folder) and self.any_line.search(marked)):
            return None
        fitting = (each for each in reversed(self.lines) if below[-1] == "/" or not each.only_folders)
        return next((each.leaves_out for each in fitting if each.regex.search(marked)), None)

    def covers(self, path: str) -> bool:
        """Whether they leave out a path, or a folder above it."""
        return any(map(self.verdict, (path, *(os.path.join(each, "") for each in Path(path).parents))))

    def empties(self, folder: str) -> bool:
        """Whether they come from above a folder, and leave it out or all that is in it."""
        return len(self.folder) < len(folder) and self.covers(os.path.join(folder, "\1", ""))


def _line(written: str) -> _Line | None:
    text = re.sub(r"(?<!\\) +$", "", written).removeprefix("!")
    pattern = text.removesuffix("/")
    if not pattern or written.startswith("#"):
        return None
    anchored = f"/{pattern.removeprefix('/')}" if "/" in pattern else f"**/{pattern}"
    with contextlib.suppress(ValueError, re.error):  # Git passes over such a line too
        spec = pathspec.GitIgnoreSpec.from_lines([anchored + "/*" * anchored.endswith("/**") + _END])
        if regex := getattr(next(iter(spec.patterns)), "regex", None):
            return _Line(regex, not written.startswith("!"), text != pattern)
    return None


def parse(folder: Path, written: Iterable[str]) -> list[Patterns]:
    lines = list(filter(None, map(_line, written)))
    any_line = "|".join(re.sub(r"\(\?P<\w+>", "(", each.regex.pattern) for each in lines)
    return [Patterns(os.path.join(folder, ""), lines, re.compile(any_line))] if lines else []


def _lines(path: Path) -> list[str]:
    """Git compares bytes, so they are decoded as the names of files are."""
    try:
        return list(map(os.fsdecode, read_bytes(path, MAX_BYTES).removeprefix(codecs.BOM_UTF8).splitlines()))
    except InputError:
        return []


def of_folder(folder: Path) -> list[Patterns]:
    """Those of its .gitignore, after those of ``info/exclude`` if it is the top of a repository."""
    git = folder / ".git"
    for pointer in ("", "commondir"):  # in a work tree or a submodule, these files lead to the repository
        for line in _lines(git / pointer)[:1] if os.path.isfile(git / pointer) else ():
            git = (git / pointer).parent / line.removeprefix("gitdir: ")
    return parse(folder, [*_lines(git / "info" / "exclude"), *_lines(folder / ".gitignore")])
