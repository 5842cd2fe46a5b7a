"""Run sequences on two implementations, and keep the figures."""

from __future__ import annotations

import functools
import hashlib
import os
import time
from collections import Counter
from concurrent.futures import Executor
from typing import Any

from .. import __version__
from ..engine import Run
from ..engine.known import Known
from ..engine.privacy import Redactor
from . import excuses, rulefile
from .compare import Difference, first_difference
from .sequence import Sequence
from .shrink import shrink


def _side(run: Run) -> dict[str, Any]:
    header = run.header()
    return {**header["implementation"], "devices": header["devices"]}


def title(run: Run) -> str:
    side = _side(run)
    return " ".join(side[part] for part in ("name", "version") if part in side)


class Campaign:
    """Both runs must be at the same profile, and at level exact. ``pool`` lets them work at the same time."""

    def __init__(self, tested: Run, against: Run, known: Known, pool: Executor) -> None:
        self.tested = tested
        self.against = against
        self.profile = tested.profile
        self.findings: dict[object, str] = {}  # the text of a rule for each kind of difference
        self.digests: dict[str, None] = {}  # of the sequences that were compared, in order
        self.counts: Counter[str] = Counter()
        self.excused: Counter[str] = Counter()  # sequences, by the id of the known case
        self._deviations = excuses.deviations(known, tested, against)
        self._targets: Counter[str] = Counter()
        self._calls: set[str] = set()
        self._pool = pool
        self._unfinished = False  # whether both sides crashed or timed out in the latest comparison
        self._waited = 0.0
        self._started = time.perf_counter()

    def can_run(self, sequence: Sequence) -> bool:
        case = sequence.case(self.profile)
        return not (self.tested.capabilities.obstacle(case) or self.against.capabilities.obstacle(case))

    def _compare(self, sequence: Sequence) -> Difference | None:
        case = sequence.case(self.profile)
        start = time.perf_counter()
        other = self._pool.submit(self.against.observe, case)
        replies = self.tested.observe(case), other.result()
        self._waited += time.perf_counter() - start
        self._unfinished = all("end" in reply for reply in replies)
        return first_difference(sequence, case, *replies)

    def _examine(self, sequence: Sequence, excused: set[str]) -> Difference | None:
        """The first difference that no known deviation accounts for. Those that did go into ``excused``."""
        difference = self._compare(sequence)
        while difference:
            trials = (
                (deviation.id, rest, self._compare(rest))
                for deviation in self._deviations
                for rest in deviation.removals(sequence, difference)
            )
            for case, rest, left in trials:
                if left is None or left.symptom != difference.symptom:
                    excused.add(case)
                    sequence, difference = rest, left
                    break
            else:
                return difference
        return None

    def _shrunk(self, difference: Difference) -> Difference:
        tried: set[str] = set()

        def examine(sequence: Sequence) -> Difference | None:
            digest = sequence.case(self.profile).digest
            if digest in tried or not self.can_run(sequence):
                return None
            tried.add(digest)
            return self._examine(sequence, set())

        return shrink(difference, examine)

    def try_sequence(self, sequence: Sequence) -> str | None:
        """Compare a sequence unless it is a repeat. Returns a rule's text if it shows a new difference."""
        case = sequence.case(self.profile)
        if case.digest in self.digests:
            return None
        excused: set[str] = set()
        difference = self._examine(sequence, excused)
        self.digests[case.digest] = None
        self.excused.update(excused)
        self.counts.update(calls=len(case.steps), differing=bool(difference), unfinished=self._unfinished)
        self._calls.update(step.text for step in case.steps)
        simulated = any(run.capabilities.to_simulate(case) for run in (self.tested, self.against))
        self._targets[sequence.target + " (simulated devices)" * simulated] += 1
        return self._record(self._shrunk(difference)) if difference else None

    def _record(self, difference: Difference) -> str | None:
        """Differences that pass the same keys and differ in the same way are one kind."""
        keys = [(each.text or each.function, *each.settings()) for each in difference.sequence.actions]
        kind = repr((keys, sorted(difference.aspects)))
        if kind in self.findings:
            return None
        self.findings[kind] = rulefile.render(difference, self.profile, *self.titles)
        return self.findings[kind]

    @functools.cached_property
    def titles(self) -> tuple[str, str]:
        return title(self.tested), title(self.against)

    def figures(self) -> dict[str, Any]:
        seconds = {"implementations": self._waited, "total": time.perf_counter() - self._started}
        return {
            "msconform": __version__,
            "profile": self.profile,
            "tested": _side(self.tested),
            "against": _side(self.against),
            "sequences": len(self.digests),
            "digest": hashlib.sha256("".join(self.digests).encode()).hexdigest()[:12],
            "targets": dict(sorted(self._targets.items())),
            "calls": self.counts["calls"],
            "distinct_calls": len(self._calls),
            "unfinished": self.counts["unfinished"],
            "excused": dict(sorted(self.excused.items())),
            "differing": self.counts["differing"],
            "findings": Redactor(os.environ).redact(list(self.findings.values())),
            "seconds": {name: round(value, 1) for name, value in seconds.items()},
        }
