"""The cases that may catch a mutant: level exact, less those that cost much and add little."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from msconform.contract import releases, suite
from msconform.contract.cases import Case
from msconform.contract.contents import Suite as Contents
from msconform.engine import Implementation, Options, Run

_MOST_READS = 20


@dataclass(frozen=True)
class Suite:
    profile: str
    whole: Contents  # held, or each mutant's run would load it again
    cases: Sequence[Case]
    numbers: dict[str, int]  # a case's place in `cases`, by its id
    contents: list[int]  # for each case, a number that is the same in every profile where the case is
    mentions: dict[
        str, set[int]
    ]  # the cases whose id, calls or variables hold a word; with "/", their rule's id


def open_run(package: Path, options: Options, *wrapper: str) -> Run:
    """A run of a copy of the reference. ``wrapper`` is the command of a script that starts the worker."""
    options = replace(options, level="exact", jobs=1)
    plain = Implementation.bundled("reference", options, package)
    python, *worker = plain.argv
    return Run(options, replace(plain, argv=(python, "-S", *wrapper, *worker)))


def _reads_all_state(case: Case) -> bool:
    return sum(len(step.group) for step in case.steps) > _MOST_READS


def _worth_running(cases: Sequence[Case], profile: str) -> list[Case]:
    """None that reads all state. A release with no short name keeps what tells it from its neighbours."""
    cases = [case for case in cases if not _reads_all_state(case)]
    if profile in releases.SHORT_NAMES.values():
        return list(cases)
    place = releases.position(profile)
    neighbours = releases.PROFILES[place - 1 : place + 2 : 2]
    shared = set.intersection(*({case.content for case in suite.build(name)} for name in neighbours))
    return [*cases[:1], *(case for case in cases[1:] if case.content not in shared)]


def build(package: Path, profile: str, patterns: Sequence[str] | None = None) -> Suite:
    with open_run(package, Options(profile=profile)) as run:
        cases = [case for case in suite.select(run.cases, patterns) if not run.capabilities.obstacle(case)]
    return _index(profile, _worth_running(cases, profile))


def _index(profile: str, cases: Sequence[Case]) -> Suite:
    mentions = defaultdict(set)
    for number, case in enumerate(cases):
        changes = [
            change for step in case.steps for change in (step.message.get("setenv", ()), step.expected.env)
        ]
        variables = [name for change in (case.env, *changes) for name in change]
        texts = [case.id, *variables, *map(str, case.files.values()), *(step.text for step in case.steps)]
        for word in re.findall(r"\w+", " ".join(texts)):
            mentions[word].add(number)
        for word in re.findall(r"\w+", case.rule.id):
            mentions[f"{word}/"].add(number)
    numbers = {case.id: number for number, case in enumerate(cases)}
    contents = [hash(case.content) for case in cases]
    return Suite(profile, suite.load(profile), cases, numbers, contents, dict(mentions))
