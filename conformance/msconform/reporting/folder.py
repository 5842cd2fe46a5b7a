"""What ``--report DIR`` writes."""

from __future__ import annotations

from pathlib import Path

from . import html, junit, markdown, store

RENDERED = {"junit.xml": junit.render, "report.md": markdown.render, "report.html": html.render}


def write(report: store.Report, folder: Path) -> None:
    """The report itself comes first, since all the others can be made from it."""
    store.write_atomically(folder / store.FILE_NAME, store.dumps(report))
    for name, render in RENDERED.items():
        store.write_atomically(folder / name, render([report]))
