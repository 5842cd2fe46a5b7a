"""A report as plain text. A failure reads without the suite's source."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..engine import wording
from ..engine.records import OUTCOMES, Header, Report, Result
from ..engine.reports import rule_id, verdict
from ..text import counted, one_line, printable
from ..worker.wire import shortened
from . import causes

STALE = "is a known deviation, but no such case exists; remove the entry"
_ACCEPT = (
    "To accept these failures, as when a new version of msconform has added cases, run with"
    " --write-known FILE,\nand from then on with --known FILE."
)
_REMOVE = "To remove the entries that no longer apply, run with --write-known and the same file."
_RULES_IN_FULL = 10
_RULES_LISTED = 20
_CASES_LISTED = 6
_SCRIPT_LINES = 30


def title(report: Header) -> str:
    implementation = report["implementation"]
    return one_line(f"{implementation['name']} {implementation.get('version', '')}".strip())


def _field(label: str, text: str) -> str:
    return f"  {label:<9} " + printable(text).replace("\n", "\n            ")


def _what_happened(result: Result) -> Iterator[str]:
    problems = result.get("problems", [])
    for number in list(dict.fromkeys(problem["step"] for problem in problems))[:3]:
        step, seen = result["steps"][number], result["observed"][number]
        before = f", after {result['steps'][number - 1]['call']}" if step["call"] == "compare" else ""
        yield _field(f"step {number + 1}", step["call"] + before + wording.manner(step))
        if "culprit" in result and result["culprit"]["step"] == number - 1:
            yield _field("at fault", one_line(wording.culprit(result["culprit"])))
        for problem in [problem for problem in problems if problem["step"] == number][:5]:
            yield _field("expected", problem["expected"])
            yield _field("observed", one_line(problem["observed"]))
        if "documented" in step:
            yield _field("the docs", step["documented"])
        said = [seen.get("message"), *(warning.get("text") for warning in seen.get("warnings", ())[:3])]
        yield from (_field("it said", one_line(text[:300])) for text in said if text)
    if "end" in result:
        for step in result["steps"][len(result["observed"]) :][:1]:
            yield _field(f"step {len(result['observed']) + 1}", step["call"])
        yield _field(result["end"]["outcome"], one_line(result["end"]["detail"]))
        if "stderr" in result["end"]:
            yield _field(
                "stderr", "\n".join(line[:200] for line in result["end"]["stderr"].splitlines()[-6:])
            )


def explain(result: Result, report: Header, brief: bool = False) -> str:
    """One case in full. If it is to be brief, the middle of a long script is left out."""
    from ..contract import words  # slow to import, and a green run explains nothing
    from . import reproducer

    rule = report["rules"][rule_id(result)]
    label = f" [simulated {', '.join(result['simulated'])}]" if "simulated" in result else ""
    lines = [f"{result['outcome'].upper()} {one_line(result['id'] + label)}"]
    lines += [_field("rule", rule["statement"]), _field("source", words.source(rule["source"]))]
    lines += [_field("note", one_line(result["reason"]))] if "reason" in result else []
    lines += _what_happened(result)
    if "instead" in result:
        script = printable(reproducer.of(result, report)).split("\n")
        if brief and len(script) > _SCRIPT_LINES:
            left_out = f"# … {len(script) - _SCRIPT_LINES} lines; -k with this case's id alone shows them"
            script[_SCRIPT_LINES // 2 : -_SCRIPT_LINES // 2] = [left_out]
        lines += ["  to reproduce:", *(f"    {line}" for line in script)]
    return "\n".join(lines)


def _names(results: list[Result]) -> str:
    names = [one_line(result["id"].partition("/")[2]) for result in results[:_CASES_LISTED]]
    return ", ".join(names) + (f" and {len(results) - len(names)} more" if len(results) > len(names) else "")


def _overview(found: list[causes.Cause]) -> Iterator[str]:
    yield "Failures by cause:"
    for cause in found:
        yield f"  {cause.title}: {cause.size}"
        yield f"      {shortened(one_line(cause.summary), 200)}"
    yield ""


def failures(report: Report) -> Iterator[str]:
    """The causes, an example of each, and the other failing rules. The length is bounded."""
    found = causes.causes(report)
    groups: dict[str, list[Result]] = {}
    for result in (result for cause in found for result in cause.results):
        groups.setdefault(rule_id(result), []).append(result)
    shown = [cause.example for cause in found]
    others = {name: results for name, results in groups.items() if name not in map(rule_id, shown)}
    while others and len(groups) <= _RULES_IN_FULL:
        shown.append(others.pop(next(iter(others)))[0])
    yield from _overview(found) if found else ()
    for result in shown:
        yield explain(result, report, brief=len(report["cases"]) > 1)
        if rest := [each for each in groups.pop(rule_id(result), ()) if each not in shown]:
            yield f"  also failing in this rule: {_names(rest)}"
        yield ""
    if others:
        yield f"{counted(len(others), 'more rule')} failed; -k RULE explains one, and --report DIR all:"
        yield from (
            f"  {one_line(rule)}: {_names(results)}" for rule, results in list(others.items())[:_RULES_LISTED]
        )
        yield "  …\n" if len(others) > _RULES_LISTED else ""
    yield from (f"FAIL {one_line(case)} {STALE}" for case in report["stale"])
    if any("instead" in cause.example for cause in found):
        yield _ACCEPT
    if report["stale"] or not all("instead" in cause.example for cause in found):
        yield _REMOVE


def counts(report: Report) -> str:
    summary = report["summary"]
    return (
        ", ".join(f"{summary[name]} {name.replace('_', ' ')}" for name in OUTCOMES if summary[name])
        or "no case ran"
    )


def obstacles(report: Report) -> Counter[str]:
    """Why cases could not run, apart from those that something missing blocks."""
    skipped = (result for result in report["cases"] if result["outcome"] == "not_applicable")
    return Counter(result["reason"] for result in skipped if "blocked_by" not in result)


def summary(report: Report) -> Iterator[str]:
    """What did not run and why, then the counts in one line."""
    yield from (f"note: {one_line(notice)}" for notice in report["notices"])
    if blocked := causes.blocked(report):
        yield f"{blocked:>5} not applicable: blocked by a missing function or key"
    reasons = obstacles(report)
    yield from (
        f"{number:>5} not applicable: {one_line(reason)}" for reason, number in reasons.most_common(8)
    )
    if len(reasons) > 8:
        yield f"{sum(number for _, number in reasons.most_common()[8:]):>5} not applicable for other reasons"
    notes = []
    if simulated := sum("simulated" in result for result in report["cases"]):
        notes.append(f"{simulated} ran on a simulated device")
    if by_the_docs := sum(result.get("saw") == "docs" for result in report["cases"]):
        notes.append(f"{by_the_docs} as documented, not as the builds do")
    if not report["complete"]:
        notes.append(f"incomplete: {len(report['cases'])} of {report['total']} cases")
    line = f"{title(report)}, profile {report['profile']}, level {report['level']}: {counts(report)}"
    yield one_line(f"{line} ({'; '.join(notes)})" if notes else line)
    if "scope" in report:
        yield one_line(verdict(report)[1])


def render(report: Report) -> str:
    return "\n".join([*failures(report), *summary(report)])
