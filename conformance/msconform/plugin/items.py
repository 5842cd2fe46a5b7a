"""One pytest item for each case."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest

from ..commands.outputs import Outputs
from ..contract.cases import Case
from ..engine import Options, Run
from ..engine.records import FAILURES, Result
from ..errors import MsconformError
from ..reporting import terminal
from ..text import one_line, printable


def give_up(error: MsconformError) -> NoReturn:
    pytest.exit(f"msconform: {printable(str(error))}", returncode=2)


class ProfileCollector(pytest.Collector):
    """The cases of one run. Unless xdist deals them out, they run ahead of their items, on ``-j`` workers."""

    def __init__(self, *, run: Run, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.run = run
        self.header = run.header()
        self.announced = ""  # the isolation in the header that was last sent; it changes if reset() fails
        self.planned: list[Case] = []

    def begin(self) -> None:
        if self.planned:
            self.run.start(self.planned)
            self.planned = []

    def parcel(self) -> dict[str, object]:
        """What `summary` needs to know of the run."""
        return {
            "profile": self.run.profile,
            "header": self.run.header(),
            "ids": sorted(self.run.ids),
            "order": [case.id for case in self.run.cases],
        }

    def collect(self) -> Iterator[CaseItem]:
        return (CaseItem.from_parent(self, name=case.id, case=case) for case in self.run.cases)


class CaseItem(pytest.Item):
    """Its report is filled in from the result, so a failure costs no traceback."""

    parent: ProfileCollector

    def __init__(self, *, case: Case, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.case = case
        self.result: Result | None = None

    def runtest(self) -> None:
        try:
            self.parent.begin()
            self.result = self.parent.run.result(self.case)
        except MsconformError as error:
            give_up(error)
        except pytest.fail.Exception as failure:  # only pytest-timeout raises one from outside
            self.result = self.parent.run.give_up(self.case, f"pytest ended it: {failure}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath / self.parent.name, 0, self.name


class Cases:
    """Collects the cases, in place of the project's tests unless paths were given too."""

    def __init__(self, runs: Sequence[Options], outputs: Outputs, alone: bool, in_worker: bool) -> None:
        self._options = runs
        self._outputs = outputs
        self._alone = alone
        self._in_worker = in_worker
        self._runs: list[Run] = []
        self.collectors: list[ProfileCollector] = []

    def _collectors(self, session: pytest.Session) -> Iterator[ProfileCollector]:
        for options in self._options:
            self._runs.append(run := Run(options))
            self._outputs.check_scope(run.profile, options.level)
            name = f"profile-{run.profile}"
            self.collectors.append(ProfileCollector.from_parent(session, name=name, nodeid=name, run=run))
            yield self.collectors[-1]

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        try:
            found = [*self._collectors(collector), *(() if self._alone else collector.collect())]
        except MsconformError as error:
            if self._in_worker:  # xdist would show an exit as an internal error
                return pytest.CollectReport("msconform", "failed", printable(str(error)), [])
            give_up(error)
        return pytest.CollectReport(collector.nodeid, "passed", None, found)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        selected: dict[ProfileCollector, list[Case]] = {}
        for item in session.items:
            if isinstance(item, CaseItem):
                selected.setdefault(item.parent, []).append(item.case)
        for collector, cases in selected.items():
            collector.run.select(cases)
            collector.planned = [] if self._in_worker else cases

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, Any]:
        report = yield
        if not isinstance(item, CaseItem) or report.when != "call" or item.result is None:
            return report
        result, collector = item.result, item.parent
        if result["outcome"] in FAILURES:
            report.outcome, report.longrepr = "failed", terminal.explain(result, collector.header)
        elif result["outcome"] != "pass":
            reason = one_line(result["reason"])
            report.outcome, report.longrepr = "skipped", (collector.name, 0, reason)
            if result["outcome"] == "known":
                report.wasxfail = reason
        parcel: dict[str, object] = {"profile": collector.run.profile, "result": result}
        if collector.announced != collector.run.isolation:
            collector.announced = collector.run.isolation
            parcel.update(collector.parcel())
        parcel["revised"] = collector.run.revised[:]
        report.msconform = json.dumps(parcel) if self._in_worker else parcel
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        for run in self._runs:
            run.close()
