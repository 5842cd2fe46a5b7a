"""A case's entry in the report."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, Callable, cast

from ..contract.cases import Case
from ..contract.steps import OPTIONS, Step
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
    record.update(cast(Any, {name: step.message[name] for name in OPTIONS if name in step.message}))
    return record


def _mismatch(mismatch: Mismatch) -> MismatchRecord:
    expected, observed = wording.mismatch(mismatch)
    record = MismatchRecord(step=mismatch.step, expected=expected, observed=observed, aspect=mismatch.aspect)
    if mismatch.aspect not in ("outcome", "warnings", "notices", "stored"):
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


def blocked(case: Case, reason: str, blamed: str) -> Result:
    return {**not_applicable(case, reason), "blocked_by": blamed}


def _spell_out(case: Case, result: Result, mismatches: list[Mismatch]) -> None:
    """List the calls that a reproducer needs of each step with many. For all they would fill a report."""
    first = [each for each in mismatches if each.step == mismatches[0].step]
    changed = [each.names[0] for each in first if each.aspect == "state"][:3]
    if changed and case.steps[first[0].step - 1].kind == "snapshot":  # one read may have disturbed another
        changed = []
    for step, record in zip(case.steps, result["steps"]):
        if texts := [call.text for call in step.group]:
            record["calls"] = changed if changed and step.kind != "prepare" else texts


def conclude(
    case: Case,
    reply: Reply,
    level: str,
    simulated: Collection[str],
    redact: Callable[[Any], Any] | None = None,
) -> Result:
    """Judge a normalised reply. A crash or a timeout is never judged, so it never counts as a refusal.

    With ``redact``, what was observed is judged as it is, and redacted before it is worded or cut.
    """
    result, shown = describe(case), redact(reply) if redact else reply
    result["observed"] = shown["steps"]
    if simulated:
        result["simulated"] = sorted(simulated)
    if end := shown.get("end"):
        _spell_out(case, result, [])
        instead = [wording.unfinished(case, len(shown["steps"]), end)]
        return {**result, "outcome": end["outcome"], "end": end, "instead": instead}
    mismatches, followed = judge(case, reply["steps"], level)
    if mismatches:
        _spell_out(case, result, mismatches)
        if redact:
            mismatches = [
                each._replace(
                    observed=shown["steps"][each.step],
                    names=tuple(redact(list(each.names))) if each.aspect == "path" else each.names,
                )
                for each in mismatches
            ]
        instead = [wording.instead(case, mismatch) for mismatch in mismatches]
        return {**result, "outcome": "fail", "problems": list(map(_mismatch, mismatches)), "instead": instead}
    result["outcome"] = "pass"
    if followed:
        result["saw"] = followed
    return result
