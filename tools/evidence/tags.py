"""What upstream's source did when it was run at its release tags. ``docs/evidence.md`` has the method."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from msconform.contract.cases import Case
from msconform.contract.releases import position, version_of
from msconform.engine.judge import judge
from msconform.engine.records import Observation

FILE = Path("tags", "observations.json.gz")


class Verdict(NamedTuple):
    passed: bool
    hand_written: bool  # the outcome rests on hand-written code, and not on upstream's


@dataclass(frozen=True)
class Tags:
    releases: Sequence[str]
    observations: Sequence[Observation]
    cases: Mapping[str, Sequence[Mapping[str, Any]]]

    @classmethod
    def load(cls, reports: Path) -> Tags:
        data = json.loads(gzip.decompress((reports / FILE).read_bytes()))
        return cls(data["releases"], data["observations"], data["cases"])

    def has(self, profile: str) -> bool:
        return version_of(profile) in self.releases

    def entry(self, case: Case, profile: str) -> Mapping[str, Any] | None:
        """What a release's tag did in a case, unless it has not run the case with today's steps."""
        for entry in self.cases.get(case.id, ()):
            for digest, first, last in entry["seen-on"]:
                if digest == case.digest and position(first) <= position(profile) <= position(last):
                    return entry
        return None

    def verdict(self, case: Case, profile: str) -> Verdict | None:
        """Judge that again, under today's expectations."""
        if (entry := self.entry(case, profile)) is None:
            return None
        observed = [self.observations[index] for index in entry["observed"]]
        return Verdict(not judge(case, observed, "exact").mismatches, "hand-written" in entry)

    def verdicts(self, cases: Iterable[Case], profile: str) -> dict[str, Verdict]:
        """By id, for the cases that the tag has run."""
        return {case.id: verdict for case in cases if (verdict := self.verdict(case, profile))}
