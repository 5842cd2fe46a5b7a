"""Reports as one HTML page."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from urllib.parse import urlencode

from ..engine.records import Report
from ..engine.reports import verdict
from ..text import printable
from . import matrix, pagedata, standalone, terminal

_MODULES = ("data", "view", "chart", "case", "detail", "matrix", "keyboard", "main")
_STANDINGS = ("pass", "fail", "known", "crash", "timeout", "blocked", "not_applicable")


def _address(**view: object) -> str:
    """A link within the page, as ``page/view.js`` reads it."""
    return "#" + urlencode({name: printable(str(value)) for name, value in view.items()}, safe="/")


def _share(report: Report) -> str | None:
    """The percentage of the cases that apply that pass, rounded down so that 100 means all.

    A blocked case applies: it is the implementation's own lack that keeps it from being judged.
    """
    counts = _counts(report)
    applying = len(report["cases"]) - counts.get("not_applicable", 0)
    return f"{1000 * counts.get('pass', 0) // applying / 10:g}" if applying else None


def _counts(report: Report) -> dict[str, int]:
    counts = Counter(map(matrix.standing, report["cases"]))
    return {name: counts[name] for name in _STANDINGS if counts[name]}


def render(reports: Sequence[Report]) -> str:
    columns, rows = matrix.columns(reports), matrix.rows(reports)
    return standalone.render(
        "page.html",
        _MODULES,
        pagedata.tree(columns, rows),
        matrix=matrix,
        standings=_STANDINGS,
        address=_address,
        counts=_counts,
        obstacles=terminal.obstacles,
        share=_share,
        verdict=verdict,
        columns=columns,
        rows=rows,
        versions=sorted({report["msconform"] for report in reports}),
    )
