"""What to check, and how."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Options:
    """The options of one run, named as on the command line."""

    adapter: str | None = None
    module: str | None = None
    command: str | None = None
    python: str | None = None
    profile: str | None = None
    level: str = "core"
    devices: tuple[str, ...] | None = None
    rules: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    jobs: int | None = None  # every core for the reference, and one worker for anything else
    known: Path | None = None
    write_known: Path | None = None  # the engine only takes its profile from this file
    timeout: float = 10.0
    isolation: Literal["reset", "fork", "process"] = "reset"  # the cheapest way that the run may use
