"""Which real builds confirm each rule, as the file that the page of all releases reads."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence

from msconform.contract.cases import Case
from msconform.contract.releases import position
from msconform.engine.records import Report, Result
from msconform.lookup.overview import REAL, SIMULATED, UNCONFIRMED
from msconform.reporting import terminal

from .confirmation import judge_again


def _mark(results: Sequence[Result]) -> str:
    """A build confirms a rule if it passes each of its cases that it ran, apart from the rule's absence."""
    results = [result for result in results if not result["id"].endswith("/absent")]
    if not results or any(result["outcome"] != "pass" for result in results):
        return UNCONFIRMED
    return SIMULATED if 2 * sum("simulated" in result for result in results) > len(results) else REAL


def file(suites: Mapping[str, Sequence[Case]], reports: Sequence[Report]) -> str:
    reports = sorted(reports, key=lambda report: position(report["profile"]))
    results: dict[str, list[list[Result]]] = {}
    for number, report in enumerate(reports):
        for case, _, result in judge_again(report, suites[report["profile"]]):
            results.setdefault(case.rule.id, [[] for _ in reports])[number].append(result)
    marks = {rule: "".join(map(_mark, each)) for rule, each in sorted(results.items())}
    confirmed = {rule: mark for rule, mark in marks.items() if mark.strip(UNCONFIRMED)}
    return json.dumps({"builds": list(map(terminal.title, reports)), "rules": confirmed}, indent=0) + "\n"
