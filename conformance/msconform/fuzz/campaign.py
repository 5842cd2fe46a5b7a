"""Run sequences on two implementations, and keep the figures."""

from __future__ import annotations

import functools
import hashlib
import os
import time
from collections import Counter
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

from .. import __version__
from ..contract.cases import Case
from ..engine import Run
from ..engine.known import Known
from ..engine.observation import same_outcome
from ..engine.records import Observation, Reply
from ..engine.wording import spelt_out
from ..privacy import Redactor
from . import excuses, rulefile
from .causes import Cause, FixedCall, cause_of, symptom_of
from .compare import Difference, first_difference, is_comparable
from .corpus import Corpus
from .sequence import Action, Sequence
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
        self.findings: list[str] = []  # the text of a rule for each mistake
        self.present = tested.capabilities.present | against.capabilities.present
        self._causes: dict[Cause, None] = {}
        self._rule_by_symptom: dict[object, str] = {}
        self._alike: dict[str, list[str]] = {}  # by rule: the further causes with its symptom
        self.corpus = Corpus(self.profile, tested.cases)
        self._reads: dict[object, list[str]] = {}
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
        """Both sides must have the same devices, since those decide on which target a process starts."""
        case = sequence.case(self.profile)
        return self.present <= sequence.devices and not (
            self.tested.capabilities.obstacle(case) or self.against.capabilities.obstacle(case)
        )

    def _observe(self, case: Case, reads: tuple[list[Observation], list[Observation]]) -> tuple[Reply, Reply]:
        start = time.perf_counter()
        other = self._pool.submit(self.against.observe, case, reads[1])
        replies = self.tested.observe(case, reads[0]), other.result()
        self._waited += time.perf_counter() - start
        self._unfinished = all("end" in reply for reply in replies)
        return replies

    def _compare(self, sequence: Sequence) -> Difference | None:
        case = sequence.case(self.profile)
        return first_difference(sequence, case, *self._observe(case, ([], [])))

    def _final_reads(self, sequence: Sequence) -> list[str]:
        """The reads of all the state that both sides can show on this machine."""
        machine = Sequence((), sequence.target, sequence.devices)
        if (key := (machine.target, machine.devices)) not in self._reads:
            runnable = (replace(machine, actions=(Action.fixed(read),)) for read in self.corpus.reads)
            self._reads[key] = [str(each.actions[0].text) for each in runnable if self.can_run(each)]
        return [
            read for read in self._reads[key] if is_comparable(read) and FixedCall(read) not in self._causes
        ]

    def _examine_with_state(self, sequence: Sequence, excused: set[str]) -> Difference | None:
        """Both sides end by reading all their state. A read on which they differ becomes one more action."""
        reads = self._final_reads(sequence)
        states: tuple[list[Observation], list[Observation]] = ([], [])
        replies = self._observe(sequence.case(self.profile, reads), states)
        case = sequence.case(self.profile)
        for reply in replies:
            del reply["steps"][len(case.steps) :]
        if first_difference(sequence, case, *replies):
            return self._examine(sequence, excused)
        for read, ours, theirs in zip(reads, *states):
            if not same_outcome(ours, theirs):
                longer = replace(sequence, actions=(*sequence.actions, Action.fixed(read)))
                if difference := self._examine(longer, excused):
                    return difference
        return None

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
        difference = self._examine_with_state(sequence, excused)
        self.digests[case.digest] = None
        self.excused.update(excused)
        self.counts.update(
            calls=len(case.steps), differing=int(bool(difference)), unfinished=int(self._unfinished)
        )
        self._calls.update(step.text for step in case.steps)
        simulated = any(run.capabilities.to_simulate(case) for run in (self.tested, self.against))
        self._targets[sequence.target + " (simulated devices)" * simulated] += 1
        return self._record(sequence, difference) if difference else None

    def _record(self, sequence: Sequence, difference: Difference) -> str | None:
        """Look for a cause that has not been reported, with those that have taken out of the sequence."""
        rest = sequence
        for known in self._causes:
            rest = known.removed_from(rest)
        left = difference if rest == sequence else self._examine_with_state(rest, set())
        if left is None or (cause := cause_of(shrunk := self._shrunk(left))) in self._causes:
            return None
        self._causes[cause] = None
        name = rulefile.rule_id(shrunk, self.profile)
        if (first := self._rule_by_symptom.setdefault(symptom_of(shrunk) or cause, name)) != name:
            self._alike.setdefault(first, []).append(str(cause))
            return None
        redactor = Redactor(os.environ.items()).sparing(lambda: spelt_out(shrunk.sequence.case(self.profile)))
        self.findings.append(redactor.redact(rulefile.render(shrunk, self.profile, *self.titles)))
        return self.findings[-1]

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
            "scope": {"only": self.tested.scope.only, "skip": self.tested.scope.skip},
            "sequences": len(self.digests),
            "digest": hashlib.sha256("".join(self.digests).encode()).hexdigest()[:12],
            "targets": dict(sorted(self._targets.items())),
            "calls": self.counts["calls"],
            "distinct_calls": len(self._calls),
            "unfinished": self.counts["unfinished"],
            "excused": dict(sorted(self.excused.items())),
            "differing": self.counts["differing"],
            "findings": self.findings,
            "alike": self._alike,
            "seconds": {name: round(value, 1) for name, value in seconds.items()},
        }
