"""Check files and folders against several profiles."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from . import configs, scripts, source
from .judge import judge
from .model import ERROR, Finding, Reading, Unreadable


@dataclass
class Survey:
    profiles: Sequence[str]
    device: str | None = None
    findings: dict[Finding, list[str]] = field(default_factory=dict)  # with the profiles in which each holds
    unreadable: list[Unreadable] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # too large, and not asked for by name
    files: int = 0
    checked: int = 0
    unchecked: int = 0
    silenced: int = 0

    @property
    def errors(self) -> int:
        return sum(finding.severity == ERROR for finding in self.findings)

    def exit_code(self, strict: bool = False) -> int:
        return 2 if self.unreadable else int(bool(self.findings if strict else self.errors))


class _Run:
    def __init__(self, result: Survey, dialect: str) -> None:
        self.result = result
        self.dialect = dialect
        self.silenced: dict[str, set[int]] = {}
        self.spellings: dict[str, str] = {}  # one for each file, however it is reached

    def load(self, path: str) -> source.Source:
        loaded = source.load(path)
        path = self.spellings.setdefault(os.path.realpath(path), path)
        self.silenced[path] = loaded.silenced()
        return source.Source(path, loaded.text)

    def read(self, path: str, named: bool) -> Reading:
        loaded = self.load(path)
        if loaded.suffix == ".py":
            return scripts.read(loaded) if named or scripts.may_hold_calls(loaded) else Reading()
        if named or configs.may_hold_settings(loaded):
            return configs.read(loaded, self.dialect, named, self.load)
        return Reading()

    def check(self, path: str, named: bool) -> None:
        result = self.result
        if not named and source.too_large(path):
            result.skipped.append(path)
            return
        try:
            reading = self.read(path, named)
        except InputError as error:
            result.unreadable.append(Unreadable(str(error.path), error.line, error.cause))
            return
        result.files += 1
        for call in reading.calls:
            values = (*call.positional, *call.keywords.children())
            unknown = sum(node.unknowns() > 0 for node in values)
            result.checked += len(values) - unknown
            result.unchecked += unknown + call.keywords.open
        for profile in result.profiles:
            judged = (finding for call in reading.calls for finding in judge(call, profile, result.device))
            for finding in (*reading.findings, *judged):
                if profile not in (profiles := result.findings.setdefault(finding, [])):
                    profiles.append(profile)

    def files(self, paths: Iterable[str], named: bool) -> dict[str, tuple[str, bool]]:
        """By real path: each file's spelling, and whether it was asked for by name."""
        found: dict[str, tuple[str, bool]] = {}

        def refuse(path: str, cause: str) -> None:
            self.result.unreadable.append(Unreadable(path, None, cause))

        kinds = ", ".join(source.SUFFIXES)
        for path in paths:
            if os.path.isdir(path):
                below = list(source.walk(path, lambda error: refuse(error.filename, str(error.strerror))))
                for each in below:
                    found.setdefault(os.path.realpath(each), (each, False))
                if not below:
                    refuse(path, f"this folder holds no file to check ({kinds})")
            elif not os.path.lexists(path):
                refuse(path, "no such file or folder")
            elif source.suffix(path) in source.SUFFIXES:
                found[os.path.realpath(path)] = (path, named)
            elif named:
                refuse(path, f"this kind of file cannot be checked; the kinds are {kinds}")
        self.spellings = {real: path for real, (path, _) in found.items()}
        return found


def check(
    paths: Iterable[str],
    profiles: Sequence[str],
    device: str | None = None,
    dialect: str = "auto",
    skip_unrelated: bool = False,
) -> Survey:
    """With `skip_unrelated`, a file in `paths` is treated as one that is found in a folder."""
    result = Survey(profiles, device)
    run = _Run(result, dialect)
    for path, named in run.files(paths, not skip_unrelated).values():
        run.check(path, named)
    found = sorted(result.findings.items(), key=lambda item: (item[0].place, item[0].severity))
    result.findings = {
        each: where for each, where in found if each.place.line not in run.silenced[each.place.path]
    }
    result.silenced = len(found) - len(result.findings)
    result.unreadable = list(dict.fromkeys(result.unreadable))
    return result
