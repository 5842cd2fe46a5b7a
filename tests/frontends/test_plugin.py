"""The suite inside pytest."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from tests.support import LIKE_REFERENCE, msconform

MODE = ("--msconform", "--module", "mine", "-k", "set_context.mode/")


@pytest.fixture(autouse=True)
def project(workspace):
    workspace("pytest.ini", "[pytest]\n")
    workspace(
        "test_own.py", "import sys\ndef test_own():\n    assert 'msconform.engine' not in sys.modules\n"
    )
    workspace("mine.py", LIKE_REFERENCE + "def get_context(key): return 0\n")


def run_pytest(*arguments):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "TOX_"))}
    command = [sys.executable, "-m", "pytest", "-q", "-p", "msconform.plugin", *arguments]
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    finished = subprocess.run(command, env=env, capture_output=True, text=True)
    return finished.returncode, finished.stdout + finished.stderr


def read(folder):
    return json.loads(Path(folder, "report.json").read_text())


def test_nothing_happens_unless_it_is_asked_for():
    code, output = run_pytest()
    assert (code, "1 passed" in output) == (0, True)
    assert "unrecognized arguments: --module" in run_pytest("--module", "mine")[1]


@pytest.mark.parametrize("spread", [["-j2"], ["-p", "xdist.plugin", "-n", "2"]], ids=["jobs", "xdist"])
def test_it_gives_the_report_of_the_command_line(spread):
    code, output = run_pytest(*MODE, "--report=plugin", *spread)
    assert code == msconform("run", *MODE[1:], "--report", "direct").code == 1
    assert read("plugin") == read("direct")
    assert output.count("FAIL set_context.mode/") == 2  # an example of each cause
    assert "also failing in this rule" in output


def test_x_lf_and_junit_work():
    assert "1 failed" in run_pytest(*MODE, "-x")[1]
    run_pytest(*MODE, "--junitxml", "junit.xml")
    failures = {
        case.get("name"): case.findtext("failure") for case in ElementTree.parse("junit.xml").iter("testcase")
    }
    assert "observed  returns 0" in failures["set_context.mode/default"]
    assert failures["set_context.mode/int-0"] is None
    run_pytest(*MODE[:3], "--lf", "--report", "again")
    assert {result["id"] for result in read("again")["cases"]} == {
        name for name in failures if failures[name]
    }


def test_known_deviations_are_expected_failures_and_stale_ones_fail():
    run_pytest(*MODE, "--write-known", "known.yaml")
    code, output = run_pytest(*MODE, "--known", "known.yaml")
    assert (code, "xfailed" in output) == (0, True)
    with open("known.yaml", "a") as file:
        file.write("deviations:\n  gone/case: {instead: [crash], reason: old}\n")
    assert run_pytest(*MODE, "--known", "known.yaml")[0] == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["--module", "nowhere"],
        ["--module", "nowhere", "-p", "xdist.plugin", "-n", "1"],
        ["-k", "no_such_case"],
        ["--devices", "CPU", "-k", "conv_fprop_algo/default or conv_fprop_algo/str"],
    ],
    ids=["broken", "broken-under-xdist", "nothing-selected", "nothing-applies"],
)
def test_judging_nothing_exits_with_2(arguments):
    code, output = run_pytest("--msconform", *arguments)
    assert (code, "INTERNALERROR" in output) == (2, False)


def test_the_self_check_is_at_exact_until_an_implementation_is_named():
    _, output = run_pytest("--msconform-self-check", "-k", "set_context.mode/default")
    assert output.count("profile 2.4, level exact: 1 pass") == 1
    _, output = run_pytest("--msconform-self-check", *MODE[1:])
    assert "mine, profile 2.4, level core" in output


def test_it_shares_an_option_name_and_a_session_with_others(workspace):
    workspace("conftest.py", "def pytest_addoption(parser): parser.addoption('--timeout')\n")
    workspace("test_more.py", "def test_mode(): pass\n")
    code, output = run_pytest(
        "--msconform", "--timeout", "5", "test_more.py", "-k", "test_mode or set_context.mode/default"
    )
    assert (code, "2 passed" in output) == (0, True)


def test_a_case_that_pytest_timeout_ends_is_a_timeout(workspace):
    hang = (
        "def get_context(key):\n    while (value := mscontext.get_context(key)) == 1000: 0\n    return value"
    )
    workspace("mine.py", LIKE_REFERENCE + hang)
    selection = "max_call_depth/default or set_context.mode/default or max_call_depth/int-2000"
    options = ("-p", "pytest_timeout", "-o", "timeout=3", "--timeout", "60", "--report", "out")
    assert run_pytest(*MODE[:3], "-k", selection, *options)[0] == 1
    assert [result["outcome"] for result in read("out")["cases"]] == ["pass", "timeout", "pass"]


def test_a_part_can_be_claimed():
    code, output = run_pytest(*MODE[:3], "--only", "reset_ps_context")
    assert (code, "conforms: reset_ps_context, 2.4, core" in output) == (0, True)
