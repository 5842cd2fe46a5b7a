"""A report as plain text. A failure reads without the suite's source."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Iterator

from ..contract import words
from ..engine.records import FAILURES, OUTCOMES, Header, Report, Result
from ..engine.reports import rule_id
from ..text import one_line, printable
from . import reproducer

STALE = "is a known deviation, but no such case exists; remove the entry"
_RULES_IN_FULL = 10
_RULES_LISTED = 40
_CASES_LISTED = 6


def title(report: Header) -> str:
    implementation = report["implementation"]
    return one_line(f"{implementation['name']} {implementation.get('version', '')}".strip())


def _field(label: str, text: str) -> str:
    return f"  {label:<9} " + printable(text).replace("\n", "\n            ")


def _what_happened(result: Result) -> Iterator[str]:
    problems = result.get("problems", [])
    for number in list(dict.fromkeys(problem["step"] for problem in problems))[:3]:
        step, seen = result["steps"][number], result["observed"][number]
        yield _field(f"step {number + 1}", step["call"])
        for problem in [problem for problem in problems if problem["step"] == number][:5]:
            yield _field("expected", problem["expected"])
            yield _field("observed", one_line(problem["observed"]))
        if "documented" in step:
            yield _field("the docs", step["documented"])
        said = [seen.get("message"), *(warning.get("text") for warning in seen.get("warnings", ())[:3])]
        yield from (_field("it said", one_line(text[:300])) for text in said if text)
    if "end" in result:
        yield _field(result["end"]["outcome"], one_line(result["end"]["detail"]))
        if "stderr" in result["end"]:
            yield _field(
                "stderr", "\n".join(line[:200] for line in result["end"]["stderr"].splitlines()[-6:])
            )


def explain(result: Result, report: Header) -> str:
    """One case in full."""
    rule = report["rules"][rule_id(result)]
    label = f" [simulated {', '.join(result['simulated'])}]" if "simulated" in result else ""
    lines = [f"{result['outcome'].upper()} {one_line(result['id'] + label)}"]
    lines += [_field("rule", rule["statement"]), _field("source", words.source(rule["source"]))]
    lines += [_field("note", one_line(result["reason"]))] if "reason" in result else []
    lines += _what_happened(result)
    if "instead" in result:
        script = reproducer.script(result, report["implementation"].get("module"), report["profile"])
        lines += ["  to reproduce:", textwrap.indent(printable(script), "    ")]
    return "\n".join(lines)


def _names(results: list[Result]) -> str:
    names = [one_line(result["id"].partition("/")[2]) for result in results[:_CASES_LISTED]]
    return ", ".join(names) + (f" and {len(results) - len(names)} more" if len(results) > len(names) else "")


def failures(report: Report) -> Iterator[str]:
    """The failures, grouped by rule. The length is bounded, however many there are."""
    groups: dict[str, list[Result]] = {}
    for result in report["cases"]:
        if result["outcome"] in FAILURES:
            groups.setdefault(rule_id(result), []).append(result)
    ordered = list(groups.items())
    for _, (first, *others) in ordered[:_RULES_IN_FULL]:
        yield explain(first, report)
        if others:
            yield f"  also failing in this rule: {_names(others)}"
        yield ""
    if len(ordered) > _RULES_IN_FULL:
        yield f"{len(ordered) - _RULES_IN_FULL} more rules fail; -k RULE explains one, and --report DIR all:"
        yield from (
            f"  {one_line(rule)}: {_names(results)}"
            for rule, results in ordered[_RULES_IN_FULL:_RULES_LISTED]
        )
        yield "  …\n" if len(ordered) > _RULES_LISTED else ""
    yield from (f"FAIL {one_line(case)} {STALE}" for case in report["stale"])


def counts(report: Report) -> str:
    summary = report["summary"]
    return (
        ", ".join(f"{summary[name]} {name.replace('_', ' ')}" for name in OUTCOMES if summary[name])
        or "no case ran"
    )


def summary(report: Report) -> Iterator[str]:
    """What did not run and why, then the counts in one line."""
    yield from (f"note: {one_line(notice)}" for notice in report["notices"])
    reasons = Counter(result["reason"] for result in report["cases"] if result["outcome"] == "not_applicable")
    yield from (
        f"{number:>5} not applicable: {one_line(reason)}" for reason, number in reasons.most_common(8)
    )
    if len(reasons) > 8:
        yield f"{sum(number for _, number in reasons.most_common()[8:]):>5} not applicable for other reasons"
    notes = []
    if simulated := sum("simulated" in result for result in report["cases"]):
        notes.append(f"{simulated} on a simulated device")
    if by_the_docs := sum(result.get("saw") == "docs" for result in report["cases"]):
        notes.append(f"{by_the_docs} as documented, not as the builds do")
    if not report["complete"]:
        notes.append(f"incomplete: {len(report['cases'])} of {report['total']} cases")
    line = f"{title(report)}, profile {report['profile']}, level {report['level']}: {counts(report)}"
    yield one_line(f"{line} ({'; '.join(notes)})" if notes else line)


def render(report: Report) -> str:
    return "\n".join([*failures(report), *summary(report)])
