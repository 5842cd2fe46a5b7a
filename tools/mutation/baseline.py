"""One traced pass over the unmutated reference: which cases run which lines."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msconform.engine import Options
from msconform.engine.judge import judge

from . import picture, tracer
from .picture import Picture
from .suites import Suite, open_run

Line = tuple[str, int]


@dataclass(frozen=True)
class Baseline:
    at_import: set[Line]  # run by the import that the cases share
    after_import: Picture
    reach: dict[Line, list[int]]  # the passing cases that run a line themselves
    passing: list[int]
    failing: list[str]  # these say nothing about a mutant

    @cached_property
    def imported(self) -> set[str]:
        """The files that the shared import runs. Any other is imported by the first case that needs it."""
        return {file for file, _ in self.at_import}

    @cached_property
    def by_file(self) -> dict[str, set[int]]:
        """The passing cases that run any line of a file."""
        found = defaultdict(set)
        for (file, _), numbers in self.reach.items():
            found[file].update(numbers)
        return dict(found)


def measure(package: Path, suite: Suite, folder: Path) -> Baseline:
    after_import = picture.take(package, suite.profile, folder)
    if after_import is None:
        raise RuntimeError(f"the unmutated reference cannot be imported as {suite.profile}")
    if picture.take(package, suite.profile, folder) != after_import:
        raise RuntimeError("two imports of the unmutated reference leave different data behind")
    log = folder / f"lines-{suite.profile}.log"
    reach = defaultdict(list)
    passing, failing = [], []
    options = Options(profile=suite.profile)
    with open_run(package, options, tracer.__file__, str(package), str(log)) as run, log.open() as logged:

        def new_lines() -> set[Line]:
            return {(file, int(number)) for file, number in map(str.split, logged.readlines())}

        at_import = new_lines()
        for number, case in enumerate(suite.cases):
            (reply,) = [run.observe(case)] if case.watches_import else run.observe_shared([case])
            lines = new_lines()
            if "end" in reply or judge(case, reply["steps"], "exact").mismatches:
                failing.append(case.id)
                continue
            passing.append(number)
            for line in lines:
                reach[line].append(number)
    log.unlink()
    return Baseline(at_import, after_import, dict(reach), passing, failing)
