"""What the benchmarks say, and what they time for someone else's implementation."""

import json
import os
import shlex
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from tests.benchmarks import figures, pages
from tests.support import ROOT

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


def entry(group, side, median, name=None):
    about = {"side": side, "name": name or side, "profile": "2.7", "calls": [], "dropped": [], "in_worker": 1}
    return {"group": group, "stats": {"median": median}, "extra_info": about}


def sentences(kind, *entries):
    return [figure.sentence for figure in figures.of(entries, kind)]


def test_only_our_own_figures_have_targets_and_no_ratio_is_below_one():
    pair = entry("set", "ours", 2e-6, "reference"), entry("set", "beside", 1e-6, "X")
    assert sentences("theirs", *pair) == [
        "set_context: X (1.00 µs) is 2.00 times faster than reference (2.00 µs)"
    ]
    assert sentences("mindspore", *pair) == [
        "set_context: reference (2.00 µs) is 2.00 times slower than X (1.00 µs); target at least 15: missed"
    ]


def test_the_harness_s_targets():
    old = 0.1 * figures.RELEASE_0_1_IN_YARDSTICKS
    overhead = [entry("overhead", *each) for each in (("default", 1.8), ("-j 1", 1.8), ("bare", 1))]
    one_case = [entry("one-case", "now", old / 3), entry("one-case", "yardstick", 0.1)]
    found = figures.of([*overhead, *one_case], "reference")
    assert [(each.result, each.target) for each in found] == [
        ("1.80 times as long", "at most 1.5: missed"),
        ("1.80 times as long", "at most 2: met"),
        ("3.0 times faster", "at least 2.5: met"),
    ]
    (direct,) = figures.of([*one_case, entry("one-case", "0.1", old / 2)], "reference")
    assert (direct.result, direct.target) == ("1.50 times faster", "at least 2.5: missed")


def test_the_report_names_no_host_and_keeps_a_name_from_being_markup(tmp_path):
    entries = [entry("set", "ours", 2e-6), entry("set", "beside", 1e-4, figures.plain("<a&b>|"))]
    machine = {"node": "private-host", "cpu": {}, "python_version": "3", "system": "Linux"}
    pages.write({"machine_info": machine, "benchmarks": entries}, figures.of(entries, "mindspore"), tmp_path)
    row = "| set_context | ours: 2.00 µs | _a_b__: 100 µs | **50.0 times faster** | at least 15: met |"
    assert row in (tmp_path / "README.md").read_text("utf-8")
    assert "50.0 times faster" in "".join(ElementTree.parse(tmp_path / "ratios.svg").getroot().itertext())
    assert not any("private-host" in path.read_text("utf-8") for path in tmp_path.iterdir())


@pytest.mark.parametrize("way", ["module", "command"])
def test_a_partial_implementation_gets_its_calls_timed(tmp_path, way, monkeypatch):
    pytest.importorskip("pytest_benchmark")
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # with it, nothing is timed
    (tmp_path / "slow.py").write_text(SLOW if way == "module" else SLOW_COMMAND)
    named = "slow" if way == "module" else shlex.join([sys.executable, "slow.py"])
    options = [f"--{way}={named}", f"--report={tmp_path}", f"--benchmark-json={os.devnull}"]
    command = [sys.executable, "-m", "pytest", "-q", ROOT / "tests" / "benchmarks", *options]
    finished = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert "[2/6] set_context, slow" in finished.stdout
    assert "times slower than reference 2.4" in finished.stdout
    assert "target" not in (tmp_path / "README.md").read_text("utf-8").lower()
    timed = json.loads((tmp_path / "benchmark.json").read_text())["benchmarks"]
    assert [each["extra_info"]["calls"] for each in timed] == [
        ["set_context(mode=0)", "set_context(mode=1)"]
    ] * 2
