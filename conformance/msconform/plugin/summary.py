"""Gather the results into reports, and show them grouped by rule."""

from __future__ import annotations

import json
from typing import Any

import pytest

from ..commands.outputs import Outputs
from ..engine import reports
from ..engine.records import Result
from ..reporting import terminal
from ..text import printable
from .items import Cases

_PASSES_PER_DOT = 50


class Summary:
    def __init__(self, outputs: Outputs, alone: bool, cases: Cases) -> None:
        self._cases = cases
        self._outputs = outputs
        self._alone = alone
        self._runs: dict[str, dict[str, Any]] = {}  # by profile: the header, and the ids in order
        self._results: dict[str, dict[str, Result]] = {}
        self._lines: list[str] = []
        self._passes = 0
        self._abandoned = False

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # pytest's own list of failures takes quadratic time, and would repeat ours at length.
        reporter = session.config.pluginmanager.get_plugin("terminalreporter")
        if self._alone and reporter:
            session.config.option.tbstyle = "no"
            reporter.reportchars = reporter.reportchars.replace("f", "")

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed and report.nodeid == "msconform":
            self._abandon(str(report.longrepr))

    def _abandon(self, cause: str) -> None:
        self._lines += [] if self._abandoned else [f"msconform: {cause}"]
        self._abandoned = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        parcel = getattr(report, "msconform", None)
        if parcel:
            parcel = json.loads(parcel) if isinstance(parcel, str) else parcel
            if "header" in parcel:
                self._runs[parcel["profile"]] = parcel
            results = self._results.setdefault(parcel["profile"], {})
            results.update({result["id"]: result for result in (parcel["result"], *parcel["revised"])})
            self._passes += report.passed

    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        if hasattr(report, "msconform") and report.passed and self._passes % _PASSES_PER_DOT != 1:
            return "passed", "", "PASSED"
        return None

    def _conclude(self, profile: str) -> int:
        run, results = self._runs[profile], self._results[profile]
        report = reports.assemble(run["header"], [results[case] for case in run["order"] if case in results])
        self._lines += terminal.render(report).splitlines()
        for line in self._outputs.write(report, set(run["ids"])):
            if isinstance(line, str):
                self._lines.append(line)
            else:
                self._abandon(printable(str(line)))
        return reports.exit_code(report)

    def _add_unreported(self) -> None:
        """After an interruption, keep the results that were waiting behind an unfinished case."""
        for collector in self._cases.collectors:
            for result in collector.run.finished():
                if collector.run.profile not in self._runs:
                    self._runs[collector.run.profile] = collector.parcel()
                self._results.setdefault(collector.run.profile, {}).setdefault(result["id"], result)

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == pytest.ExitCode.INTERRUPTED:
            self._add_unreported()
        codes = [self._conclude(profile) for profile in self._runs]
        if self._abandoned:
            session.exitstatus = 2
        elif session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
            idle = session.config.getoption("collectonly") or not self._alone
            session.exitstatus = reports.joint_exit_code(codes) if codes or not idle else session.exitstatus

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._lines:
            terminalreporter.write_sep("=", "msconform")
            terminalreporter.write_line("\n".join(self._lines))
