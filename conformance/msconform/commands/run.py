"""``msconform run``: the engine with nothing in between, so that no pytest setting can thin it out."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterable

from ..cli import INTERRUPTED
from ..contract import suite
from ..engine import Options, Run, reports
from ..engine.records import FAILURES, Result
from ..errors import MsconformError, UsageError
from ..reporting import terminal
from . import common_options as shared
from . import last_failed
from .outputs import Outputs


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add(parser, shared.RUN)
    shared.add_patterns(parser)
    parser.add_argument("-x", "--exitfirst", action="store_true", help="stop at the first failure")
    parser.add_argument(
        "--lf",
        "--last-failed",
        action="store_true",
        help="run only the cases that failed last time, or all if none did",
    )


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


def _run(options: Options, arguments: argparse.Namespace, outputs: Outputs) -> int | None:
    """The exit code of one profile, or None if the patterns select nothing in it."""
    stopped: BaseException | None = None
    with Run(options) as run:
        cases = suite.select(run.cases, arguments.patterns)
        if not cases:
            return None
        if arguments.lf:
            failed = last_failed.read(run)
            again = [case for case in cases if case.id in failed]
            run.notices += [] if again else ["no failure of these cases is remembered, so all of them ran"]
            cases = again or cases
        outputs.check_scope(run.profile, options.level)
        seen: list[Result] = []
        try:
            for result in _with_progress(run.results(cases), len(cases), run.profile):
                seen.append(result)
                if arguments.exitfirst and result["outcome"] in FAILURES:
                    break
        except (KeyboardInterrupt, MsconformError) as error:
            stopped = error
    # Other workers may have got beyond the first failure.
    report = run.report(seen if arguments.exitfirst and not stopped else run.finished())
    last_failed.update(run, report["cases"])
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
        codes.add(_run(options, arguments, outputs))
        if INTERRUPTED in codes:
            return INTERRUPTED
        if arguments.exitfirst and 1 in codes:
            break
    if codes == {None}:
        level = "" if runs[0].level == "exact" else " at level core; try --level exact, or"
        asked = "no case's id matches -k" if arguments.patterns else "--only and --skip leave no case"
        raise UsageError(f"{asked}{level or ';'} see 'msconform rules'")
    return reports.joint_exit_code(codes)
