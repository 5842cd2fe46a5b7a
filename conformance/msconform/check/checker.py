"""Check one file."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, cast

from ..files import source
from ..files.source import Source, Span
from ..privacy import Redactor, is_secret
from ..project.settings import Settings
from . import readers, registry
from .events import Call, Export, Launch, RankTable, Unchecked
from .findings import ERROR, NOTE, Finding, Findings, Fix, add
from .job import Job
from .launched import Launched
from .other_code import OtherCode
from .possible_releases import weighed
from .readers import ownkeys
from .readers.program import Program, Request
from .silencing import Silencers
from .tally import values


@dataclass
class Checked:
    programs: dict[str, Program]  # by profile
    findings: Findings = field(default_factory=dict)
    silenced: set[Finding] = field(default_factory=set)


def _nothing_found(program: Program) -> Iterator[Finding]:
    """The note for a named file in which no setting is judged."""
    events, span = program.events, Span(program.source.path)
    starts_a_job = any(isinstance(event, Launch) and event.plan and event.plan.is_group for event in events)
    if starts_a_job or any(isinstance(event, (Call, Export, RankTable)) for event in events):
        return
    if program.source.language in (source.YAML, source.JSON):
        fix = f"{ownkeys.ADVICE}, or pass --dialect plain for flat ones"
        yield Finding(span, NOTE, "no setting of MindSpore is recognised in this file", fix, "unchecked")
    elif not any(isinstance(event, Unchecked) for event in events):
        cause, fix = (
            "no setting of MindSpore is made in this file",
            "check the files that it imports or starts",
        )
        yield Finding(span, NOTE, cause, fix, "unchecked", advisory=True)


def _redacted(finding: Finding, profile: str) -> Finding:
    """A finding does not quote a password of its call, nor the login in a URL."""
    nodes = [
        node for name, node in (values(finding.event, profile) if finding.event else ()) if is_secret(name)
    ]
    for node in nodes:
        nodes += (*node.options, *node.children())
    if not (nodes or "://" in finding.cause + finding.advice):
        return finding
    redactor = Redactor(passwords=[node.plain() for node in nodes])
    return replace(finding, cause=redactor.redact(finding.cause), advice=redactor.redact(finding.advice))


def _contradicting(findings: Findings) -> Iterator[tuple[Fix, str]]:
    """Where two checks would change one key in different ways, neither does."""
    by_key: dict[Span, dict[Fix, str]] = {}
    for finding in findings:
        for key in finding.fix.keys if finding.fix else ():
            by_key.setdefault(key, {})[cast(Fix, finding.fix)] = finding.code
    for fixes in by_key.values():
        for (fix, code), (other, other_code) in itertools.permutations(fixes.items(), 2):
            if code != other_code and fix.edits != other.edits:
                yield fix, f"{other_code} would change it in another way"


def _hiding(findings: Findings) -> Iterator[tuple[Fix, str]]:
    """A key with a part in another finding stays, or that finding would vanish and its cause remain."""
    others = (each for each in findings if not (each.fix or each.code in ("deprecated", "unchecked")))
    troubled = {span[:4]: each.code for each in others for span in (each.span, *each.related)}
    for each in findings:
        for span in (each.span, each.event.span) if each.fix and each.event and not each.fix.is_local else ():
            if span[:4] in troubled:
                yield cast(Fix, each.fix), f"that would hide a finding of {troubled[span[:4]]}"


def _without(withheld: dict[Fix, str], findings: Findings) -> Findings:
    """The findings, with a reason in place of some fixes."""
    kept: Findings = {}
    for finding, profiles in findings.items():
        if finding.fix and finding.fix in withheld:
            advice = f"{finding.advice} (not fixed, since {withheld[finding.fix]})"
            finding = replace(finding, advice=advice, fix=None)
        add(kept, [finding], profiles)
    return kept


@dataclass
class Checker:
    """It lives for one run."""

    show_unchecked: bool = False
    spellings: dict[str, str] = field(default_factory=dict)  # by real path: one, however a file is reached
    ranks: int | None = None  # of a job whose launcher does not show them
    shared: dict[Any, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.launched = self.shared[Launched] = Launched(self.shared, frozenset(self.spellings), self.ranks)

    def _judge(
        self, program: Program, other: OtherCode, profile: str, settings: Settings, named: bool
    ) -> list[Finding]:
        job = Job(program, profile, settings.device, settings.profiles, self.show_unchecked, self.shared)
        job.ranks = self.launched.ranks_of(program)
        found = [_redacted(each.softened(other.excuse(each)), profile) for each in registry.findings(job)]
        found += other.notes(profile)
        errors = {(each.span, each.code) for each in found if each.severity == ERROR}
        # A second way to the same code may be less certain, and adds nothing to an error.
        found = [each for each in found if each.severity == ERROR or (each.span, each.code) not in errors]
        once = {
            (each.span, each.code, each.related[0]) if each.related else each: each
            for each in reversed(found)
        }
        return list(reversed(once.values())) or list(_nothing_found(program) if named else ())

    def check(self, file: Source, settings: Settings, named: bool) -> Checked:
        """`named` says that the user asked for this very file. Raises InputError."""
        bases: list[Source] = []

        def load(path: str) -> Source:
            path = self.spellings.setdefault(os.path.realpath(path), path)
            bases.append(source.load(path, source.language(path) or source.YAML))
            return bases[-1]

        for_names = settings.profiles[-1:] if settings.is_inferred else settings.profiles
        request = Request(
            settings.profiles, named, settings.dialect, settings.config_keys, load, self.ranks, for_names
        )
        programs = readers.read(file, request)
        found: Findings = {}
        program = programs[settings.profiles[-1]]  # only a config's differs between releases
        other = OtherCode(program, self.shared)
        program.events += [
            *other.unchecked(settings.profiles[-1]),
            *self.launched.unchecked(program, settings.profiles[-1]),
        ]
        for profile, each_program in programs.items():
            add(found, self._judge(each_program, other, profile, settings, named), [profile])
        if settings.is_inferred:
            found = weighed(found, settings.profiles)
        found = _without(dict(_hiding(found)), found)
        silencers = Silencers()
        for each in (*bases, *(program.cells or [file])) if found or program.events else ():
            add(found, silencers.read(each), settings.profiles)
        silencers.widen(program.statements)
        checked = Checked(programs)
        for finding in (each for each in found if settings.reports(each.code)):
            if silencers.hide(finding):
                checked.silenced.add(finding)
            else:
                checked.findings[finding] = found[finding]
        checked.findings = _without(dict(_contradicting(checked.findings)), checked.findings)
        return checked
