"""Reports as plain text: one as its run printed it, several as a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..engine.records import Report
from ..text import one_line, printable
from . import matrix, terminal


def _table(reports: Sequence[Report]) -> Iterator[str]:
    columns = matrix.columns(reports)
    table = [["rule", *(column.label for column in columns)]]
    table += [[one_line(row.id), *map(matrix.cell_text, row.cells)] for row in matrix.rows(reports)]
    widths = [max(map(len, texts)) for texts in zip(*table)]
    for texts in table:
        yield "  ".join(text.ljust(width) for text, width in zip(texts, widths)).rstrip()
    for column in columns:
        yield f"\n{column.label}:"
        yield from (f"FAIL {one_line(case)} {terminal.STALE}" for case in column.report["stale"])
        yield from terminal.summary(column.report)


def render(reports: Sequence[Report]) -> str:
    text = terminal.render(reports[0]) if len(reports) == 1 else "\n".join(_table(reports))
    return printable(text) + "\n"
