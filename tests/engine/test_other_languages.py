"""A worker that speaks the protocol itself says what it supports, and gets requests as reproducers."""

import json
import subprocess
import sys

import pytest
from tests.support import by_id, report_of

from msconform.reporting import reproducer

WORKER = """
import json, os, sys
values = {"mode": 1, "max_call_depth": 1000}
def observe(step):
    if step["function"] not in ("set_context", "get_context"):
        return {"missing": step["function"]}
    if step["function"] == "get_context":
        return {"returned": values.get(step["args"][0])}
    assert step.keys() <= {"function", "args", "kwargs", "thread"}
    values.update(step["kwargs"])
    MORE
    return {"returned": None}
for line in sys.stdin:
    request = json.loads(line)
    reply = READY if request["op"] == "start" else {"steps": list(map(observe, request["steps"]))}
    print(json.dumps(reply), flush=True)
"""


def worker(workspace, more="", **ready):
    text = WORKER.replace("MORE", more).replace("READY", repr({"protocol": 1, "devices": ["CPU"], **ready}))
    return f"{sys.executable} -S {workspace('worker.py', text)}"


@pytest.mark.parametrize(
    ("ready", "old", "new"),
    [({}, True, False), ({"supports": []}, False, False), ({"supports": ["thread"]}, True, True)],
    ids=["says-nothing", "has-no-threads", "has-threads"],
)
def test_a_case_needs_what_its_steps_ask_for(workspace, ready, old, new):
    patterns = (
        "threads.settings-are-shared/",
        "set_context.mode/is-shared",
        "set_context.mode/leaves-the",
        "set_context.mode/takes-a",
    )
    results = list(by_id(report_of(*patterns, command=worker(workspace, **ready))).values())
    ran = {result["id"].partition(".")[2][:16]: result["outcome"] != "not_applicable" for result in results}
    assert ran == {
        "settings-are-sha": old,
        "mode/is-shared-b": new,
        "mode/takes-a-sub": False,
        "mode/leaves-the-": False,
    }
    assert results[-1]["reason"] == "needs a worker that supports process"


def test_state_cases_reach_it_as_plain_calls_and_come_back_as_requests(workspace):
    case = "set_context.mode/changes-nothing-else"
    assert report_of(case, command=worker(workspace))["summary"]["pass"] == 1
    command = worker(workspace, "values['max_call_depth'] += values['mode'] == 0")
    report = report_of(case, command=command)
    requests = reproducer.of(report["cases"][0], report)
    replies = subprocess.run(command.split(), input=requests, capture_output=True, text=True).stdout
    assert [step["returned"] for step in json.loads(replies.splitlines()[1])["steps"]] == [
        None,
        1000,
        None,
        1001,
    ]


def test_a_crash_is_pinned_to_its_step(workspace):
    command = worker(workspace, "values['mode'] == 0 and os._exit(7)")
    (result,) = report_of("set_context.mode/int-0", command=command)["cases"]
    assert result["instead"] == ["crash in step 2, set_context(mode=0): exited with code 7"]
