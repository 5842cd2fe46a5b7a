"""Remember which cases failed, for ``--lf``. Each implementation, profile and level has a list of its own."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from ..contract import cache
from ..engine import Run
from ..engine.records import FAILURES, Result
from ..errors import InputError
from ..files.writing import write_atomically


def _path(run: Run) -> Path | None:
    options, folder = run.options, cache.folder()
    whose = (
        os.getcwd(),
        options.adapter,
        options.module,
        options.command,
        options.python,
        run.profile,
        options.level,
    )
    return folder and folder / f"failed-{hashlib.sha256(ascii(whose).encode()).hexdigest()[:16]}"


def read(run: Run) -> set[str]:
    with contextlib.suppress(OSError, ValueError):
        if path := _path(run):
            return set(path.read_text(encoding="utf-8").split())
    return set()


def update(run: Run, results: Sequence[Result]) -> None:
    """A case that was not run keeps its place."""
    before, path = read(run), _path(run)
    now = before - {each["id"] for each in results} | {
        each["id"] for each in results if each["outcome"] in FAILURES
    }
    if path and now != before:
        with contextlib.suppress(OSError, InputError):  # the run's verdict does not depend on it
            write_atomically(path, "\n".join(sorted(now)), mode=0o600)
