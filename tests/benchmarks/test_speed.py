"""Each group times its sides in one run; `figures` turns each pair into a ratio."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from tests.benchmarks import measure, timing
from tests.benchmarks.measure import Side

import mscontext
from msconform.contract import suite
from msconform.engine import Run
from msconform.reporting.terminal import title

SIDES = pytest.mark.parametrize("side", ["ours", "beside"])
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
SMALL = "set_context.mode/"
ONE_CASE = "set_context.mode/default"


@SIDES
@pytest.mark.parametrize("group", timing.CALLS)
def test_calls(timed, once, reference, subject, group, side):
    """Both sides make the same calls, so a partial implementation is timed on the part that it has."""
    inside = "timing" in subject.capabilities.hooks
    if not (offered := timing.in_release(group, subject.profile)):
        pytest.skip(f"MindSpore {subject.profile} deprecates none of the keys that would be timed")

    def side_of(run, texts):
        repeat = 2 if once and inside else timing.repeats(run, texts, inside)

        def round_():
            seconds = (timing.in_worker if inside else timing.from_outside)(run, texts, repeat)
            return seconds or pytest.skip("the calls take too little time to be measured")

        info = {
            "calls": texts,
            "dropped": [each for each in offered if each not in texts],
            "in_worker": inside,
        }
        return Side(
            title(run.header()) + ("" if inside else " through the protocol"), run.profile, round_, info
        )

    def sides():
        texts = [text for text in offered if all(timing.accepts(run, text) for run in (reference, subject))]
        if not texts:
            pytest.skip(f"none of these calls succeeds on both sides: {', '.join(offered)}")
        return {"ours": side_of(reference, texts), "beside": side_of(subject, texts)}

    timed(group, side, sides, 15 if inside else 5)


def one_import(run, folder, name):
    if "module" not in run.ready:
        pytest.skip("the implementation names no module to import")
    env = {"MSCONTEXT_PROFILE": run.profile}
    if run.ready["module"] == "mscontext":  # alone on the path, since that Python may not have it
        folder.mkdir()
        (folder / "mscontext").symlink_to(Path(mscontext.__file__).parent)
        env["PYTHONPATH"] = str(folder)
    elif (run.options.adapter or "").endswith(".py"):
        env["PYTHONPATH"] = os.pathsep.join(
            [str(Path(run.options.adapter).parent), os.getenv("PYTHONPATH", "")]
        )
    memory = []

    def round_():
        seconds, added = measure.importing(run.implementation.argv[0], run.ready["module"], env)
        memory.append(added)
        return seconds

    return Side(name, run.profile, round_, {"mib": memory})


@LINUX
@SIDES
def test_import(timed, reference, subject, tmp_path, side):
    runs = {"ours": reference, "beside": subject}

    def sides():
        return {label: one_import(run, tmp_path / label, title(run.header())) for label, run in runs.items()}

    timed("import", side, sides, 7)


def per_case(name, run, pattern, *more):
    """A whole run by the command line, start-up included, over the number of cases that it can run."""
    cases = suite.select(run.cases, [pattern] if pattern else None)
    count = sum(not run.capabilities.obstacle(case) for case in cases)
    command = measure.command_line(run.options, *more, *(["-k", pattern] if pattern else []))
    return Side(name, run.profile, lambda: measure.process(command)[0] / count, {"cases": count})


@pytest.mark.parametrize("side", ["-j 1", "-j 2", "import"])
def test_whole_run(timed, once, subject, tmp_path, side):
    name, pattern = title(subject.header()), SMALL if once else None

    def sides():
        found = {f"-j {n}": per_case(f"a case on {name}, -j {n}", subject, pattern, f"-j{n}") for n in (1, 2)}
        if "module" in subject.ready and sys.platform == "linux":
            found["import"] = one_import(subject, tmp_path / "path", "one import of it")
        return found

    timed("whole-run", side, sides, 3)


@LINUX
@pytest.mark.harness
@pytest.mark.parametrize("side", ["default", "fork", "module", "one-case", "explain", "turn"])
def test_harness(timed, once, default_run, side):
    assert len(suite.select(default_run.cases, [ONE_CASE])) == 1
    profile, pattern, turns = default_run.profile, SMALL if once else None, 20 if once else 2000
    explain = [*measure.MSCONFORM, "explain", "mode"]

    def sides():
        measure.process(explain)  # fills the cache
        with Run(replace(default_run.options, module="mscontext")) as module:
            through_module = per_case("a case through --module", module, pattern)
        return {
            "default": per_case("a case of a default run", default_run, pattern),
            "fork": per_case("a case with --fork", default_run, pattern, "--fork"),
            "module": through_module,
            "one-case": per_case("a run of one case", default_run, ONE_CASE),
            "explain": Side("msconform explain mode", profile, lambda: measure.process(explain)[0], {}),
            "turn": Side("a turn of the bare loop", profile, lambda: measure.bare_loop(profile, turns), {}),
        }

    timed("harness", side, sides, 5)


@LINUX
@pytest.mark.harness
@pytest.mark.parametrize("side", ["x1", "x10"])
def test_scaling(timed, once, default_run, side):
    def copies(name, times):
        memory = []

        def round_():
            seconds, peak = measure.multiplied(min(times, 2) if once else times, SMALL if once else "")
            memory.append(peak)
            return seconds

        return Side(name, default_run.profile, round_, {"mib": memory})

    timed(
        "scaling",
        side,
        lambda: {"x1": copies("the usual cases", 1), "x10": copies("10 times the cases", 10)},
        3,
    )
