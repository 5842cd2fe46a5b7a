"""Weigh the errors of a job that runs on one of several releases, without our knowing which."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Callable

from ..contract import releases
from .findings import ERROR, NOTE, Finding, Findings, add

ONLY_ON = "an error only on MindSpore"


def _place(finding: Finding) -> Hashable:
    return finding.span


def _statement(finding: Finding) -> Hashable:
    return finding.event.span if finding.event else finding.span


def _branch(finding: Finding) -> Hashable:
    """Events with the same result here run together or not at all."""
    guards = finding.event and finding.event.guards
    return (guards.root, guards.condition) if guards else finding.span


def _failing_everywhere(
    errors: Findings, together: Callable[[Finding], Hashable], possible: Sequence[str]
) -> list[list[Finding]]:
    groups = defaultdict(list)
    for finding in errors:
        groups[together(finding)].append(finding)
    return [
        group for group in groups.values() if {*possible} == {it for each in group for it in errors[each]}
    ]


def weighed(found: Findings, possible: Sequence[str]) -> Findings:
    """An error stays one if the job fails on every release. Otherwise it is a note that names its releases.

    Releases may refuse one value in different words, or one call or branch for different reasons. Then the
    newest release's reason is the error.
    """
    if len(possible) == 1:
        return found
    open_errors = {each: held for each, held in found.items() if each.severity == ERROR}
    changed: Findings = {}
    # What only some releases deprecate has to stay for the others, which is not worth a note.
    idle = (each for each in found if each.advisory and each.code == "deprecated")
    replaced = {*open_errors, *(each for each in idle if len(found[each]) < len(possible))}
    for together in (_place, _statement, _branch):
        for group in _failing_everywhere(open_errors, together, possible):
            newest = [each for each in group if possible[-1] in found[each]]
            others = [each for each in group if each not in newest]
            if together is _place:
                add(changed, newest, possible)
            else:
                where = " and ".join(dict.fromkeys(each.span.seen_from(newest[0].span) for each in others))
                for each in newest:
                    cause = f"{each.cause} (the other possible releases fail too, on {where})"
                    add(changed, [replace(each, cause=cause)], found[each])
            for each in group if together is _place else newest:
                del open_errors[each]
    for each, held in open_errors.items():
        cause = f"{each.cause} ({ONLY_ON} {releases.span(held)})"
        add(changed, [replace(each, severity=NOTE, cause=cause)], held)
    return {**{each: held for each, held in found.items() if each not in replaced}, **changed}
