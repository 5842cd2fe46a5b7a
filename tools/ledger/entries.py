"""The ledger: for each sentence of upstream's docs, what holds the contract to it, or why nothing does."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msconform.contract import rules, suite
from msconform.contract.releases import resolve

LEDGER = Path(__file__).parents[2] / "conformance" / "ledger.json"
RELEASES = ("1.10.0", "2.0.0rc1", "2.2.14", "2.4.0", "2.4.10", "2.6.0", "2.7.2", "2.10.0")

CASES, ERRATUM = "cases", "erratum"
#: The only reasons for which a sentence may have no case.
EXCUSES = {
    "accelerator": "It needs an Ascend or GPU device.",
    "cluster": "It needs several processes that communicate.",
    "other-software": "It needs a server, a library or a state of the machine that a test cannot assume.",
    "old-release": "It needs a job on a release of which no build can be run here.",
    "out-of-reach": "A CPU build could show it, but not to a call with literal arguments or to a tiny job.",
    "speed": "It is about speed or the use of memory.",
    "untestable": "It states nothing testable.",
}


@dataclass(frozen=True)
class Entry:
    place: str
    digest: str
    releases: tuple[str, ...]  # those whose docs have the sentence
    cases: Sequence[str] = ()
    erratum: str | None = None  # the id of a rule
    excuse: str | None = None

    @property
    def name(self) -> str:
        return f"{self.place} {self.digest}"

    def standing(self, release: str) -> str | None:
        """ERRATUM if that rule holds in the release, else CASES if it has one of them, else the excuse."""
        if self.erratum in _errata(release):
            return ERRATUM
        return self.excuse if _case_ids(release).isdisjoint(self.cases) else CASES

    def problems(self) -> Iterator[str]:
        for name in self.cases:
            if not any(name in _case_ids(release) for release in self.releases):
                yield f"none of its releases has the case {name}"
        if self.erratum and not any(self.erratum in _errata(release) for release in self.releases):
            yield f"none of its releases has the erratum {self.erratum}"
        if self.excuse and self.excuse not in EXCUSES:
            yield f"{self.excuse} is none of the reasons {', '.join(EXCUSES)}"
        if open_in := [release for release in self.releases if not self.standing(release)]:
            yield f"nothing accounts for it in {', '.join(open_in)}"


@functools.cache
def _case_ids(release: str) -> frozenset[str]:
    return frozenset(case.id for case in suite.build(resolve(release)[0]))


@functools.cache
def _errata(release: str) -> frozenset[str]:
    profile = resolve(release)[0]
    return frozenset(
        each.rule.id for each in rules.load() if each.rule.erratum and each.cases(profile, "exact")
    )


def _releases(written: str) -> tuple[str, ...]:
    """As in "1.10.0, 2.4.0 to 2.6.0"."""
    spans = ([RELEASES.index(end) for end in span.split(" to ")] for span in written.split(", "))
    return tuple(release for ends in spans for release in RELEASES[ends[0] : ends[-1] + 1])


def load(path: Path = LEDGER) -> list[Entry]:
    places: Mapping[str, Mapping[str, dict[str, Any]]] = json.loads(path.read_bytes())
    return [
        Entry(place, digest, _releases(fields.pop("in")), **fields)
        for place, sentences in places.items()
        for digest, fields in sentences.items()
    ]
