"""Try many mutants on a few processes, against suites that are built and traced once."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from msconform import forks
from msconform.contract.releases import PROFILES
from msconform.engine import Options

from . import baseline, suites
from .mutants import Mutant
from .search import Lead
from .trial import FAILED, Bench, Verdict, copy_package

T = TypeVar("T")
R = TypeVar("R")


def _spread(task: Callable[[T], R], items: Sequence[T], jobs: int, chunk: int = 1) -> Iterator[R]:
    return itertools.chain.from_iterable(forks.spread(lambda some: list(map(task, some)), items, chunk, jobs))


class Campaign:
    """Works on a copy of `package` in `folder`. `patterns` narrows the cases as `msconform run -k` does."""

    def __init__(
        self,
        package: Path,
        folder: Path,
        jobs: int = 1,
        profiles: Sequence[str] = PROFILES,
        patterns: Sequence[str] | None = None,
    ) -> None:
        self._folder, self._jobs = folder.resolve(), jobs
        self.package = copy_package(package, self._folder)
        self.suites = {profile: suites.build(self.package, profile, patterns) for profile in profiles}
        self.baselines = dict(zip(profiles, _spread(self._measure, profiles, jobs)))

    def _measure(self, profile: str) -> baseline.Baseline:
        return baseline.measure(self.package, self.suites[profile], self._folder)

    @cached_property
    def _bench(self) -> Bench:
        """Made on first use, so that each process has its own."""
        return Bench(self.package, self._folder, self.suites, self.baselines)

    def verdicts(self, mutants: Sequence[Mutant], earlier: Mapping[str, Lead]) -> Iterator[Verdict]:
        """One for each mutant, in order. Neighbours go to one process, since they often share a killer."""
        return _spread(lambda it: self._bench.try_mutant(it, earlier.get(it.id)), mutants, self._jobs, 2)

    def false_witnesses(self, verdicts: Iterable[Verdict]) -> list[Lead]:
        """The cases that were credited with a mutant, but that the engine fails without one too."""
        credited = {verdict.lead for verdict in verdicts if verdict.lead and verdict.outcome == FAILED}
        found = []
        for profile, suite in self.suites.items():
            cases = [suite.cases[suite.numbers[lead.case]] for lead in credited if lead.profile == profile]
            with suites.open_run(self.package, Options(profile=profile)) as run:
                found += [Lead(profile, it["id"]) for it in run.results(cases) if it["outcome"] != "pass"]
        return found
