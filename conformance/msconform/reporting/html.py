"""Reports as one HTML page that needs no other file and can make no request."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from pathlib import Path

from ..engine.records import Report
from ..engine.reports import verdict
from ..text import one_line
from . import matrix, pagedata

_PAGE = Path(__file__).with_name("page")


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _allow(text: str) -> str:
    """What a Content Security Policy must list to allow an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _share(report: Report) -> str | None:
    """The percentage of judged cases that pass, rounded down so that 100 means all."""
    judged = len(report["cases"]) - report["summary"]["not_applicable"]
    return f"{1000 * report['summary']['pass'] // judged / 10:g}" if judged else None


def render(reports: Sequence[Report]) -> str:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(text=one_line, number="{:,}".format)
    columns, rows = matrix.columns(reports), matrix.rows(reports)
    style, script = _read("page.css"), _read("page.js")
    return environment.from_string(_read("page.html")).render(
        matrix=matrix,
        share=_share,
        verdict=verdict,
        columns=columns,
        rows=rows,
        versions=sorted({report["msconform"] for report in reports}),
        policy=f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}; img-src data:;"
        " base-uri 'none'; form-action 'none'",
        style=style,
        script=script,
        data=pagedata.dumps(columns, rows),
    )
