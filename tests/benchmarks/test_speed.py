"""Each group times its sides in one run; `figures` turns each pair into a ratio."""

import dataclasses
import functools
import itertools
import os
import statistics
import sys
import time
from pathlib import Path

import pytest
from tests.benchmarks import measure, timing

import mscontext
from msconform import __version__
from msconform.contract import suite
from msconform.engine import Run
from msconform.reporting.terminal import title

SIDES = pytest.mark.parametrize("side", ["ours", "beside"])
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
SMALL = "set_context.mode/"
ONE_CASE = "set_context.mode/default"


@functools.cache
def common_calls(reference, subject, group):
    """Both sides make the same calls, so a partial implementation is timed on the part that it has."""
    return [
        text for text in timing.CALLS[group] if all(timing.accepts(run, text) for run in (reference, subject))
    ]


@SIDES
@pytest.mark.parametrize("group", timing.CALLS)
def test_calls(timed, benchmark, once, reference, subject, group, side):
    run = reference if side == "ours" else subject
    if not (texts := common_calls(reference, subject, group)):
        pytest.skip(f"none of these calls succeeds on both sides: {', '.join(timing.CALLS[group])}")
    inside = "timing" in subject.capabilities.hooks
    repeat = 2 if once and inside else timing.repeats(run, texts, inside)
    dropped = [text for text in timing.CALLS[group] if text not in texts]
    benchmark.extra_info.update(calls=texts, dropped=dropped, in_worker=inside)

    def round_():
        seconds = (timing.in_worker if inside else timing.from_outside)(run, texts, repeat)
        return seconds or pytest.skip("the calls take too little time to be measured")

    name = title(run.header()) + ("" if inside else " through the protocol")
    timed(group, side, run, round_, 15 if inside else 5, name)


@LINUX
@SIDES
def test_import(timed, benchmark, reference, subject, tmp_path, side):
    run = reference if side == "ours" else subject
    if "module" not in run.ready:
        pytest.skip("the implementation names no module to import")
    env = {"MSCONTEXT_PROFILE": run.profile}
    if run.ready["module"] == "mscontext":  # alone on the path, since that Python may not have it
        (tmp_path / "mscontext").symlink_to(Path(mscontext.__file__).parent)
        env["PYTHONPATH"] = str(tmp_path)
    elif (run.options.adapter or "").endswith(".py"):
        env["PYTHONPATH"] = os.pathsep.join(
            [str(Path(run.options.adapter).parent), os.getenv("PYTHONPATH", "")]
        )
    memory = []

    def round_():
        seconds, added = measure.importing(run.implementation.argv[0], run.ready["module"], env)
        memory.append(added)
        return seconds

    timed("import", side, run, round_, rounds=7)
    benchmark.extra_info["mib"] = statistics.median(memory)


def runnable(run, pattern):
    cases = suite.select(run.cases, [pattern] if pattern else None)
    return [case for case in cases if not run.capabilities.obstacle(case)]


def whole_run(run, pattern, *more):
    command = measure.command_line(run.options, *more, *(["-k", pattern] if pattern else []))
    count = len(runnable(run, pattern))
    return lambda: measure.process(command)[0] / count


@pytest.mark.parametrize("jobs", [1, 2])
def test_whole_run(timed, once, subject, jobs):
    name = f"{title(subject.header())}, -j {jobs}"
    round_ = whole_run(subject, SMALL if once else "set_auto_parallel_context.", f"-j{jobs}")
    timed("subject-run", f"-j {jobs}", subject, round_, 1, name)


def test_a_new_process_for_each_case(timed, subject):
    if subject.options.command:
        pytest.skip("--no-fork makes no difference to a command")
    with Run(dataclasses.replace(subject.options, fork=False)) as run:
        cases = runnable(run, None)
        spread = itertools.cycle(cases[:: max(1, len(cases) // 9)])

        def round_():
            start = time.perf_counter()
            run.check(next(spread))
            return time.perf_counter() - start

        timed("subject-run", "--no-fork", run, round_, 9, f"{title(run.header())}, --no-fork")


@LINUX
@pytest.mark.harness
@pytest.mark.parametrize("side", ["default", "-j 1", "bare"])
def test_harness_overhead(timed, once, default_run, side):
    pattern = SMALL if once else None
    count = len(runnable(default_run, pattern))
    name, round_ = {
        "default": ("a default run", whole_run(default_run, pattern)),
        "-j 1": ("a run with -j 1", whole_run(default_run, pattern, "-j1")),
        "bare": ("the bare loop", lambda: measure.bare_loop(default_run.profile, count)),
    }[side]
    timed("overhead", side, default_run, round_, 3, name)


@pytest.mark.harness
@pytest.mark.parametrize("side", ["now", "yardstick", "0.1"])
def test_one_case(request, timed, default_run, side):
    assert len(suite.select(default_run.cases, [ONE_CASE])) == 1
    baseline = request.config.getoption("--baseline")
    name, command = {
        "now": (f"msconform {__version__}", measure.command_line(default_run.options, "-k", ONE_CASE)),
        "yardstick": ("the yardstick", measure.YARDSTICK),
        "0.1": ("msconform 0.1", [baseline, "run", "-k", ONE_CASE]),
    }[side]
    timed("one-case", side, default_run, lambda: measure.process(command)[0], 15, name)


@LINUX
@pytest.mark.harness
@pytest.mark.parametrize("times", [1, 10])
def test_scaling(timed, benchmark, once, default_run, times):
    def round_():
        copies = min(times, 2) if once else times
        seconds, benchmark.extra_info["mib"] = measure.multiplied(copies, SMALL if once else "")
        return seconds

    name = "the usual cases" if times == 1 else f"{times} times the cases"
    timed("scaling", f"x{times}", default_run, round_, 1, name)
