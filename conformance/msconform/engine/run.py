"""One run: an implementation, a profile and a level."""

from __future__ import annotations

import contextlib
import queue
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from .. import __version__
from ..contract import LEVELS, releases, rules, suite
from ..contract.cases import Case
from ..errors import UsageError
from . import known, observation, reports, results, variables
from .capabilities import Capabilities
from .driver import Driver
from .implementation import Implementation
from .options import Options
from .privacy import Redactor
from .records import Header, Identity, Reply, Report, Result

_REDACTED = ("observed", "end", "problems", "instead")


class Run:
    """Starts the worker and builds the cases. Raises a `MsconformError` if nothing can be judged.

    Use it as a context manager, or call `close`.
    """

    def __init__(self, options: Options, implementation: Implementation | None = None) -> None:
        if options.level not in LEVELS:
            raise UsageError(f"{options.level!r} is no level; choose from {', '.join(LEVELS)}")
        self.options = options
        self.implementation = implementation or Implementation.from_options(options)
        self.notices: list[str] = []
        self._requested = self._resolve(options.profile) if options.profile else None
        self._written = rules.load(options.rules)
        self.known = known.Known.load(options.known) if options.known else known.Known()
        self._env = variables.inherited(name for rule in self._written for name in rule.variables())
        self._redactor = Redactor(self._env)
        self._drivers: list[Driver] = []
        self._idle: queue.SimpleQueue[Driver] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._pool: ThreadPoolExecutor | None = None
        self._closed = False
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        with self.driver() as driver:
            self.capabilities = Capabilities.find(driver, self.ready, self.options.devices)
        stated = self.ready.get("profile")
        self.profile = self._requested or (self._resolve(stated) if stated else releases.DEFAULT_PROFILE)
        if stated and releases.resolve(stated)[0] != self.profile:
            self.notices.append(
                f"the implementation states version {stated}, and is judged as {self.profile}"
            )
        self.known.check_scope(self.profile, self.options.level)
        self.cases = suite.build(self.profile, self.options.level, self._written)
        self.ids = frozenset(case.id for case in self.cases)
        self._answerable = self.ids
        self._vocabulary = observation.vocabulary(self.cases, self.profile)

    def _resolve(self, version: str) -> str:
        profile, notice = releases.resolve(version)
        self.notices += [notice] if notice else []
        return profile

    @contextlib.contextmanager
    def driver(self) -> Iterator[Driver]:
        """Borrow a worker. Another is started only while all are in use."""
        try:
            driver = self._idle.get_nowait()
        except queue.Empty:
            with self._lock:
                if self._closed:
                    raise UsageError("the run is closed") from None
                driver = Driver(self.implementation, self._requested, self._env, self.options.timeout)
                self._drivers.append(driver)
            self.ready = driver.handshake()
        try:
            yield driver
        finally:
            self._idle.put(driver)

    def observe(self, case: Case) -> Reply:
        """What the worker observed, normalised and not judged."""
        with self.driver() as driver:
            reply = driver.observe(case, self.capabilities.to_simulate(case))
        reply["steps"] = [observation.normalise(observed, self._vocabulary) for observed in reply["steps"]]
        return reply

    def select(self, cases: Sequence[Case]) -> None:
        """Say which cases will be judged, so that a missing function is charged to one of them."""
        self._answerable = frozenset(case.id for case in cases).union(self.known.entries)

    def _missing_function(self, case: Case, result: Result) -> str | None:
        """A function that the case lacks, if another case answers for that."""
        for step, observed in zip(case.steps, result["observed"]):
            if "missing" in observed and step.call and not step.expected.missing:
                blamed = suite.existence_id(step.call.function)
                if blamed != case.id and blamed in self._answerable:
                    return step.call.function
        return None

    def check(self, case: Case) -> Result:
        """Run and judge one case."""
        if obstacle := self.capabilities.obstacle(case):
            return results.not_applicable(case, obstacle)
        result = results.conclude(
            case, self.observe(case), self.options.level, self.capabilities.to_simulate(case)
        )
        if function := self._missing_function(case, result):
            reason = f"needs {function}, which is missing; {suite.existence_id(function)} fails for it"
            return results.not_applicable(case, reason)
        if result["outcome"] == "pass":
            result["observed"] = list(map(observation.without_texts, result["observed"]))
        private = {name: value for name, value in result.items() if name in _REDACTED}
        result.update(self._redactor.redact(private, case))
        self.known.apply(result)
        if result["outcome"] == "known":
            result["observed"] = list(map(observation.without_texts, result["observed"]))
        return result

    def results(self, cases: Sequence[Case] | None = None) -> Iterator[Result]:
        """Run cases (all, by default) on ``options.jobs`` workers, and yield their results in order."""
        cases = self.cases if cases is None else cases
        self.select(cases)
        self._pool = self._pool or ThreadPoolExecutor(self.options.jobs)
        return self._pool.map(self.check, cases)

    def header(self) -> Header:
        """What a report says about the run, apart from its results."""
        described = {name: value for name, value in self.ready.items() if name in Identity.__annotations__}
        return {
            "msconform": __version__,
            "implementation": Redactor({}).redact({"name": self.implementation.name, **described}),
            "profile": self.profile,
            "level": self.options.level,
            "devices": {
                "present": sorted(self.capabilities.present),
                "simulated": sorted(self.capabilities.simulated),
            },
            "total": len(self.cases),
            "notices": self.notices,
            "stale": self.known.stale(self.ids),
            "rules": {case.rule.id: reports.describe_rule(case.rule) for case in self.cases},
        }

    def report(self, finished: Sequence[Result]) -> Report:
        return reports.assemble(self.header(), finished)

    def close(self) -> None:
        """End every worker and remove every scratch folder."""
        with self._lock:
            self._closed = True
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        for driver in self._drivers:
            driver.stop()
        if self._pool:
            self._pool.shutdown()
        for driver in self._drivers:
            driver.close()

    def __enter__(self) -> Run:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
