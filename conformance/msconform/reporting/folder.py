"""What ``--report DIR`` writes."""

from __future__ import annotations

from pathlib import Path

from ..engine.records import Report
from ..files.writing import write_atomically
from . import html, junit, markdown, store

RENDERED = {"junit.xml": junit.render, "report.md": markdown.render, "report.html": html.render}


def write(report: Report, folder: Path) -> None:
    """The report itself comes first, since all the others can be made from it."""
    write_atomically(folder / store.FILE_NAME, store.dumps(report))
    for name, render in RENDERED.items():
        write_atomically(folder / name, render([report]))
