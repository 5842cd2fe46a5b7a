"""The cases that may catch a mutant: level exact, and all that apply to the reference."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from msconform.contract import suite
from msconform.contract.cases import Case
from msconform.engine import Implementation, Options, Run


@dataclass(frozen=True)
class Suite:
    profile: str
    cases: Sequence[Case]
    vocabulary: frozenset[str]
    numbers: dict[str, int]  # a case's place in `cases`, by its id
    mentions: dict[str, set[int]]  # the cases whose id, calls or variables hold a word


def simulated(case: Case) -> list[str]:
    return sorted(case.devices - {"CPU"})


def open_run(package: Path, profile: str) -> Run:
    options = Options(profile=profile, level="exact")
    return Run(options, Implementation.bundled("reference", options, package))


def build(package: Path, profile: str, patterns: Sequence[str] | None = None) -> Suite:
    with open_run(package, profile) as run:
        cases = [case for case in suite.select(run.cases, patterns) if not run.capabilities.obstacle(case)]
    mentions = defaultdict(set)
    for number, case in enumerate(cases):
        changes = [
            change for step in case.steps for change in (step.message.get("setenv", ()), step.expected.env)
        ]
        variables = [name for change in (case.env, *changes) for name in change]
        texts = [case.id, *variables, *map(str, case.files.values()), *(step.text for step in case.steps)]
        for word in re.findall(r"\w+", " ".join(texts)):
            mentions[word].add(number)
    numbers = {case.id: number for number, case in enumerate(cases)}
    return Suite(profile, cases, suite.load(profile).vocabulary, numbers, dict(mentions))
