"""The files that a run writes, for the command line and the pytest plugin alike."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from ..engine import known
from ..engine.records import Report
from ..errors import InputError
from ..files.writing import check_writable


class Outputs:
    """``profiles`` are those of a run of several, each of which gets a folder of its own."""

    def __init__(self, report: Path | None, write_known: Path | None, profiles: Sequence[str] = ()) -> None:
        self._report = report
        self._write_known = write_known
        self._profiles = profiles if len(profiles) > 1 else ()
        self._written: list[str] = []

    def check(self) -> None:
        """Refuse now what could not be written after a long run."""
        if self._write_known:
            known.existing(self._write_known)
            check_writable(self._write_known)
        if self._report:
            from ..reporting import folder  # slow to import

            folder.check(self._report, several=bool(self._profiles))
            for profile in self._profiles:
                folder.check(self._report / profile)

    def check_scope(self, profile: str, level: str) -> None:
        if self._write_known:
            known.existing(self._write_known).check_scope(profile, level)

    def _write_report(self, report: Report, root: Path) -> str:
        from ..reporting import folder

        place = root / report["profile"] if self._profiles else root
        folder.write(report, place)
        if self._profiles:
            self._written.append(report["profile"])
            folder.write_index(self._written, root)
        return f"wrote the report to {place}"

    def write(self, report: Report, ids: Collection[str]) -> Iterator[str | InputError]:
        """Write each file that can be written. Yields a line or an error for each."""
        if self._write_known:
            from ..engine import known_writer
            from ..reporting.causes import causes

            titles = {result["id"]: cause.title for cause in causes(report) for result in cause.results}
            try:
                number = known_writer.write(self._write_known, report, ids, titles)
                yield f"wrote {number} known deviations to {self._write_known}"
            except InputError as error:
                yield error
        if self._report:
            try:
                yield self._write_report(report, self._report)
            except InputError as error:
                yield error
