"""Reports as Markdown for a CI summary.

Text from a report appears only as code, where it can be neither markup nor a link nor a mention.
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from ..engine.records import FAILURES, OUTCOMES, Report
from ..engine.reports import rule_id
from ..engine.reports import verdict as verdict_of
from ..text import one_line, printable
from . import causes, matrix, terminal
from .matrix import Column, Row

MAX_BYTES = 60_000  # fits a GitHub comment, and 17 of them fit the 1 MiB of a step's summary
_LISTED = 10
_RULES_LISTED = 100
_RULES_IN_FULL = 20
_MARKS = {"pass": "✅", "fail": "❌", "known": "⚠️", "not_applicable": "⚪"}
_CUT = "\n**Cut off here to fit a CI summary.** The HTML report has every case.\n"


def _clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}…"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    text = _clip(one_line(text), 200).strip() or " "
    ticks, space = _ticks(text, 1), " " * ("`" in text)
    return f"{ticks}{space}{text}{space}{ticks}"


def _table(head: list[str], body: Iterable[list[str]]) -> Iterator[str]:
    for cells in (head, ["---"] * len(head), *body):
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"
    yield ""


def _first(lines: list[str], noun: str) -> list[str]:
    rest = len(lines) - _LISTED
    return lines[:_LISTED] + ([f"{rest} more {noun}"] if rest > 0 else [])


def _overview(column: Column) -> list[str]:
    report = column.report
    outcome, words = verdict_of(report)
    verdict = f"{_MARKS[outcome]} {_code(words) if 'scope' in report else words}" + (
        "" if report["complete"] else ", **incomplete**"
    )
    verdict += f", **{len(report['stale'])} stale**" if report["stale"] else ""
    numbers = [*(report["summary"][name] for name in OUTCOMES), column.simulated]
    return [_code(column.label), verdict, _code(report["profile"]), report["level"], *map(str, numbers)]


def _notes(report: Report) -> Iterator[str]:
    if lack := matrix.incomplete(report):
        yield f"**Incomplete:** {lack}."
    yield from _first(
        [f"**Stale:** {_code(case)} {terminal.STALE}." for case in report["stale"]], "are stale."
    )
    yield from _first([f"Note: {_code(notice)}" for notice in report["notices"]], "notes.")
    if isolation := matrix.isolation(report):
        yield f"Isolation: {isolation}."
    if blocked := causes.blocked(report):
        yield f"{blocked} not applicable: blocked by a missing function or key"
    reasons = terminal.obstacles(report)
    lines = [f"{number} not applicable: {_code(reason)}" for reason, number in reasons.most_common()]
    yield from _first(lines, "reasons why cases are not applicable.")


def _topics(rows: list[Row]) -> Iterator[list[str]]:
    for topic in dict.fromkeys(row.rule["topic"] for row in rows):
        by_column = zip(*(row.cells for row in rows if row.rule["topic"] == topic))
        texts = (matrix.cell_text([result for cell in cells for result in cell]) for cells in by_column)
        yield [_code(topic), *texts]


def _with(rows: list[Row], outcomes: Sequence[str]) -> list[Row]:
    return [row for row in rows if any(r["outcome"] in outcomes for cell in row.cells for r in cell)]


def _failure(row: Row, columns: list[Column]) -> str:
    """The first failing case of a rule, folded."""
    column, result = next(
        (column, result)
        for column, cell in zip(columns, row.cells)
        for result in cell
        if result["outcome"] in FAILURES
    )
    title = result["id"] + (f" on {column.label}" if len(columns) > 1 else "")
    summary = html.escape(_clip(one_line(title), 200))
    text = _clip(printable(terminal.explain(result, column.report, brief=True)), 3000)
    fence = _ticks(text, 3)
    return (
        f"<details><summary><code>{summary}</code></summary>\n\n{fence}text\n{text}\n{fence}\n\n</details>\n"
    )


def _blocks(reports: Sequence[Report]) -> Iterator[str]:
    """The document, most important part first, in pieces after any of which it can end."""
    columns, rows = matrix.columns(reports), matrix.rows(reports)
    labels = [_code(column.label) for column in columns]
    yield "## Conformance to MindSpore's context API\n"
    counted = [*map(str.capitalize, matrix.NAMES.values()), "On a simulated device"]
    yield from _table(["Run", "Verdict", "Profile", "Level", *counted], map(_overview, columns))
    for label, report in zip(labels, reports):
        if found := causes.causes(report):
            yield "### Failures by cause" + (f": {label}\n" if len(reports) > 1 else "\n")
            body = ([each.title, each.size, _code(each.example["id"]), _code(each.summary)] for each in found)
            yield from _table(["Cause", "Size", "Example", "What happens"], body)
    for label, report in zip(labels, reports):
        if notes := [f"- {note}" for note in _notes(report)]:
            yield from [f"{label}\n", *notes, ""] if len(reports) > 1 else [*notes, ""]
    if rows:
        yield "### By topic\n"
        yield from _table(["Topic", *labels], _topics(rows))
    examples = {rule_id(cause.example) for report in reports for cause in causes.causes(report)}
    failing = sorted(_with(rows, FAILURES), key=lambda row: row.id not in examples)
    if failing:
        which = f"{_RULES_IN_FULL} failing rules" if len(failing) > _RULES_IN_FULL else "each failing rule"
        yield f"### Failures\n\nThe first case of {which}:\n"
        yield from (_failure(row, columns) for row in failing[:_RULES_IN_FULL])
    deviating = list({row.id: row for row in [*failing, *_with(rows, ["known"])]}.values())
    if deviating:
        yield f"### Rules that fail or deviate ({len(deviating)})\n"
        body = ([_code(row.id), *map(matrix.cell_text, row.cells)] for row in deviating[:_RULES_LISTED])
        yield from _table(["Rule", *labels], body)
    if len(deviating) > _RULES_LISTED:
        yield f"The HTML report has the other {len(deviating) - _RULES_LISTED}.\n"


def render(reports: Sequence[Report]) -> str:
    parts, room = [], MAX_BYTES - len(_CUT)
    for block in _blocks(reports):
        room -= len(block.encode()) + 1
        if room < 0:
            parts.append(_CUT)
            break
        parts.append(f"{block}\n")
    return "".join(parts)
