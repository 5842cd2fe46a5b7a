"""msconform run: its exit codes and what it prints."""

import json
import os
import pty
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, msconform

from msconform.contract import suite
from msconform.engine import results
from msconform.reporting import reproducer


def test_success_is_one_line():
    finished = msconform("run", "-k", "set_context.mode/")
    assert (finished.code, finished.err) == (0, "")
    assert re.fullmatch(
        r"reference 2\.4, profile 2\.4, level core: \d+ pass \(incomplete: .*\)\n", finished.out
    )


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "msconform", "run", "-k", "set_context.mode/"]
    subprocess.run(
        command,
        stderr=theirs,
        stdout=subprocess.DEVNULL,
        check=True,
        env={**os.environ, "TQDM_NCOLS": "80", "TQDM_NROWS": "24"},
    )
    os.write(theirs, b"end")
    assert b"profile 2.4" in os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)


def test_a_failure_explains_itself_and_its_script_reproduces_it(workspace):
    body = "def set_context(**given):\n    mscontext.set_context(**given)\n"
    body += "    os.environ.pop('TE_PARALLEL_COMPILER', None)\n"
    workspace("mine.py", LIKE_REFERENCE + body)
    case = "on-sets-environment/overrides-a-conflicting"
    finished = msconform("run", "--module", "mine", "--level", "exact", "-k", case)
    assert finished.code == 1
    for line in [
        "FAIL deterministic.on-sets-environment/overrides-a-conflicting-value",
        "rule      Turning determinism on forces both variables",
        "source    v2.4.0, mindspore/python/mindspore/context.py, set_deterministic",
        'step 2    set_context(deterministic="ON")',
        'expected  sets TE_PARALLEL_COMPILER to "1"',
        "observed  leaves TE_PARALLEL_COMPILER alone",
    ]:
        assert line in finished.out
    script = textwrap.dedent(finished.out.partition("to reproduce:\n")[2].partition("  also failing")[0])
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["true", "unset"]


@pytest.mark.parametrize(
    ("case", "printed"),
    [
        ("graphs-path.is-resolved/link", "/real'"),
        ("graphs-path.creates-the-folder/absolute", "/graphs'"),
        ("threads.two-keys-are-per-thread/a-new-thread-sees-the-defaults", "True\nFalse"),
        ("import.reads-the-device-id/a-number", "3"),
        ("import.starts-the-profiler/output-folder", "./profile"),  # a variable names the folder
        ("locks.reading-freezes-a-key/device_id", "TypeError("),
        ("backend.late-settings-warn/ascend_config", "force_fp32"),
        ("speed-up.applies-in-file-order/bad-entry", "True\nFalse"),
        ("set_context.save_graphs_path/follows-the-working-folder", "/elsewhere/"),
    ],
)
def test_scripts_run(tmp_path, case, printed):
    (found,) = [each for each in suite.build("2.4") if each.id == case]
    script = reproducer.script(results.describe(found), "mscontext", "2.4")
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    assert printed in subprocess.check_output([sys.executable, "-c", script], text=True, env=env)


def test_a_script_changes_a_file_between_two_calls(tmp_path):
    (found,) = suite.select(suite.build("2.4"), ["config-path.needs-a-json-file/not-json-after-a-change"])
    script = reproducer.script(results.describe(found), "mscontext", "2.4")
    env = {**os.environ, "TMPDIR": str(tmp_path)}
    finished = subprocess.run([sys.executable, "-c", script], text=True, env=env, capture_output=True)
    assert finished.stderr.splitlines()[-1].startswith("ValueError")


def test_many_failures_are_grouped_and_bounded(workspace):
    workspace("mine.py", "def set_context(**given): pass\ndef get_context(key): return '\\x1b[2J'\n")
    finished = msconform("run", "--module", "mine", "-k", "set_context.")
    assert int(re.search(r"(\d+) fail", finished.out.splitlines()[-1])[1]) > 400
    assert "more rules fail" in finished.out
    assert len(finished.out.splitlines()) < 300
    assert "\x1b" not in finished.out


def test_a_profile_that_a_later_one_replaces_is_not_dropped_in_silence():
    done = msconform("run", "--profile", "2.2", "--profile", "2.4", "-k", "set_context.mode/default")
    assert "--profile 2.4 replaces --profile 2.2" in done.err
    assert (done.code, "profile 2.2" in done.out) == (0, False)


def test_several_profiles_get_a_report_each(workspace):
    assert (
        msconform("run", "--profile", "2.2,2.10", "-k", "set_context.mode/default", "--report", "out").code
        == 0
    )
    assert {json.loads(path.read_text())["profile"] for path in Path("out").glob("*/report.json")} == {
        "2.2",
        "2.10",
    }


def test_a_run_in_which_nothing_applies_is_no_success():
    assert msconform("run", "--devices", "CPU", "-k", "set_context.gpu_config.conv_fprop_algo/").code == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k", "no-such-case"], "no case's id matches"),
        (["--profile", "1.2"], "older than the first known release"),
        (["--profile", "latest"], "is no MindSpore version"),
        (["--profile", "all", "--known", "k.yaml"], "for one profile"),
        (["--module", "a", "--adapter", "b"], "give one of them"),
        (["--module", "src/a.py"], "takes a name"),
        (["--adapter", "nothing.py"], "does not exist"),
        (["--adapter", "mindspore"], "install MindSpore"),
        (["--python", "no-such-python"], "no such program"),
        (["--command", "no-such-program"], "No such file"),
        (["--command", "'unclosed"], "cannot be split"),
        (["--devices", "CPU,TPU"], "'TPU' is no device"),
        (["--timeout", "nan"], "not above 0"),
        (["-j", "0"], "not above 0"),
        (["--rules", "nowhere"], "nowhere: No such file"),
        (["--rules", "."], "holds no .yaml"),
        (["--known", "nowhere.yaml"], "nowhere.yaml: No such file"),
        (["--report", "file/out"], "cannot be written"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_wrong_usage_names_the_cause(workspace, arguments, cause):
    workspace("file", "")
    workspace("mindspore.py", "raise ImportError('not installed')")
    finished = msconform("run", *arguments)
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err
