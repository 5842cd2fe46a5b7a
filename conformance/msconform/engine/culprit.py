"""Find out which of the many calls of a prepare step has changed what a comparison reads."""

from __future__ import annotations

from dataclasses import replace
from typing import Callable

from ..contract.cases import Case
from ..contract.steps import build_step
from . import wording
from .records import Culprit, Observation, Reply, Result


def find(case: Case, result: Result, observe: Callable[[Case], Reply]) -> Culprit | None:
    """Run the case again with fewer and fewer of the calls that come just before the failing comparison."""
    problems = result.get("problems")
    if not problems or problems[0]["aspect"] != "state":
        return None
    number, read = problems[0]["step"], problems[0]["name"]
    before, several, comparison = case.steps[: number - 1], case.steps[number - 1], case.steps[number]
    if several.kind != "prepare":
        return None

    def last_of(count: int) -> Observation | None:
        """What the last of so many calls did, if the read has changed after them."""
        *earlier, last = [call.text for call in several.group[:count]]
        steps = [
            *[build_step({"prepare": earlier})] * bool(earlier),
            build_step({"call": last, "effects": "any"}),
        ]
        reply = observe(replace(case, steps=(*before, *steps, comparison)))
        return (
            reply["steps"][-2]
            if "end" not in reply and read in reply["steps"][-1].get("changed", ())
            else None
        )

    # Where two histories are compared, even none of the calls may read differently.
    if any(
        read in each.get("changed", ())
        for each in observe(replace(case, steps=(*before, comparison)))["steps"]
    ):
        return None
    harmless, harmful = 0, len(several.group)
    while harmful - harmless > 1:
        middle = (harmless + harmful) // 2
        harmless, harmful = (harmless, middle) if last_of(middle) else (middle, harmful)
    if not (seen := last_of(harmful)):
        return None
    text = several.group[harmful - 1].text
    accepted = "returned" in seen and text in several.invalid
    return Culprit(step=number - 1, call=text, did=wording.observed_outcome(seen), should_raise=accepted)
