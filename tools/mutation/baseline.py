"""One traced pass over the unmutated reference: which cases run which lines."""

from __future__ import annotations

import os
import sys
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

from .screen import Screen, forked
from .state import Picture
from .suites import Suite

Line = tuple[str, int]


@dataclass(frozen=True)
class Baseline:
    at_import: set[Line]  # run by the import that the cases share
    after_import: Picture  # its files are relative to the package
    reach: dict[Line, list[int]]  # the passing cases that run a line themselves
    passing: list[int]
    failing: list[str]  # these say nothing about a mutant


def _traced(action: Callable[[], Any], package: Path) -> tuple[Any, set[Line]]:
    prefix = f"{package}/"
    lines: set[Line] = set()

    def note(frame: FrameType, event: str, _: object) -> Any:
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return note

    def enter(frame: FrameType, event: str, _: object) -> Any:
        return note if frame.f_code.co_filename.startswith(prefix) else None

    threading.settrace(enter)
    sys.settrace(enter)
    try:
        return action(), {(file[len(prefix) :], number) for file, number in lines}
    finally:
        sys.settrace(None)


def _measure(package: Path, suite: Suite) -> Baseline:
    screen = Screen(package)
    after_import, at_import = _traced(partial(screen.warm, suite.profile), package)
    after_import.private[:] = [
        it._replace(file=os.path.relpath(it.file, package)) for it in after_import.private
    ]
    reach = defaultdict(list)
    passing, failing = [], []
    for number, case in enumerate(suite.cases):
        passed, lines = _traced(partial(screen.passes, suite, case), package)
        if not passed:
            failing.append(case.id)
            continue
        passing.append(number)
        for line in lines:
            reach[line].append(number)
    return Baseline(at_import, after_import, dict(reach), passing, failing)


def measure(package: Path, suite: Suite, folder: Path) -> Baseline:
    found = forked(partial(_measure, package, suite), folder)
    if found is None:
        raise RuntimeError(f"the unmutated reference did not get through the cases of {suite.profile}")
    return found
