"""Reports as one HTML page that needs no other file and can make no request."""

from __future__ import annotations

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode

from ..engine.records import Report
from ..engine.reports import verdict
from ..text import counted, one_line, printable
from ..worker.wire import shortened
from . import matrix, pagedata, terminal

_PAGE = Path(__file__).with_name("page")
_STYLES = ("outcomes", "page", "tables", "detail")
#: Each module comes after those that it imports.
_MODULES = ("data", "parts", "view", "chart", "case", "detail", "matrix", "keyboard", "main")
_STANDINGS = ("pass", "fail", "known", "crash", "timeout", "blocked", "not_applicable")


def _read(name: str) -> str:
    return (_PAGE / name).read_text(encoding="utf-8")


def _script() -> str:
    """The modules as one, since an inline script cannot import another."""
    joined = "\n".join(_read(f"{name}.js") for name in _MODULES)
    return re.sub(r"^import .*;\n|^export ", "", joined, flags=re.MULTILINE)


def _address(**view: object) -> str:
    """A link within the page, as ``page/view.js`` reads it."""
    return "#" + urlencode({name: printable(str(value)) for name, value in view.items()}, safe="/")


def _allow(text: str) -> str:
    """What a Content Security Policy must list to allow an inline script or style."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _share(report: Report) -> str | None:
    """The percentage of judged cases that pass, rounded down so that 100 means all."""
    judged = len(report["cases"]) - report["summary"]["not_applicable"]
    return f"{1000 * report['summary']['pass'] // judged / 10:g}" if judged else None


def _counts(report: Report) -> dict[str, int]:
    counts = Counter(map(matrix.standing, report["cases"]))
    return {name: counts[name] for name in _STANDINGS if counts[name]}


def render(reports: Sequence[Report]) -> str:
    import jinja2

    environment = jinja2.Environment(
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(text=one_line, number="{:,}".format, counted=counted, shortened=shortened)
    columns, rows = matrix.columns(reports), matrix.rows(reports)
    style, script = "\n".join(_read(f"{name}.css") for name in _STYLES), _script()
    return environment.from_string(_read("page.html")).render(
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
        policy=f"default-src 'none'; style-src {_allow(style)}; script-src {_allow(script)}; img-src data:;"
        " base-uri 'none'; form-action 'none'",
        style=style,
        script=script,
        data=pagedata.dumps(columns, rows),
    )
