"""What is missing fails once, a part can be claimed, and failures come by cause."""

import json
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, by_id, msconform, report_of

from msconform.contract import suite
from msconform.contract.scope import Scope
from msconform.reporting import causes, markdown, terminal

WITHOUT_A_KEY = """
def set_context(**given):
    if "memory_offload" in given:
        raise ValueError("no such key")
    mscontext.set_context(**given)

def get_context(attr_key):
    if attr_key == "memory_offload":
        raise ValueError("no such key")
    return mscontext.get_context(attr_key)
"""
TWO_FUNCTIONS = "from mscontext import get_context, set_context\n"
SHIM = """
values = {"mode": 1}
def set_context(**given): values.update(given)
def get_context(attr_key): return values.get(attr_key)
"""


@pytest.mark.parametrize("level", ["core", "exact"])
def test_a_missing_key_fails_once_and_earns_no_pass(workspace, level):
    workspace("mine.py", LIKE_REFERENCE + WITHOUT_A_KEY)
    report = report_of("set_context.memory_offload/", "set_context.mode/", module="mine", level=level)
    own = [result for name, result in by_id(report).items() if "memory_offload" in name]
    (failed,) = [result for result in report["cases"] if result["outcome"] == "fail"]
    assert failed["lacks"] == {"kind": "key", "name": "set_context.memory_offload"}
    assert {result.get("blocked_by") for result in own if result is not failed} == {failed["id"]}
    assert by_id(report)["set_context.mode/keeps-the-others"]["outcome"] == "pass"


def test_a_refusal_alone_is_no_pass_either(workspace):
    workspace("mine.py", LIKE_REFERENCE + WITHOUT_A_KEY)
    assert msconform("run", "--module", "mine", "-k", "memory_offload/str-no_such_value").code == 2


def test_a_key_that_refuses_one_valid_value_is_not_missing(workspace):
    workspace(
        "mine.py",
        LIKE_REFERENCE + WITHOUT_A_KEY.replace('"memory_offload" in given', '"ON" in given.values()'),
    )
    results = by_id(report_of("set_context.memory_offload/str-", module="mine"))
    assert [results[f"set_context.memory_offload/str-{name}"]["outcome"] for name in ("ON", "OFF")] == [
        "fail",
        "pass",
    ]


def test_an_old_entry_for_a_case_that_is_now_blocked_still_matches(workspace):
    workspace("mine.py", LIKE_REFERENCE + WITHOUT_A_KEY)
    entries = "".join(
        f"  set_context.memory_offload/str-{value}:\n"
        f"    {{instead: ['set_context(memory_offload=\"{value}\") raises ValueError'], reason: later}}\n"
        for value in ("ON", "OFF")
    )
    known = workspace("known.yaml", f"format: 1\ndeviations:\n{entries}")
    report = report_of("set_context.memory_offload/", module="mine", known=known)
    assert (report["summary"]["known"], report["summary"]["fail"]) == (2, 0)


def test_the_cpu_is_always_there():
    report = report_of("set_context.mode/default", devices=("Ascend",))
    assert (report["summary"]["pass"], report["devices"]["present"]) == (1, ["CPU"])


def functions_of(**scope):
    cases = Scope(**scope).select(suite.load("2.4", "core"))
    return {case.rule.id for case in cases if case.id.endswith("/exists")}, cases


def test_a_setter_brings_its_getter_and_nothing_else():
    names, cases = functions_of(only=("set_context",))
    assert names == {"set_context", "get_context"}
    called = {step.call.function for case in cases for step in case.steps if step.call}
    assert called == names
    assert "deterministic.on-sets-environment" in {case.rule.id for case in cases}


def test_skipping_a_getter_or_a_topic():
    assert functions_of(only=("set_context",), skip=("get_context",))[0] == {"set_context"}
    names, cases = functions_of(skip=("ps", "set_offload_context"))
    assert not [name for name in names if "_ps_" in name or "offload" in name]
    assert "get_context" in names
    assert "ps" not in {case.rule.topic for case in cases}


def test_a_claimed_part_conforms_in_every_format(workspace):
    workspace("mine.py", TWO_FUNCTIONS + "from mscontext import get_algo_parameters, set_algo_parameters")
    finished = msconform("run", "--module", "mine", "--only", "set_algo_parameters", "--report", "out")
    verdict = "conforms: set_algo_parameters, 2.4, core"
    assert (finished.code, f"\n{verdict}\n" in finished.out) == (0, True)
    assert json.loads(Path("out/report.json").read_text())["complete"]
    assert [path.name for path in Path("out").iterdir() if verdict not in path.read_text()] == ["report.html"]
    assert f"C{verdict[1:]}" in Path("out/report.html").read_text()


def test_a_name_that_is_no_function_or_topic():
    finished = msconform("run", "--only", "set_contxt")
    assert (finished.code, "did you mean set_context?" in finished.err) == (2, True)


def test_failures_come_by_cause_and_the_largest_first(workspace):
    workspace("shim.py", SHIM)
    report = report_of(
        "/exists", "set_context.max_call_depth/", "set_context.mode/", "set_algo_parameters.f", module="shim"
    )
    found = causes.causes(report)
    assert [cause.title for cause in found[:2]] == ["a missing function", "no validation"]
    assert found[0].example["id"] == "set_algo_parameters/exists"
    assert found[0].blocked == causes.blocked(report) > 0
    for text in (terminal.render(report), markdown.render([report])):
        places = [text.index(cause.title) for cause in found]
        assert places == sorted(places)
        assert places[-1] < text.index("FAIL ")
        assert f"{found[0].blocked} not applicable: blocked by a missing function or key" in text


@pytest.mark.parametrize(
    ("version", "options", "profile", "notice"),
    [
        ("2.7.2", (), "2.7", ""),
        ("2.6.0.dev20250323", (), "2.6", "is taken as 2.6.0"),
        ("0.3.1", (), "2.4", "2.4 is assumed"),
        ("3.0.0", (), "2.4", "2.4 is assumed"),
        ("2.7.2", ("--profile", "2.6"), "2.6", "is judged as 2.6"),
        ("2.7.2", ("--known", "known.yaml"), "2.4", "is judged as 2.4"),
        ("2.4.10", ("--known", "known.yaml", "--profile", "2.4.10"), "2.4", "as which msconform 0.1 judged"),
        ("2.4.10", ("--write-known", "known.yaml"), "2.4", "is judged as 2.4"),
    ],
)
def test_the_release_that_is_judged(workspace, version, options, profile, notice):
    workspace("mine.py", f"{TWO_FUNCTIONS}__version__ = {version!r}")
    workspace("known.yaml", 'format: 1\nprofile: "2.4"\nlevel: core\ndeviations: {}\n')
    finished = msconform("run", "--module", "mine", "-k", "set_context.mode/default", *options)
    assert (finished.code, f"profile {profile}," in finished.out) == (0, True)
    assert (notice in finished.out) if notice else ("note:" not in finished.out)
