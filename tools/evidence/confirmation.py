"""Judge the stored observations again under today's rules, and say what confirms each case."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from msconform.contract.cases import Case
from msconform.engine import results
from msconform.engine.records import Reply, Report, Result
from msconform.reporting import store

from .tags import Tags

#: From the strongest evidence to none.
WAYS = REAL, SIMULATED, TAG, UNCONFIRMED = "real", "simulated", "tag", "unconfirmed"


def stored_reports(folder: Path) -> list[Report]:
    """The reports of real builds in a folder such as ``reports/``."""
    return [store.load(path, check=False) for path in sorted(folder.glob("mindspore-*"))]


def judge_again(report: Report, cases: Sequence[Case]) -> Iterator[tuple[Case, Result, Result]]:
    """Each case with its stored and its new result, unless its steps changed or it never ran."""
    stored = {result["id"]: result for result in report["cases"]}
    for case in cases:
        old = stored.get(case.id)
        if old and old["digest"] == case.digest and old["outcome"] != "not_applicable":
            reply: Reply = {"steps": old["observed"]}
            if "end" in old:
                reply["end"] = old["end"]
            yield case, old, results.conclude(case, reply, report["level"], old.get("simulated", ()))


@dataclass(frozen=True)
class Confirmations:
    """The cases that a real build passes, as that build's profile states them, and the runs of the tags."""

    passed: Mapping[object, set[str]]  # the ways, by `Case.content`
    tags: Tags

    @classmethod
    def of(cls, reports: Sequence[Report], suites: Mapping[str, Sequence[Case]], tags: Tags) -> Confirmations:
        passed: dict[object, set[str]] = {}
        for report in reports:
            for case, _, result in judge_again(report, suites[report["profile"]]):
                if result["outcome"] == "pass":
                    passed.setdefault(case.content, set()).add(SIMULATED if "simulated" in result else REAL)
        return cls(passed, tags)

    def status(self, case: Case, profile: str) -> str:
        """Any build counts for which the case has the same steps and expectations, but only its own tag."""
        if ways := self.passed.get(case.content):
            return min(ways, key=WAYS.index)
        verdict = self.tags.verdict(case, profile)
        return TAG if verdict and verdict.passed and not verdict.hand_written else UNCONFIRMED
