"""``msconform run``: the engine with nothing in between, so that no pytest setting can thin it out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable
from typing import Any

from ..cli import INTERRUPTED
from ..contract import suite
from ..engine import Options, Run, reports
from ..engine.records import Result
from ..errors import MsconformError, UsageError
from ..reporting import terminal
from . import arguments as shared
from .outputs import Outputs


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add(parser, shared.RUN)
    shared.add_patterns(parser)


def _with_progress(results: Iterable[Result], total: int, profile: str) -> Iterable[Result]:
    if not sys.stderr.isatty():
        return results
    from tqdm import tqdm

    return tqdm(results, f"profile {profile}", total, leave=False, unit=" cases")


def _run(options: Options, patterns: list[str] | None, outputs: Outputs) -> int | None:
    """The exit code of one profile, or None if the patterns select nothing in it."""
    finished: list[Result] = []
    stopped: BaseException | None = None
    with Run(options) as run:
        cases = suite.select(run.cases, patterns)
        if not cases:
            return None
        outputs.prepare(run.profile, options.level)
        try:
            for result in _with_progress(run.results(cases), len(cases), run.profile):
                finished.append(result)
        except (KeyboardInterrupt, MsconformError) as error:
            stopped = error
    report = run.report(finished)
    written = outputs.write(report, run.ids)
    print(terminal.render(report), *written, sep="\n", flush=True)
    if isinstance(stopped, MsconformError):
        raise stopped
    return INTERRUPTED if stopped else reports.exit_code(report)


def main(arguments: argparse.Namespace) -> int:
    values: dict[str, Any] = vars(arguments)
    runs = shared.each_profile(values)
    outputs = Outputs(arguments.report, arguments.write_known, several=len(runs) > 1)
    codes = set()
    for options in runs:
        codes.add(_run(options, arguments.patterns, outputs))
        if INTERRUPTED in codes:
            return INTERRUPTED
    if codes == {None}:
        level = "" if runs[0].level == "exact" else " at level core; try --level exact, or"
        raise UsageError(f"no case's id matches -k{level or ';'} see 'msconform rules'")
    return reports.joint_exit_code(codes)
