"""The coverage page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msconform.contract.cases import Case
from msconform.engine.records import Report
from msconform.reporting import terminal

from ..ledger import entries
from . import functions, sentences, variables
from .confirmation import WAYS, Confirmations, judge_again
from .tags import Tags

Suites = Mapping[str, Sequence[Case]]


def table(head: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [head, ["---", *["---:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def _sizes(suites: Suites) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        yield [profile, len({case.rule.id for case in cases}), f"{len(cases):,}"]


def _functions(suites: Suites) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        required = len(functions.required(profile))
        covered = required - len(functions.uncovered(profile, cases))
        yield [profile, required, covered, len(functions.left_out(profile))]


def _shares(suites: Suites, confirmations: Confirmations, derived: bool) -> Iterator[list[object]]:
    for profile, cases in suites.items():
        counts = Counter(
            confirmations.status(case, profile) for case in cases if case.rule.derived == derived
        )
        total = sum(counts.values())
        yield [
            profile,
            f"{total:,}",
            *(f"{counts[way] / total:.1%}" for way in WAYS),
        ]


def _builds(reports: Sequence[Report], order: Sequence[str]) -> Iterator[list[object]]:
    for report in sorted(reports, key=lambda each: order.index(each["profile"])):
        summary, profile = report["summary"], report["profile"]
        simulated = sum("simulated" in result and result["outcome"] == "pass" for result in report["cases"])
        failed = summary["fail"] + summary["crash"] + summary["timeout"]
        name = f"[{terminal.title(report)}](mindspore-{profile}/report.md)"
        counts = (summary["pass"], simulated, summary["known"], failed, summary["not_applicable"])
        yield [name, profile, *(f"{count:,}" for count in counts)]


def _tags(suites: Suites, tags: Tags) -> Iterator[list[object]]:
    for profile in filter(tags.has, suites):
        verdicts, total = tags.verdicts(suites[profile], profile).values(), len(suites[profile])
        counts = (len(verdicts), sum(verdict.hand_written for verdict in verdicts))
        failed = sum(not verdict.passed for verdict in verdicts)
        yield [profile, f"{total:,}", *(f"{count / total:.1%}" for count in counts), failed]


def _calibration(suites: Suites, reports: Sequence[Report], tags: Tags) -> Iterator[list[object]]:
    for report in (each for each in reports if tags.has(each["profile"])):
        profile = report["profile"]
        both = [
            (verdict, verdict.passed != (result["outcome"] == "pass"))
            for case, _, result in judge_again(report, suites[profile])
            if (verdict := tags.verdict(case, profile))
        ]
        hand_written = sum(verdict.hand_written for verdict, _ in both)
        differ = f"[{sum(differs for _, differs in both)}](mindspore-{profile}/known.yaml)"
        yield [terminal.title(report), f"{len(both):,}", f"{hand_written:,}", differ]


def page(suites: Suites, reports: Sequence[Report], confirmations: Confirmations) -> str:
    head = [
        "Profile",
        "Cases",
        "Real build",
        "Real build, simulated device",
        "Run of the tag",
        "Only read from source",
    ]
    ledger = entries.load()
    builds = ["Build", "Profile", "Pass", "Of those, simulated", "Known", "Fail", "Not applicable"]
    runs = ["Profile", "Cases", "Judged", "Judged, and resting on hand-written code", "Fail"]
    calibration = [
        "Build",
        "Cases that both ran",
        "Of those, resting on hand-written code",
        "Verdicts differ",
    ]
    return f"""# Coverage

Made by `tox -e reports`, at level `exact`. Releases that share their cases have one row.

{sentences.section(table(sentences.HEAD, list(sentences.rows(ledger))), ledger)}
## Rules and cases

{table(["Profile", "Rules", "Cases"], list(_sizes(suites)))}

{variables.section(table(variables.HEAD, list(variables.rows(list(suites)))))}
## Public functions

These are the functions and classes in upstream's modules `context`, `device_manager`, `runtime`,
`device_context` and `parallel`, as parsed from each release.

{table(["Profile", "In the contract", "With a case", "Left out"], list(_functions(suites)))}

## Real builds

Each is a CPU build, run by `tox -e mindspore-PROFILE`. No Ascend or GPU hardware has run the suite.

{table(builds, list(_builds(reports, list(suites))))}

## Runs of the tags

[Upstream's source, run over a substitute for its native module](../docs/evidence.md#runs-of-the-tags).
This is no real build, and every device in it is simulated.

{table(runs, list(_tags(suites, confirmations.tags)))}

Two tags can be compared with a development build. The known deviations say where each build's code
differs from its tag.

{table(calibration, list(_calibration(suites, reports, confirmations.tags)))}

## What confirms the cases

Each case is counted once, under its strongest evidence. A build confirms a case that it passes with the same
steps and the same expectations, even if the build is of another release. That leaves out the cases that read
the whole state, since each release has other keys. A run of a tag confirms a case of that release only, and
none whose outcome rests on hand-written code.

Derived from the API schemas:

{table(head, list(_shares(suites, confirmations, True)))}

Written as rules:

{table(head, list(_shares(suites, confirmations, False)))}
"""
