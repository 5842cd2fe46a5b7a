"""Join results into a report, and say what it amounts to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from ..contract.cases import Rule
from .records import FAILURES, OUTCOMES, Header, Outcome, Report, Result, RuleRecord

FORMAT = 1


def rule_id(result: Result) -> str:
    return result["id"].partition("/")[0]


def describe_rule(rule: Rule) -> RuleRecord:
    record: RuleRecord = {
        "statement": rule.statement,
        "topic": rule.topic,
        "origin": "derived" if rule.derived else "written",
        "source": rule.source.copy(),
    }
    if rule.erratum:
        record["erratum"] = rule.erratum["documented"]
    return record


def count_outcomes(results: Sequence[Result]) -> dict[Outcome, int]:
    counts = Counter(result["outcome"] for result in results)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def assemble(header: Header, results: Sequence[Result]) -> Report:
    used = set(map(rule_id, results))
    ignored = {name for result in results for each in result["observed"] for name in each.get("ignored", ())}
    report: Report = {
        "format": FORMAT,
        "complete": len(results) == header["total"],
        "summary": count_outcomes(results),
        **header,
        "ignored_variables": sorted(ignored),
        "rules": {name: rule for name, rule in header["rules"].items() if name in used},
        "cases": list(results),
    }
    if "scope" in report:
        report["verdict"] = verdict(report)[1]
    return report


def exit_code(report: Report) -> int:
    """0 if the implementation conforms, 1 if it does not, 2 if no case was judged."""
    summary = report["summary"]
    if report["stale"] or any(summary[outcome] for outcome in FAILURES):
        return 1
    return 0 if summary["pass"] or summary["known"] else 2


def verdict(report: Report) -> tuple[Outcome, str]:
    """The outcome that stands for a whole run, and its wording. Only a complete run conforms."""
    code = exit_code(report)
    found: tuple[Outcome, str] = ("pass", "Conforms")
    if code:
        found = ("fail", "Does not conform") if code == 1 else ("not_applicable", "No case was judged")
    elif not report["complete"]:
        found = ("not_applicable", "No verdict")
    elif report["summary"]["known"]:
        found = ("known", "Known deviations")
    if "scope" not in report:
        return found
    only, skip = (" and ".join(names) for names in (report["scope"]["only"], report["scope"]["skip"]))
    part = f"{only or 'all'} but {skip}" if skip else only
    return found[0], f"{found[1].lower()}: {part}, {report['profile']}, {report['level']}"


def joint_exit_code(codes: Collection[int | None]) -> int:
    """The exit code of several profiles. A filter may leave nothing to judge in some of them."""
    return 1 if 1 in codes else 0 if 0 in codes else 2
