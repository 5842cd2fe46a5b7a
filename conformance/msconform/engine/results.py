"""A case's entry in the report."""

from __future__ import annotations

from collections.abc import Collection

from ..contract.cases import Case, Step
from ..contract.values import ANYTHING
from . import wording
from .judge import Mismatch, judge
from .records import MismatchRecord, Reply, Result, StepRecord


def _step(step: Step) -> StepRecord:
    expected = step.expected
    record: StepRecord = {"call": step.text, "expected": wording.expectation(expected)}
    if expected.missing or expected.raises or expected.returns != ANYTHING:
        record["outcome"] = "missing" if expected.missing else "raises" if expected.raises else "returns"
    if step.documented:
        record["documented"] = wording.expectation(step.documented)
    if expected.env:
        record["variables"] = list(expected.env)
    if expected.files:
        record["writes"] = True
    if "setenv" in step.message:
        record["setenv"] = step.message["setenv"]
    if "thread" in step.message:
        record["thread"] = True
    return record


def _mismatch(mismatch: Mismatch) -> MismatchRecord:
    expected, observed = wording.mismatch(mismatch)
    record = MismatchRecord(step=mismatch.step, expected=expected, observed=observed, aspect=mismatch.aspect)
    if mismatch.aspect in ("variable", "path"):
        record["name"] = mismatch.names[0]
    return record


def describe(case: Case) -> Result:
    """All that a report says about a case before it has run."""
    result = Result(
        id=case.id,
        outcome="not_applicable",
        level=case.level,
        digest=case.digest,
        steps=list(map(_step, case.steps)),
        observed=[],
    )
    if case.env:
        result["env"] = dict(case.env)
    if case.files:
        result["files"] = dict(case.files)
    if devices := sorted(case.devices - {"CPU"}):
        result["devices"] = devices
    if case.absent:
        result["absent"] = sorted(case.absent)
    return result


def not_applicable(case: Case, reason: str) -> Result:
    return {**describe(case), "reason": reason}


def conclude(case: Case, reply: Reply, level: str, simulated: Collection[str]) -> Result:
    """Judge a normalised reply. A crash or a timeout is never judged, so it never counts as a refusal."""
    result = describe(case)
    result["observed"] = reply["steps"]
    if simulated:
        result["simulated"] = sorted(simulated)
    if end := reply.get("end"):
        return {**result, "outcome": end["outcome"], "end": end, "instead": [end["outcome"]]}
    mismatches, followed = judge(case, reply["steps"], level)
    if mismatches:
        instead = [wording.instead(case, mismatch) for mismatch in mismatches]
        return {**result, "outcome": "fail", "problems": list(map(_mismatch, mismatches)), "instead": instead}
    result["outcome"] = "pass"
    if followed:
        result["saw"] = followed
    return result
