"""A case's entry in the report."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from ..contract.cases import Case, Step
from ..reporting.store import Result
from . import wording
from .judge import judge


def _step(step: Step) -> dict[str, Any]:
    entry = {"call": step.text, "expected": wording.expectation(step.expected)}
    if step.documented:
        entry["documented"] = wording.expectation(step.documented)
    return {**entry, **{name: step.message[name] for name in ("setenv", "thread") if name in step.message}}


def describe(case: Case) -> Result:
    """All that a report says about a case before it has run."""
    setup = {"env": dict(case.env), "files": dict(case.files), "devices": sorted(case.devices - {"CPU"})}
    setup["absent"] = sorted(case.absent)
    return {
        "id": case.id,
        "outcome": "not_applicable",
        "level": case.level,
        "digest": case.digest,
        **{name: value for name, value in setup.items() if value},
        "steps": [_step(step) for step in case.steps],
        "observed": [],
    }


def conclude(case: Case, reply: dict[str, Any], level: str, simulated: Collection[str]) -> Result:
    """Judge a normalised reply. A crash or a timeout is never judged, so it never counts as a refusal."""
    result = {**describe(case), "observed": reply["steps"]}
    if simulated:
        result["simulated"] = sorted(simulated)
    if "end" in reply:
        end = reply["end"]
        return {**result, "outcome": end["outcome"], "end": end, "instead": [end["outcome"]]}
    problems, saw = judge(case, reply["steps"], level)
    if not problems:
        return {**result, "outcome": "pass", **({"saw": saw} if saw else {})}
    instead = [f"{case.steps[problem['step']].text} {problem['observed']}" for problem in problems]
    return {**result, "outcome": "fail", "problems": problems, "instead": instead}
