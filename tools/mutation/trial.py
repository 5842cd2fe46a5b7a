"""Decide one mutant's fate, by running on it the cases that could catch it."""

from __future__ import annotations

import compileall
import contextlib
import py_compile
import shutil
import tempfile
import time
import warnings
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msconform.engine import Options, Run
from msconform.engine.records import FAILURES, Result
from msconform.errors import AdapterError

from . import fence, picture
from .baseline import Baseline
from .mutants import Mutant
from .search import Lead, leads
from .suites import Suite, open_run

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


def _outcome(result: Result) -> str:
    if result["outcome"] == "crash" and result["end"]["detail"].startswith("the import raised"):
        return UNIMPORTABLE
    return TIMEOUT if result["outcome"] == "timeout" else FAILED


class Bench:
    """A private copy of the reference, on which mutants are tried one at a time."""

    def __init__(
        self, package: Path, folder: Path, suites: Mapping[str, Suite], baselines: Mapping[str, Baseline]
    ) -> None:
        self._folder = Path(tempfile.mkdtemp(dir=folder))
        self._package = copy_package(package, self._folder)
        self._suites, self._baselines = suites, baselines
        self._killers: dict[str, list[Lead]] = defaultdict(list)

    def _is_usable(self, lead: Lead) -> bool:
        exists = lead.profile in self._suites and lead.case in self._suites[lead.profile].numbers
        return exists and lead.case not in self._baselines[lead.profile].failing

    def _decide(self, mutant: Mutant, earlier: Lead | None) -> tuple[str, Lead | None]:
        hints = [earlier] if earlier and self._is_usable(earlier) else []
        hints += self._killers[mutant.place][:_NEIGHBOURS]
        picture_of = partial(picture.take, self._package, folder=self._folder)
        runs: dict[str, Run] = {}
        with contextlib.ExitStack() as stack:
            for profile, cases in leads(mutant, self._suites, self._baselines, picture_of, hints):
                try:
                    if profile not in runs:
                        options = Options(profile=profile, timeout=_TIMEOUT)
                        run = open_run(self._package, options, fence.__file__, str(self._folder))
                        runs[profile] = stack.enter_context(run)
                    for result in runs[profile].results(cases):
                        # A blocked case stands for the one that fails for what the mutant lacks.
                        if result["outcome"] in FAILURES or "blocked_by" in result:
                            return _outcome(result), Lead(profile, result["id"])
                except AdapterError as error:  # in the import, or in the choice of devices that it also makes
                    return TIMEOUT if "no answer in" in error.cause else UNIMPORTABLE, None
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
