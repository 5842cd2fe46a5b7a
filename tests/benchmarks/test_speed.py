"""Each group times two sides in one run; `pages` turns each pair into a ratio."""

import dataclasses
import statistics
import sys
import time
from pathlib import Path

import pytest
from tests.benchmarks import measure, pages

import mscontext
from msconform.contract import api, calls, suite
from msconform.engine import Run

SIDES = pytest.mark.parametrize("side", ["ours", "beside"])
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
SMALL = "set_context.mode/"


@SIDES
@pytest.mark.parametrize("group", pages.CALLS)
def test_calls(timed, once, reference, subject, group, side):
    run = reference if side == "ours" else subject
    if "timing" not in run.capabilities.hooks:
        pytest.skip("the worker cannot time a batch of calls")
    keys = api.keys(run.profile)
    parsed = map(calls.parse, pages.CALLS[group])
    texts = [call.text for call in parsed if f"set_context.{[*call.kwargs, *call.args][0]}" in keys]
    repeat = 2 if once else 200 if group == "notices" else 2000
    timed(group, side, run, lambda: measure.batch(run, texts, repeat), rounds=15)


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
        env["PYTHONPATH"] = str(Path(run.options.adapter).parent)
    memory = []

    def round_():
        seconds, added = measure.importing(run.implementation.argv[0], run.ready["module"], env)
        memory.append(added)
        return seconds

    timed("import", side, run, round_, rounds=7)
    benchmark.extra_info["mib"] = statistics.median(memory)


def runnable(run, once):
    return [
        case
        for case in suite.select(run.cases, [SMALL] if once else None)
        if not run.capabilities.obstacle(case)
    ]


def whole_run(run, once, *more):
    command = measure.command_line(run.options, *more, *(["-k", SMALL] if once else []))
    return lambda: measure.process(command)[0] / len(runnable(run, once))


@pytest.mark.parametrize("jobs", [1, 2])
def test_whole_run(timed, once, subject, jobs):
    timed("subject-run", f"-j {jobs}", subject, whole_run(subject, once, f"-j{jobs}"), rounds=3)


def test_a_new_process_for_each_case(timed, subject):
    with Run(dataclasses.replace(subject.options, fork=False)) as run:
        cases = iter(runnable(run, False)[::100] * 10)

        def round_():
            start = time.perf_counter()
            run.check(next(cases))
            return time.perf_counter() - start

        timed("subject-run", "--no-fork", run, round_, rounds=9)


@LINUX
@SIDES
def test_harness_overhead(timed, once, reference, side):
    count = len(runnable(reference, once))
    round_ = (
        whole_run(reference, once) if side == "ours" else lambda: measure.bare_loop(reference.profile, count)
    )
    timed("overhead", side, reference, round_, rounds=3)


@LINUX
@pytest.mark.parametrize("times", [1, 10])
def test_scaling(timed, benchmark, once, reference, times):
    def round_():
        copies = min(times, 2) if once else times
        seconds, benchmark.extra_info["mib"] = measure.multiplied(
            reference.profile, copies, SMALL if once else ""
        )
        return seconds

    timed("scaling", f"x{times}", reference, round_, rounds=3 if times == 1 else 1)


def test_the_pages_turn_pairs_into_ratios(tmp_path):
    def entry(side, median):
        about = {"side": side, "implementation": {"name": "<a&b>|"}, "profile": "2.7"}
        return {"group": "set", "stats": {"median": median}, "extra_info": about}

    machine = {"node": "private-host", "cpu": {}, "python_version": "3", "system": "Linux"}
    pages.write(
        {"machine_info": machine, "benchmarks": [entry("ours", 2e-6), entry("beside", 1e-5)]}, tmp_path
    )
    assert (
        "| 2.00 µs | 10.0 µs | **5.0 times faster** | at least 10 | missed |"
        in (tmp_path / "README.md").read_text()
    )
    assert "5.0 times faster" in (tmp_path / "ratios.svg").read_text()
    assert not any(
        text in path.read_text() for path in tmp_path.glob("*.[sm]*") for text in ("private-host", "<a&b>")
    )
    assert "private-host" not in (tmp_path / "benchmark.json").read_text()
