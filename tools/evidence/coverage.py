"""The coverage page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msconform.contract.cases import Case
from msconform.engine.records import Report
from msconform.reporting import terminal

from . import functions, inventory
from .confirmation import REAL, SIMULATED, UNCONFIRMED, Confirmations

Suites = Mapping[str, Sequence[Case]]


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _entries(suites: Suites) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        required = len(inventory.required(profile))
        covered = required - len(inventory.uncovered(profile, cases))
        rules = len({case.rule.id for case in cases})
        yield [profile, required, covered, len(inventory.left_out(profile)), rules, f"{len(cases):,}"]


def _functions(suites: Suites) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        required = len(functions.required(profile))
        covered = required - len(functions.uncovered(profile, cases))
        yield [profile, required, covered, len(functions.left_out(profile))]


def _shares(suites: Suites, confirmations: Confirmations, derived: bool) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        counts = Counter(confirmations.status(case) for case in cases if case.rule.derived == derived)
        total = sum(counts.values())
        yield [
            profile,
            f"{total:,}",
            *(f"{counts[way] / total:.1%}" for way in (REAL, SIMULATED, UNCONFIRMED)),
        ]


def _builds(reports: Sequence[Report], order: Sequence[str]) -> Iterator[list[object]]:
    for report in sorted(reports, key=lambda each: order.index(each["profile"])):
        summary, profile = report["summary"], report["profile"]
        simulated = sum("simulated" in result and result["outcome"] == "pass" for result in report["cases"])
        failed = summary["fail"] + summary["crash"] + summary["timeout"]
        name = f"[{terminal.title(report)}](mindspore-{profile}/report.json)"
        counts = (summary["pass"], simulated, summary["known"], failed, summary["not_applicable"])
        yield [name, profile, *(f"{count:,}" for count in counts)]


def page(suites: Suites, reports: Sequence[Report], confirmations: Confirmations) -> str:
    head = ["Profile", "Cases", "Real build", "Real build, simulated device", "Only read from source"]
    entries = ["Profile", "Documented entries", "With a case", "Left out", "Rules", "Cases"]
    builds = ["Build", "Profile", "Pass", "Of those, simulated", "Known", "Fail", "Not applicable"]
    return f"""# Coverage

Made by `tox -e reports`, at level `exact`.

## Documented keys and variables

The entries are those of `conformance/inventory.yaml`, which is model-compiled from upstream's docstrings
and variable lists. An entry has a case when a case passes that key, or sets or expects that variable. The
variables that are [left out](../docs/contract.md#left-out) are counted apart.

{table(entries, list(_entries(suites)))}

## Public functions

These are the functions and classes in upstream's modules `context`, `device_manager`, `runtime`,
`device_context` and `parallel`, as parsed from each release.

{table(["Profile", "In the contract", "With a case", "Left out"], list(_functions(suites)))}

## Real builds

Each is a CPU build, run by `tox -e mindspore-PROFILE`. No Ascend or GPU hardware has run the suite.

{table(builds, list(_builds(reports, list(suites))))}

## What confirms the cases

A case counts as confirmed when one of those builds passes it with the same steps and the same expectations.
That is also how a profile with no build of its own is confirmed: a later release is seen to behave as the
case says, and upstream's source shows that the earlier one does the same.

Derived from the API schemas:

{table(head, list(_shares(suites, confirmations, True)))}

Written as rules:

{table(head, list(_shares(suites, confirmations, False)))}
"""
