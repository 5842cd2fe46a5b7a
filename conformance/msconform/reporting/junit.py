"""Reports as JUnit XML, with a suite for each run. A suite is red exactly when `exit_code` is not 0."""

from __future__ import annotations

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ..engine.records import FAILURES, Report, Result
from ..engine.reports import exit_code, verdict
from ..text import one_line, printable
from . import matrix, terminal

_TOTALS = {"tests": "testcase", "failures": "failure", "errors": "error"}
_SUITE_TOTALS = {**_TOTALS, "skipped": "skipped"}  # Jenkins' xUnit schema allows this one on a suite only


def _add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    """Every text enters here: XML cannot hold control characters, even as references."""
    element = SubElement(parent, tag, {name: one_line(value) for name, value in attributes.items()})
    element.text = text and printable(text)
    return element


def _count(element: Element, totals: dict[str, str]) -> None:
    for name, tag in totals.items():
        element.set(name, str(sum(1 for _ in element.iter(tag))))


def _message(result: Result) -> str:
    parts = [f"expected: {p['expected']}; observed: {p['observed']}" for p in result.get("problems", ())[:1]]
    parts += [result["end"]["detail"]] if "end" in result else []
    parts += [result["reason"]] if "reason" in result else []
    return "; ".join(parts)


def _fill(case: Element, result: Result, report: Report) -> None:
    outcome = result["outcome"]
    if outcome in FAILURES:
        tag = "failure" if outcome == "fail" else "error"
        _add(case, tag, terminal.explain(result, report), type=outcome, message=_message(result))
    elif outcome != "pass":
        label = "known deviation" if outcome == "known" else "not applicable"
        _add(case, "skipped", type=matrix.standing(result), message=f"{label}: {result.get('reason', '')}")
    if "simulated" in result:
        _add(case, "system-out", f"on a simulated {' and '.join(result['simulated'])}")


def _suite(root: Element, column: matrix.Column, prefix: str) -> None:
    report = column.report
    suite = _add(root, "testsuite", name=": ".join(filter(None, [column.label, matrix.scope(report)])))
    properties = _add(suite, "properties")
    facts = {"msconform": report["msconform"], "profile": report["profile"], "level": report["level"]}
    facts.update(complete=str(report["complete"]).lower(), simulated=",".join(report["devices"]["simulated"]))
    if "isolation" in report:
        facts["isolation"] = report["isolation"]
    facts["verdict"] = verdict(report)[1]
    for name, value in facts.items():
        _add(properties, "property", name=name, value=value)

    def testcase(case_id: str) -> Element:
        rule, _, name = case_id.partition("/")
        return _add(suite, "testcase", classname=prefix + rule, name=name or rule)

    for result in report["cases"]:
        _fill(testcase(result["id"]), result, report)
    for stale in report["stale"]:
        _add(
            testcase(f"msconform.stale/{stale}"), "failure", type="stale", message=f"{stale} {terminal.STALE}"
        )
    if lack := matrix.incomplete(report):
        _add(testcase("msconform.run/complete"), "skipped", message=f"incomplete: {lack}")
    if exit_code(report) == 2:
        _add(testcase("msconform.run/judged"), "error", type="empty", message="no case was judged")
    _add(suite, "system-out", "\n".join(terminal.summary(report)))
    _count(suite, _SUITE_TOTALS)


def render(reports: Sequence[Report]) -> str:
    root = Element("testsuites", name="msconform")
    for column in matrix.columns(reports):
        # Most readers merge suites, and tell tests apart by class and name alone.
        _suite(root, column, f"{column.label}: " if len(reports) > 1 else "")
    _count(root, _TOTALS)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'
