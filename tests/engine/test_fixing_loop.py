"""What someone needs who is fixing an implementation: one key at a time, and the call that is at fault."""

import json
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, by_id, msconform, report_of

from msconform.contract import suite
from msconform.contract.scope import Scope
from msconform.reporting import causes

SHIM = """
import mscontext
def own(key):
    if key not in ("device_target", "max_call_depth"):
        raise ValueError(key)
    return key
def set_context(**given): mscontext.set_context(**{own(key): value for key, value in given.items()})
def get_context(attr_key): return mscontext.get_context(own(attr_key))
"""
TAKES_A_DEPTH_OF_ZERO = """
depth = []
def set_context(**given):
    if given.get("max_call_depth") == 0 and type(given["max_call_depth"]) is int:
        return depth.append(0)
    mscontext.set_context(**given)
def get_context(attr_key):
    return depth[0] if depth and attr_key == "max_call_depth" else mscontext.get_context(attr_key)
"""


def ids(**scope):
    return {case.id for case in Scope(**scope).select(suite.load("2.4", "exact"))}


def test_a_key_brings_its_rules_and_no_other_key_s_cases():
    found = ids(only=("save_graphs_path",))
    assert found == ids(only=("set_context.save_graphs_path",))
    assert {"graphs-path.creates-the-folder/absolute", "set_context.save_graphs_path/default"} <= found
    assert not [name for name in found if name.startswith("set_context.mode/")]


def test_a_short_name_is_the_outermost_key_and_brings_those_nested_in_it():
    assert "set_context.mode/default" in ids(only=("mode",))
    assert not [name for name in ids(only=("mode",)) if "comm_fusion.allreduce.mode/" in name]
    assert "set_context.jit_config.jit_level/str-O1" in ids(only=("set_context.jit_config",))


def test_a_skipped_key_takes_its_rules_with_it():
    left = ids(only=("set_context",), skip=("save_graphs_path",))
    assert "set_context.mode/default" in left
    assert left.isdisjoint(
        {"graphs-path.creates-the-folder/absolute", "set_context.save_graphs_path/default"}
    )


def test_a_misspelt_key_gets_a_suggestion():
    finished = msconform("run", "--only", "max_call_dept")
    assert (finished.code, "did you mean max_call_depth?" in finished.err) == (2, True)


def test_a_shim_conforms_in_the_key_that_it_claims_and_fails_in_one_that_it_lacks(workspace):
    workspace("shim.py", SHIM)
    finished = msconform("run", "--module", "shim", "--only", "max_call_depth")
    assert (finished.code, finished.out.splitlines()[-1]) == (0, "conforms: max_call_depth, 2.4, core")
    assert msconform("run", "--module", "shim", "--only", "device_id").code == 1


def test_the_specification_of_a_key_is_short_and_has_its_rules():
    page = msconform("spec", "--only", "save_graphs_path").out
    assert ("graphs-path.creates-the-folder" in page, "set_context.max_call_depth" in page) == (True, False)
    assert len(page.splitlines()) < 600


@pytest.fixture
def run(workspace, monkeypatch, tmp_path):
    """Calling it runs a module whose get_context("mode") is an expression, and gives the outcomes by id."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def outcomes(mode, *options):
        read = f"{mode} if attr_key == 'mode' else mscontext.get_context(attr_key)"
        workspace("mine.py", f"{LIKE_REFERENCE}def get_context(attr_key): return {read}\n")
        msconform("run", "--module", "mine", "-k", "set_context.mode/", "--report", "out", *options)
        return {
            each["id"]: each["outcome"] for each in json.loads(Path("out/report.json").read_text())["cases"]
        }

    return outcomes


@pytest.mark.parametrize("workers", [1, 3])
def test_x_stops_at_the_first_failure(run, workers):
    whole, stopped = run("1"), run("1", "-x", "-j", workers)
    assert list(stopped.items()) == list(whole.items())[: list(whole.values()).index("fail") + 1]


def test_lf_runs_what_failed_until_it_is_fixed(run):
    whole, right = run("1"), "mscontext.get_context('mode')"
    failed = {name for name, outcome in whole.items() if outcome == "fail"}
    assert len(run("1", "--lf", "-x")) == 1 < len(failed)
    assert run(right, "--lf") == dict.fromkeys(failed, "pass")
    assert run(right, "--lf").keys() == whole.keys()


def test_the_call_at_fault_is_named_and_an_accepted_bad_value_is_called_that(workspace):
    workspace("mine.py", LIKE_REFERENCE + TAKES_A_DEPTH_OF_ZERO)
    case = "set_context.max_call_depth/survives-a-refusal"
    report = report_of(case, module="mine")
    assert by_id(report)[case]["culprit"]["call"] == "set_context(max_call_depth=0)"
    assert [cause.title for cause in causes.causes(report)] == ["no validation"]
    marked = [
        line
        for line in msconform("run", "--module", "mine", "-k", case).out.splitlines()
        if "at fault" in line
    ]
    assert ["max_call_depth=0)" in line for line in marked] == [
        True,
        True,
    ]  # in the summary and in the script


def test_a_wrong_default_is_not_called_not_stored(workspace):
    workspace("mine.py", LIKE_REFERENCE + "mscontext.set_context(check_bprop=True)\n")
    report = report_of("set_context.check_bprop/", module="mine")
    assert [cause.title for cause in causes.causes(report)] == ["the wrong default"]
