"""The guides work as they are written."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support import ROOT, lacking, msconform


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )


def exit_codes(page):
    commands = [shlex.split(line) for block in blocks(page, "sh") for line in block.splitlines()]
    return [msconform(*command[1:]).code for command in commands]


def test_the_toy_gets_a_report_then_a_deviations_file_then_a_green_run(workspace):
    (toy,) = blocks("adapters.md", "python")
    assert toy == (ROOT / "examples" / "module" / "toy.py").read_text()
    workspace("toy.py", toy)
    assert exit_codes("adapters.md") == [1, 1, 0, 1, 1, 1, 0]
    assert Path("report/report.html").exists()
    shown = blocks("adapters.md", "yaml")[0].partition("causes:\n")[2]
    assert shown in Path("known.yaml").read_text()


def test_the_first_rule_passes(workspace):
    workspace("my-rules/threads.yaml", blocks("rules.md", "yaml")[0])
    assert exit_codes("rules.md") == [0]


def test_the_wrapper_of_mindformers_locks_the_device_id(tmp_path, monkeypatch):
    (shown,) = [block for block in blocks("protocol.md", "text") if "examples/wrapper" in block]
    install, run, output = shown.split("\n", 2)
    monkeypatch.chdir(ROOT)
    pip = [sys.executable, "-m", *shlex.split(install)[1:], "--no-compile", "--target", tmp_path]
    if subprocess.run(pip, capture_output=True).returncode:
        lacking("mindformers")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    printed = msconform(*shlex.split(run)[2:]).out
    assert re.fullmatch(".*".join(map(re.escape, output.split("…\n"))), printed, re.DOTALL), printed
    assert (
        msconform("run", "--adapter", "examples/wrapper/adapter.py", "-k", "set_context.mode/int").code == 0
    )
