"""Check files and folders, each against the profiles of its project."""

from __future__ import annotations

import gc
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Callable, NamedTuple

from .. import forks
from ..contract.releases import position
from ..errors import InputError
from ..files import source
from ..files.source import Source, Span
from ..project.discovery import Discovery, File, Problem
from ..project.settings import Projects, Settings
from ..upgrade.script_in_project import SearchDepth
from . import readers, registry
from .checker import Checked, Checker
from .edits.repair import Repair, repair
from .findings import ERROR, NOTE, Finding, Findings, Fix, add
from .tally import Tally

Files = Sequence[tuple[File, Settings]]
_MANY_FILES = 200  # from so many on, all cores share the work
_FILES_AT_A_TIME = 40


class Fixing(NamedTuple):
    write: bool  # otherwise the repairs are only collected
    unsafe: bool
    begun: list[Repair]  # each is put here before its file is written, for a run that is cut short


@dataclass
class Result:
    findings: Findings = field(default_factory=dict)
    silenced: set[Finding] = field(default_factory=set)
    unreadable: list[Problem] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # too large, and not asked for by name
    tally: Tally = field(default_factory=Tally)
    files: int = 0
    settings: list[Settings] = field(default_factory=list)  # those by which anything was judged
    repairs: list[Repair] = field(default_factory=list)
    knows_fixes: bool = True  # they are not worked out for the files of a folder unless they are asked for

    @cached_property
    def profiles(self) -> list[str]:
        return sorted({profile for each in self.settings for profile in each.profiles}, key=position)

    @property
    def is_named(self) -> bool:
        """Whether the user has named profiles, as against leaving them to be inferred."""
        return any(not each.is_inferred for each in self.settings)

    @property
    def device(self) -> str | None:
        devices = {each.device for each in self.settings}
        return devices.pop() if len(devices) == 1 else None

    @property
    def notices(self) -> list[str]:
        return list(dict.fromkeys(notice for each in self.settings for notice in each.notices))

    @property
    def unknown_releases(self) -> list[str]:
        return list(dict.fromkeys(each.unknown_release for each in self.settings if each.unknown_release))

    @property
    def errors(self) -> int:
        return sum(finding.severity == ERROR for finding in self.findings)

    def failing(self, strict: bool) -> list[Finding]:
        return [each for each in self.findings if each.severity == ERROR or (strict and not each.advisory)]

    @cached_property
    def fixable(self) -> dict[Finding, Fix]:
        """A fix that would also change a silenced key is none."""
        barred = {None, *(finding.fix for finding in self.silenced)}
        return {each: each.fix for each in self.findings if each.fix and each.fix not in barred}

    def exit_code(self, strict: bool = False) -> int:
        return 2 if self.unreadable or self.unknown_releases else int(bool(self.failing(strict)))

    def take(self, checked: Checked, settings: Settings) -> None:
        for finding, profiles in checked.findings.items():
            add(self.findings, [finding], profiles)
        self.silenced |= checked.silenced
        events = [(event, profile) for profile, each in checked.programs.items() for event in each.events]
        for event, profile in events:
            self.tally.add(event, profile)
        if (events or checked.findings) and settings not in self.settings:
            self.settings.append(settings)

    def join(self, other: Result) -> None:
        """Take in the result of other files, in which nothing was fixed."""
        for finding, profiles in other.findings.items():
            add(self.findings, [finding], profiles)
        self.silenced |= other.silenced
        self.unreadable += other.unreadable
        self.skipped += other.skipped
        self.tally.join(other.tally)
        self.files += other.files
        self.settings += [each for each in other.settings if each not in self.settings]
        self.knows_fixes &= other.knows_fixes


def _too_large(file: File) -> bool:
    return os.path.isfile(file.path) and os.path.getsize(file.path) > source.size_limit(file.language)


def _folder(path: str) -> Path:
    return Path(os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path)))


def _fixed(
    file: Source, check_file: Callable[[Source], Checked], fixing: Fixing | None, result: Result
) -> Checked:
    """What is left to report. A file that cannot be fixed is reported as it is."""
    checked = check_file(file)
    try:
        if fixing and (repaired := repair(file, checked, check_file, fixing.unsafe)):
            if fixing.write:
                fixing.begun.append(repaired)
                repaired.new.save(repaired.old)
            result.repairs.append(repaired)
            return repaired.checked
    except InputError as error:
        result.unreadable.append(Problem(file.path, None, error.cause))
    return checked


def _check_files(files: Files, checker: Checker, fixing: Fixing | None, result: Result) -> None:
    depth = checker.shared[SearchDepth]
    for file, settings in files:
        if not file.named and _too_large(file):
            result.skipped.append(file.path)
            continue
        depth.is_full = file.named or bool(fixing)
        result.knows_fixes &= depth.is_full
        try:
            check_file = partial(checker.check, settings=settings, named=file.named)
            result.take(_fixed(source.load(file.path, file.language), check_file, fixing, result), settings)
            result.files += 1
        except InputError as error:
            outline = error.outline if isinstance(error, source.Undecodable) and not file.named else None
            if outline and not readers.concerns(outline, settings.config_keys):
                result.files += 1  # as any other file that has nothing to do with MindSpore
            else:
                result.unreadable.append(Problem(str(error.path), error.line, error.cause))


def _check_apart(checker: Checker, files: Files) -> tuple[Result, set[str]]:
    """For another process. The events stay there, since they hold whole syntax trees."""
    _check_files(files, checker, None, result := Result())
    result.findings = {replace(each, event=None): held for each, held in result.findings.items()}
    result.silenced = {replace(each, event=None) for each in result.silenced}
    return result, checker.launched.with_ranks


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Syntax trees are very many objects, so the usual search for garbage slows a run noticeably."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_rare_collections()
def check(
    paths: list[str],
    given: Settings,
    skip_unrelated: bool = False,
    show_unchecked: bool = False,
    fixing: Fixing | None = None,
    ranks: int | None = None,
) -> Result:
    """With `skip_unrelated`, a file in `paths` is treated as one that is found in a folder.

    Raises InputError for a project's settings that cannot be used.
    """
    projects = Projects(given, registry.checks())
    discovery = Discovery(projects)
    for path in paths:
        discovery.add(path, not skip_unrelated)
    checker = Checker(show_unchecked, {real: file.path for real, file in discovery.files.items()}, ranks)
    checker.shared[SearchDepth] = SearchDepth({_folder(os.path.realpath(path)) for path in paths})
    result = Result(unreadable=discovery.problems)
    files = [(file, projects.settings(_folder(file.path))) for file in discovery.files.values()]
    # Launchers come first, since they give the other files their number of ranks.
    for are_launchers in (True, False):
        batch = [each for each in files if (each[0].language == source.SHELL) == are_launchers]
        if fixing or len(batch) < _MANY_FILES:
            _check_files(batch, checker, fixing, result)
            continue
        for part, with_ranks in forks.spread(partial(_check_apart, checker), batch, _FILES_AT_A_TIME):
            result.join(part)
            checker.launched.with_ranks |= with_ranks
    for link in discovery.unfollowed():
        cause, advice = "this link to a folder is not followed", "name it to check it, or exclude it"
        finding = Finding(Span(link), NOTE, cause, advice, "unchecked")
        settings = projects.settings(_folder(link).parent)
        if settings.reports(finding.code):
            result.take(Checked({}, {finding: list(settings.profiles)}), settings)
    result.settings = result.settings or [projects.settings(_folder(paths[0]))]
    result.findings = dict(
        sorted(result.findings.items(), key=lambda item: (item[0].span[:4], item[0].severity))
    )
    result.unreadable = list(dict.fromkeys(result.unreadable))
    return result
