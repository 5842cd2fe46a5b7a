"""``msconform run``: the engine with nothing in between, so that no pytest setting can thin it out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable

from ..cli import INTERRUPTED
from ..contract import suite
from ..engine import Options, Run, reports
from ..engine.records import Result
from ..errors import MsconformError, UsageError
from ..reporting import terminal
from . import common_options as shared
from .outputs import Outputs


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add(parser, shared.RUN)
    shared.add_patterns(parser)


def _with_progress(results: Iterable[Result], total: int, profile: str) -> Iterable[Result]:
    if not sys.stderr.isatty():
        return results
    from tqdm import tqdm

    return tqdm(results, f"profile {profile}", total, leave=False, unit=" cases")


def _show(text: str) -> None:
    try:
        print(text, flush=True)
    except BrokenPipeError as error:  # unlike a listing's, a verdict's reader must not go unnoticed
        raise OSError(f"standard output is closed ({error.strerror})") from None


def _run(options: Options, patterns: list[str] | None, outputs: Outputs) -> int | None:
    """The exit code of one profile, or None if the patterns select nothing in it."""
    stopped: BaseException | None = None
    with Run(options) as run:
        cases = suite.select(run.cases, patterns)
        if not cases:
            return None
        outputs.check_scope(run.profile, options.level)
        try:
            for _ in _with_progress(run.results(cases), len(cases), run.profile):
                pass
        except (KeyboardInterrupt, MsconformError) as error:
            stopped = error
    report = run.report(run.finished())
    written = list(outputs.write(report, run.ids))
    _show("\n".join([terminal.render(report), *(line for line in written if isinstance(line, str))]))
    for problem in (stopped, *written):
        if isinstance(problem, MsconformError):
            raise problem
    return INTERRUPTED if stopped else reports.exit_code(report)


def main(arguments: argparse.Namespace) -> int:
    runs = shared.each_profile(vars(arguments))
    outputs = Outputs(arguments.report, arguments.write_known, shared.profiles_of(runs))
    outputs.check()
    codes = set()
    for options in runs:
        codes.add(_run(options, arguments.patterns, outputs))
        if INTERRUPTED in codes:
            return INTERRUPTED
    if codes == {None}:
        level = "" if runs[0].level == "exact" else " at level core; try --level exact, or"
        asked = "no case's id matches -k" if arguments.patterns else "--only and --skip leave no case"
        raise UsageError(f"{asked}{level or ';'} see 'msconform rules'")
    return reports.joint_exit_code(codes)
