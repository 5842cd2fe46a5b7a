"""What the benchmarks say, and what they time for someone else's implementation."""

import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from tests.benchmarks import figures, pages, timing
from tests.support import ROOT, import_tool

SLOW = """\
import time
def set_context(mode=None, device_target=None):
    time.sleep(0.002)
"""
SLOW_COMMAND = """\
import json, sys, time
for line in sys.stdin:
    steps = json.loads(line).get("steps")
    seen = [time.sleep(0.02) or {"returned": None} if "mode" in str(s.get("kwargs")) else {"missing": "it"}
            for s in steps or ()]
    ready = {"protocol": 1, "name": "slow", "reusable": True}
    print(json.dumps({"steps": seen} if steps else ready), flush=True)
"""


def entry(group, side, median, name=None, rounds=(0.99, 1, 1.01)):
    about = {"side": side, "name": name or side, "profile": "2.7", "calls": [], "dropped": [], "in_worker": 1}
    return {"group": group, "stats": {"data": [median * each for each in rounds]}, "extra_info": about}


def sentences(kind, *entries):
    return [figure.sentence for figure in figures.of(entries, kind)]


def test_only_our_own_figures_have_targets_and_no_ratio_is_below_one():
    pair = entry("set", "ours", 2e-6, "reference"), entry("set", "beside", 1e-6, "X")
    assert sentences("theirs", *pair) == [
        "set_context: X (1.00 µs) is 2.00 ± 0.03 times faster than reference (2.00 µs)"
    ]
    assert sentences("mindspore", *pair) == [
        "set_context: reference (2.00 µs) is 2.00 ± 0.03 times slower than X (1.00 µs);"
        " target at least 10: missed"
    ]


@pytest.mark.parametrize(
    ("median", "rounds", "result"),
    [
        (1.09, (0.9, 0.95, 1, 1.1, 3.2), "no difference"),  # the deviation is as large as the median
        (1.03, (1, 1, 1), "no difference"),
        (1.09, (0.99, 1, 1.01), "1.09 ± 0.02 times faster"),
        (100, (0.9, 0.95, 1, 1.1, 3.2), "100 ± 99 times faster"),  # noisy, but slower in every round
    ],
)
def test_a_difference_within_the_noise_is_none(median, rounds, result):
    pair = entry("get", "ours", 1), entry("get", "beside", median, rounds=rounds)
    (figure,) = figures.of(pair, "reference")
    assert figure.result == result
    assert result in figure.sentence


def test_the_harness_s_targets():
    sides = (("default", 0.7), ("fork", 1.8), ("one-case", 200), ("turn", 1))
    found = figures.of([entry("harness", *each) for each in sides], "reference")
    assert [(each.result, each.target) for each in found] == [
        ("0.70 ± 0.01 times as long", "at most 0.6: missed"),
        ("1.80 ± 0.03 times as long", "at most 2.1: met"),
        ("200 ± 3 times as long", "at most 250: met"),
    ]


def test_only_what_a_release_has_is_timed():
    assert timing.in_release("notices", "2.4") == []
    assert timing.in_release("notices", "2.5") == timing.CALLS["notices"]
    assert timing.in_release("set", "2.4") == timing.CALLS["set"]
    assert 'get_context("jit_config")' not in timing.in_release("get", "2.2")


def test_the_report_names_no_host_and_keeps_a_name_from_being_markup(tmp_path):
    entries = [entry("set", "ours", 2e-6), entry("set", "beside", 1e-4, figures.plain("<a&b>|"))]
    machine = {"node": "private-host", "cpu": {}, "python_version": "3", "system": "Linux"}
    pages.write({"machine_info": machine, "benchmarks": entries}, figures.of(entries, "mindspore"), tmp_path)
    row = "| set_context | **50.0 ± 0.7 times faster** | ours: 2.00 µs | _a_b__: 100 µs | at least 10: met |"
    assert row in (tmp_path / "README.md").read_text("utf-8")
    assert "50.0 ± 0.7 times faster" in "".join(
        ElementTree.parse(tmp_path / "ratios.svg").getroot().itertext()
    )
    assert not any("private-host" in path.read_text("utf-8") for path in tmp_path.iterdir())


@pytest.mark.parametrize("way", ["module", "command"])
def test_a_partial_implementation_gets_its_calls_timed(tmp_path, way, monkeypatch):
    import_tool("pytest_benchmark")
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # with it, nothing is timed
    (tmp_path / "slow.py").write_text(SLOW if way == "module" else SLOW_COMMAND)
    named = "slow" if way == "module" else shlex.join([sys.executable, "slow.py"])
    options = [f"--{way}={named}", f"--report={tmp_path}", f"--benchmark-json={os.devnull}"]
    command = [sys.executable, "-m", "pytest", "-q", ROOT / "tests" / "benchmarks", *options]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert "set_context: round 1 2 3 4 5 " in finished.stdout
    assert "Name (time" not in finished.stdout  # the heading of pytest-benchmark's own tables
    assert "times slower than reference 2.4" in finished.stdout
    assert "target" not in (tmp_path / "README.md").read_text("utf-8").lower()
    timed = json.loads((tmp_path / "benchmark.json").read_text())["benchmarks"]
    assert [each["extra_info"]["calls"] for each in timed] == [
        ["set_context(mode=0)", "set_context(mode=1)"]
    ] * 2
