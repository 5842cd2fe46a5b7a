"""One run: an implementation, a profile and a level."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import cast

from .. import __version__
from ..contract import LEVELS, suite
from ..contract.cases import Case
from ..contract.releases import DEFAULT_PROFILE
from ..contract.scope import Scope
from ..errors import UsageError
from ..privacy import Redactor
from . import known, release, reports, results, variables
from .capabilities import Capabilities
from .examiner import Examiner
from .implementation import Implementation
from .options import Options
from .records import Header, Identity, Isolation, Observation, Reply, Report, Result
from .sharing import Sharing
from .workers import Workers

_MOST_WORKERS = 8  # beyond these, the one process that judges cannot keep up
_BATCH = 100  # cases in one request to a shared process, since each request wakes two threads and a process


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """Starts the worker and builds the cases. Raises a `MsconformError` if nothing can be judged.

    Use it as a context manager, or call `close`.
    """

    def __init__(self, options: Options, implementation: Implementation | None = None) -> None:
        if options.level not in LEVELS:
            raise UsageError(f"{options.level!r} is no level; choose from {', '.join(LEVELS)}")
        self.options = options
        self.implementation = implementation or Implementation.from_options(options)
        self.jobs = options.jobs or (min(_cores(), _MOST_WORKERS) if self.implementation.is_reference else 1)
        self.notices: list[str] = []
        self.known = known.Known.load(options.known) if options.known else known.Known()
        pinning = (
            known.existing(options.write_known) if options.write_known and not options.known else self.known
        )
        self._requested = release.requested(options.profile, pinning, self.notices)
        self._own_rules = suite.own_rules(options.rules)
        self._env = variables.inherited(suite.variables(self._own_rules))
        self._workers = Workers(self.implementation, self._requested, self._env, options.timeout, self.jobs)
        # One thread more than there are workers, so that a case is judged while the next one runs.
        self._threads = ThreadPoolExecutor(self.jobs + 1)
        self._pending: dict[str, Future[Result]] = {}
        self._finished: dict[str, Result] = {}
        self.revised: list[Result] = []  # these replace passes that rested on a faulty reset()
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _meet(self) -> Capabilities:
        with self._workers.borrow() as driver:
            self.ready = self._workers.ready
            return Capabilities.find(driver, self.ready, self.options.devices)

    def _open(self) -> None:
        options, meeting = self.options, self._threads.submit(self._meet)
        if self._requested or self.implementation.is_reference:  # load the cases while the worker starts
            suite.load(self._requested or DEFAULT_PROFILE, options.level, self._own_rules)
        self.capabilities = meeting.result()
        self.profile = release.chosen(self._requested, self.ready, self.notices)
        self.known.check_scope(self.profile, options.level)
        whole = suite.load(self.profile, options.level, self._own_rules)
        self.scope = Scope(options.only, options.skip)
        self.cases = self.scope.select(whole)
        self.ids = frozenset(case.id for case in whole.cases)
        resets = self.ready.get("resets", False) and not self.implementation.foreign
        self._sharing = Sharing(resets and options.isolation == "reset", self.notices)
        self._examiner = Examiner(
            whole, self._workers, self.capabilities, self.known, self._env, self._sharing
        )
        self._examiner.claims = self.scope.claims(whole)
        self.select(self.cases)

    @property
    def isolation(self) -> Isolation:
        """What gave each case whose result counts a new process state."""
        if self._sharing.is_on:
            return "reset"
        if not self.ready.get("reusable") or self.implementation.restarts:
            return "process"
        return "command" if self.implementation.foreign else "fork"

    def observe(self, case: Case, last_reads: list[Observation] | None = None) -> Reply:
        """What the worker observed, normalised and not judged. ``last_reads`` gets a last snapshot's."""
        return self._examiner.observe(case, last_reads)

    def observe_shared(self, cases: Sequence[Case]) -> list[Reply]:
        """The same for cases that share a process, if the adapter offers ``reset()``. None is run again."""
        return self._examiner.observe_shared(cases)

    def select(self, cases: Sequence[Case]) -> None:
        """Say which cases will be judged, so that what is missing is charged to one of them."""
        self._examiner.selected = frozenset(case.id for case in cases)

    def _examine(self, case: Case) -> Result:
        result = self._examiner.check(case)
        if self._workers.closed:  # its worker was ended under it
            raise UsageError("the run is closed")
        return result

    def _revise(self, doubtful: Sequence[Case]) -> None:
        """Run again, each on its own, the cases that passed before ``reset()`` showed a fault."""
        for case in doubtful:
            self._examiner.forget(case)
            self._finished.pop(case.id, None)
        for case in (case for case in doubtful if case.id in self._examiner.selected):
            result = self._finished[case.id] = self._examine(case)
            if result["outcome"] != "pass":
                self.revised.append(result)

    def check(self, case: Case) -> Result:
        """Run and judge one case. A pass may yet be taken back: see `revised`."""
        result = self._finished.setdefault(case.id, self._examine(case))
        self._revise(self._sharing.take_doubtful())
        return result

    def _check_batch(self, cases: Sequence[Case], futures: Sequence[Future[Result]]) -> None:
        try:
            self._examiner.run_ahead(cases)
            for case, future in zip(cases, futures):
                future.set_result(self.check(case))
        except BaseException as error:
            for future in (future for future in futures if not future.done()):
                future.set_exception(error)

    def start(self, cases: Sequence[Case]) -> None:
        """Let the workers run these cases, in this order, ahead of the calls of `result`."""
        self.select(cases)
        self._finished = {}
        size = _BATCH if self._sharing.is_on else 1
        for batch in (cases[first : first + size] for first in range(0, len(cases), size)):
            futures = {case.id: Future[Result]() for case in batch}
            self._pending.update(futures)
            self._threads.submit(self._check_batch, batch, list(futures.values()))

    def result(self, case: Case) -> Result:
        future = self._pending.pop(case.id, None)
        return future.result() if future else self.check(case)

    def results(self, cases: Sequence[Case] | None = None) -> Iterator[Result]:
        """Run cases (all, by default), and yield their results in order."""
        cases = self.cases if cases is None else cases
        self.start(cases)
        return map(self.result, cases)

    def give_up(self, case: Case, detail: str) -> Result:
        """End a case that someone else's time limit has run out on."""
        result = results.conclude(
            case, {"steps": [], "end": {"outcome": "timeout", "detail": detail}}, "core", ()
        )
        self._finished[case.id] = result
        self._workers.interrupt(case.id)
        return result

    def finished(self) -> list[Result]:
        """The results so far, in the order of the cases, with those that wait behind an unfinished one."""
        return [self._finished[case.id] for case in self.cases if case.id in self._finished]

    def header(self) -> Header:
        """What a report says about the run, apart from its results."""
        described = {name: value for name, value in self.ready.items() if name in Identity.__annotations__}
        identity = cast(Identity, Redactor().redact({"name": self.implementation.name, **described}))
        if self.implementation.foreign:
            identity["command"] = True
        rules = {case.rule.id: case.rule for case in self.cases}
        header: Header = {
            "msconform": __version__,
            "implementation": identity,
            "profile": self.profile,
            "level": self.options.level,
            "devices": {
                "present": sorted(self.capabilities.present),
                "simulated": sorted(self.capabilities.simulated),
            },
            "isolation": self.isolation,
            "total": len(self.cases),
            "notices": self.notices,
            "stale": self.known.stale(self.ids),
            "rules": {name: reports.describe_rule(rule) for name, rule in rules.items()},
        }
        if self.scope.only or self.scope.skip:
            header["scope"] = {"only": list(self.scope.only), "skip": list(self.scope.skip)}
        return header

    def report(self, finished: Sequence[Result]) -> Report:
        revised = {result["id"]: result for result in self.revised}
        return reports.assemble(self.header(), [revised.get(result["id"], result) for result in finished])

    def close(self) -> None:
        """End every worker and remove every scratch folder."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._workers.stop()
        self._threads.shutdown()
        self._workers.close()
        self._pending.clear()

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
