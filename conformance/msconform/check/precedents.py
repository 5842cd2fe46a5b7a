"""What the cases of the written rules show, for facts that no schema holds.

A check asks here in which releases a rule holds, so that it never states a boundary itself.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator
from pathlib import Path

from ..contract import LEVELS, rules
from ..contract.calls import Call
from ..contract.rules import WrittenRule
from ..files import resources


@functools.cache
def _rule(name: str) -> WrittenRule:
    """It reads only the file that has the rule, since reading them all would slow every run."""
    files = (path for path in resources.RULES.glob("*.yaml") if f"id: {name}".encode() in path.read_bytes())
    return next(each for path in files for each in _rules_of(path) if each.rule.id == name)


@functools.cache
def _rules_of(path: Path) -> list[WrittenRule]:
    return rules.load_file(path, check=False)


@functools.cache
def holds(name: str, profile: str) -> bool:
    """Whether a release has a rule, or a case that is named as ``RULE/CASE``."""
    rule, _, case = name.partition("/")
    written = _rule(rule)
    return bool(written.case(case, profile, LEVELS[-1]) if case else written.cases(profile, LEVELS[-1]))


@functools.cache
def functions(rule: str, profile: str, raising: bool = False) -> frozenset[str]:
    """The functions that a rule's cases call, or those that raise there."""
    steps = (step for case in _rule(rule).cases(profile, LEVELS[-1]) for step in case.steps)
    return frozenset(
        step.call.function for step in steps if step.call and (step.expected.raises or not raising)
    )


def refused(rule: str, profile: str, name: str = "") -> Iterator[tuple[Call, list[Call]]]:
    """Each call that raises in a rule's cases, or in the named one, with the accepted calls before it."""
    for case in _rule(rule).cases(profile, LEVELS[-1]):
        accepted: list[Call] = []
        for step in case.steps if case.id.endswith(name) else ():
            if step.call and step.expected.raises:
                yield step.call, list(accepted)
            elif step.call:
                accepted.append(step.call)
