"""The guides work as they are written."""

import re
import shlex
from pathlib import Path

from tests.support import ROOT, msconform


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
    assert exit_codes("adapters.md") == [1, 1, 1, 0]
    assert Path("report/report.html").exists()
    shown = blocks("adapters.md", "yaml")[0].partition("deviations:\n")[2]
    assert shown in Path("known.yaml").read_text()


def test_the_first_rule_passes(workspace):
    workspace("my-rules/threads.yaml", blocks("rules.md", "yaml")[0])
    assert exit_codes("rules.md") == [0]
