"""One report or several, joined into a matrix of rules by run. The formats share this view and its words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..engine.records import OUTCOMES, Outcome, Report, Result, RuleRecord
from ..engine.reports import rule_id, verdict
from ..text import one_line
from .causes import Cause, causes

WORST_FIRST: tuple[Outcome, ...] = ("crash", "timeout", "fail", "known", "not_applicable", "pass")
NAMES = {outcome: outcome.replace("_", " ") for outcome in OUTCOMES}
_ISOLATION = {
    "reset": "the adapter's reset() between cases, and a fork for any that did not pass",
    "fork": "a fork for each case",
    "process": "a new process for each case",
    "command": "the command starts each case from a fresh state",
}


def tally(results: Iterable[Result]) -> dict[Outcome, int]:
    """The number of cases for each outcome that occurs, the worst first."""
    counts = Counter(result["outcome"] for result in results)
    return {outcome: counts[outcome] for outcome in WORST_FIRST if counts[outcome]}


def standing(result: Result) -> str:
    """The outcome, but "blocked" for a case that is not applicable because something is missing."""
    return "blocked" if "blocked_by" in result else result["outcome"]


def isolation(report: Report) -> str | None:
    """How the cases were kept apart, in words. Older reports do not say."""
    return _ISOLATION[report["isolation"]] if "isolation" in report else None


def scope(report: Report) -> str:
    """What a run with ``--only`` or ``--skip`` claims, such as ``set_context, 2.4, core``. Else empty."""
    return one_line(verdict(report)[1].partition(": ")[2])


def incomplete(report: Report) -> str | None:
    return None if report["complete"] else f"only {len(report['cases'])} of {report['total']} cases ran"


@dataclass(frozen=True)
class Column:
    report: Report
    name: str
    detail: str  # the version, and whatever else tells this run from the others

    @property
    def label(self) -> str:
        return f"{self.name} {self.detail}".strip()

    @property
    def simulated(self) -> int:
        return sum("simulated" in result for result in self.report["cases"])

    @cached_property
    def causes(self) -> list[Cause]:
        return causes(self.report)


@dataclass(frozen=True)
class Row:
    id: str
    rule: RuleRecord  # as the first report that has it describes it
    cells: list[list[Result]]  # one for each column; empty where the run has no case of this rule


def columns(reports: Sequence[Report]) -> list[Column]:
    """A column for each report, each with a label of its own."""
    identities = [report["implementation"] for report in reports]
    labels = [[one_line(each["name"]), one_line(each.get("version", ""))] for each in identities]
    for extras in (
        [f"profile {one_line(report['profile'])}" for report in reports],
        [report["level"] for report in reports],
        [scope(report).rsplit(", ", 2)[0] or "everything" for report in reports],
        [f"run {number}" for number, _ in enumerate(reports, 1)],
    ):
        keys = [tuple(label) for label in labels]
        for label, key, extra in zip(labels, keys, extras):
            if any(other_key == key and other != extra for other_key, other in zip(keys, extras)):
                label.append(extra)
    return [
        Column(report, name, ", ".join(filter(None, rest))) for report, (name, *rest) in zip(reports, labels)
    ]


def rows(reports: Sequence[Report]) -> list[Row]:
    """A row for each rule that has a case in any report, by topic and then by id."""
    found: dict[str, Row] = {}
    for number, report in enumerate(reports):
        for result in report["cases"]:
            name = rule_id(result)
            if name not in found:
                found[name] = Row(name, report["rules"][name], [[] for _ in reports])
            found[name].cells[number].append(result)
    return sorted(found.values(), key=lambda row: (row.rule["topic"], row.id))


def cell_text(results: Sequence[Result]) -> str:
    """Such as ``2 fail, 10 pass (4 simulated)``. What is rightly missing from a release is "absent"."""
    if [(result["id"].partition("/")[2], result["outcome"]) for result in results] == [("absent", "pass")]:
        return "absent"
    text = ", ".join(f"{number} {NAMES[outcome]}" for outcome, number in tally(results).items())
    simulated = sum("simulated" in result for result in results)
    return f"{text} ({simulated} simulated)" if simulated else text or "-"
