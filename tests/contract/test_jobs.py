"""The jobs of the two bundled adapters, their page, and the cases that use them."""

import ast
import re

from tests.support import ROOT

import mscontext.jobs
from msconform.contract import rules
from msconform.contract.releases import PROFILES

REAL = ROOT / "conformance" / "msconform" / "worker" / "adapters" / "real_mindspore_jobs.py"


def test_both_adapters_the_page_and_the_rules_have_the_same_jobs():
    defined = (node.name for node in ast.parse(REAL.read_bytes()).body if isinstance(node, ast.FunctionDef))
    real = {name for name in defined if not name.startswith("_")}
    listed = re.findall(
        r"^\| `(\w+)\(", (ROOT / "docs" / "jobs.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    cases = (case for rule in rules.load() for each in PROFILES for case in rule.cases(each, "exact"))
    used = {step.call.function for case in cases for step in case.steps if step.is_a_job}
    assert {name for name in vars(mscontext.jobs) if name[0] not in "_@"} == real  # pytest adds "@..."
    assert set(listed) == real
    assert used == {f"jobs.{name}" for name in real}
