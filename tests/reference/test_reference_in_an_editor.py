"""The reference's stubs, and the rules that its comments name."""

import re
import subprocess
import sys

from tests.support import ROOT
from tools import stubs

from msconform.contract import rules

PROGRAM = """\
import mscontext as ms
from mscontext import context
from mscontext.device_context.ascend.op_precision import precision_mode

target = input()
ms.set_context(mode=ms.GRAPH_MODE, device_target=target, jit_config={"jit_level": "O1"})
ms.device_context.ascend.op_precision.precision_mode("force_fp16")
ms.set_context(mdoe=0)  # wrong
ms.set_context(device_id="0")  # wrong
context.set_auto_parallel_context(gradient_mean=True)  # wrong
ms.set_algo_parameters(fully_use_device=True)  # wrong
"""


def test_the_stubs_are_current():
    assert [path.name for path, text in stubs.stubs().items() if path.read_text() != text] == [], (
        "run python -m tools.stubs"
    )


def test_mypy_refuses_the_wrong_calls_alone(workspace):
    workspace("program.py", PROGRAM)
    done = subprocess.run([sys.executable, "-m", "mypy", "program.py"], capture_output=True, text=True)
    wrong = [str(number) for number, line in enumerate(PROGRAM.splitlines(), 1) if line.endswith("# wrong")]
    assert re.findall(r"program.py:(\d+): error", done.stdout) == wrong, done.stdout


def test_each_bug_is_named_beside_its_code_and_each_name_is_a_rule():
    source = "".join(path.read_text() for path in (ROOT / "reference").rglob("*.py"))
    named = {name for line in re.findall(r"# Rules?: (.*)", source) for name in line.split(", ")}
    written = [each.rule for each in rules.load()]
    assert named - {rule.id for rule in written} == set()
    assert {rule.id for rule in written if rule.erratum and rule.erratum["kind"] == "bug"} - named == set()
