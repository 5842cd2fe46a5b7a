"""What ``--report DIR`` writes."""

from __future__ import annotations

from pathlib import Path

from . import store


def write(report: store.Report, folder: Path) -> None:
    store.write_atomically(folder / store.FILE_NAME, store.dumps(report))
