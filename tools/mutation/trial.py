"""Decide one mutant's fate. The screen only points at a case: it is the engine that fails it."""

from __future__ import annotations

import compileall
import mmap
import py_compile
import shutil
import tempfile
import time
import warnings
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msconform.contract import rules
from msconform.engine import Implementation, Options, exchange, observation, results, variables
from msconform.engine.driver import Driver
from msconform.errors import AdapterError

from . import fence
from .baseline import Baseline
from .mutants import Mutant
from .screen import Screen, Unimportable, forked
from .search import Lead, leads
from .suites import Suite, simulated

FAILED, UNIMPORTABLE, TIMEOUT, SURVIVED = "failed", "unimportable", "timeout", "survived"
_TIMEOUT = 4.0
_NEIGHBOURS = 6
_BY_CONTENT = py_compile.PycInvalidationMode.CHECKED_HASH  # two mutants can share a size and a second


@dataclass(frozen=True)
class Verdict:
    outcome: str
    lead: Lead | None  # the case that the mutant did not pass
    seconds: float


def _store(path: Path, source: str) -> None:
    """Compile it here, or a case that watches the import would be credited with the compiler's warnings."""
    path.write_text(source, "utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        py_compile.compile(str(path), doraise=True, invalidation_mode=_BY_CONTENT)


def copy_package(package: Path, folder: Path) -> Path:
    copy = folder / package.name
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(copy, quiet=1, invalidation_mode=_BY_CONTENT)
    return copy


class Bench:
    """A private copy of the reference, on which mutants are tried one at a time."""

    def __init__(
        self, package: Path, folder: Path, suites: Mapping[str, Suite], baselines: Mapping[str, Baseline]
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=folder))
        self._package = copy_package(package, self._folder)
        self._suites, self._baselines = suites, baselines
        self._env = variables.inherited(name for rule in rules.load() for name in rule.variables())
        plain = Implementation.bundled("reference", Options(fork=False), self._package)
        argv = (plain.argv[0], "-S", fence.__file__, str(self._folder), *plain.argv[1:])
        self._worker = replace(plain, argv=argv)
        self._progress = mmap.mmap(-1, 4096)  # the screen's current case, which outlives its crash
        self._killers: dict[str, list[Lead]] = defaultdict(list)

    def _is_usable(self, lead: Lead) -> bool:
        exists = lead.profile in self._suites and lead.case in self._suites[lead.profile].numbers
        return exists and lead.case not in self._baselines[lead.profile].failing

    def _screen(self, mutant: Mutant, hints: list[Lead], cleared: Collection[Lead]) -> bool:
        """Whether the mutant passes everything that could reach it."""
        screen = Screen(self._package)
        try:
            for step in leads(mutant, self._suites, self._baselines, screen, hints):
                lead = step if isinstance(step, Lead) else Lead(step, "")
                if lead in cleared:
                    continue
                self._progress.seek(0)
                self._progress.write(f"{lead.profile} {lead.case}\n".encode())
                suite = self._suites[lead.profile]
                if lead.case and not screen.passes(suite, suite.cases[suite.numbers[lead.case]]):
                    return False
        except Unimportable:
            return False
        return True

    def confirm(self, lead: Lead) -> str | None:
        """How a case ends in the engine, in a new process, or None if it passes."""
        suite = self._suites[lead.profile]
        case = suite.cases[
            suite.numbers[lead.case] if lead.case else self._baselines[lead.profile].passing[0]
        ]
        driver = Driver(self._worker, lead.profile, self._env, _TIMEOUT)
        try:
            reply = exchange.observe(driver, case, simulated(case))
        except AdapterError:  # the adapter's choice of devices, which the import also makes, raised
            return UNIMPORTABLE
        finally:
            driver.close()
        observation.normalise(case, reply["steps"], suite.vocabulary)
        outcome = results.conclude(case, reply, "exact", simulated(case))["outcome"]
        if outcome == "crash" and reply["end"]["detail"].startswith("the import raised"):
            return UNIMPORTABLE
        return {"pass": None, "timeout": TIMEOUT}.get(outcome, FAILED)

    def _decide(self, mutant: Mutant, earlier: Lead | None) -> tuple[str, Lead | None]:
        if earlier and self._is_usable(earlier) and (outcome := self.confirm(earlier)):
            return outcome, earlier
        hints = self._killers[mutant.place][:_NEIGHBOURS]
        cleared: set[Lead] = set()
        while not forked(partial(self._screen, mutant, hints, cleared), self._folder):
            self._progress.seek(0)
            lead = Lead(*self._progress.readline().decode().rstrip("\n").split(" ", 1))
            if outcome := self.confirm(lead):
                return outcome, lead
            if lead in cleared or not lead.case:
                raise RuntimeError(f"the screen cannot get past {lead} with the mutant {mutant.id}")
            cleared.add(lead)
        return SURVIVED, None

    def try_mutant(self, mutant: Mutant, earlier: Lead | None = None) -> Verdict:
        """`earlier` is the case that caught it in another run, which is tried first."""
        started = time.monotonic()
        path = self._package / mutant.file
        source = path.read_text("utf-8")
        with tempfile.TemporaryDirectory(dir=self._folder) as scratch:
            default, tempfile.tempdir = tempfile.tempdir, scratch
            try:
                _store(path, mutant.apply(source))
                outcome, lead = self._decide(mutant, earlier)
            finally:
                _store(path, source)
                tempfile.tempdir = default
        if lead and outcome == FAILED:
            self._killers[mutant.place] = list(dict.fromkeys([lead, *self._killers[mutant.place]]))
        return Verdict(outcome, lead, time.monotonic() - started)
