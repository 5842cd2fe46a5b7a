"""The files that a run writes, for the command line and the pytest plugin alike."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ..engine import known
from ..engine.records import Report
from ..errors import InputError
from ..reporting import folder


@dataclass(frozen=True)
class Outputs:
    report: Path | None
    write_known: Path | None
    several: bool = False  # with several profiles, each report gets a folder of its own

    def prepare(self, profile: str, level: str) -> None:
        """Refuse now what could not be written after a long run."""
        if self.write_known:
            known.existing(self.write_known).check_scope(profile, level)
        try:
            if self.report:
                self.report.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(self.report or "", f"cannot be a folder for reports: {error.strerror}") from None

    def write(self, report: Report, ids: Collection[str]) -> list[str]:
        """Write the files, and return a line about each."""
        lines = []
        if self.report:
            place = self.report / report["profile"] if self.several else self.report
            folder.write(report, place)
            lines.append(f"wrote the report to {place}")
        if self.write_known:
            number = known.write(self.write_known, report, ids)
            lines.append(f"wrote {number} known deviations to {self.write_known}")
        return lines
