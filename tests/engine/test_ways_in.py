"""Each way to reach an implementation, and the protocol under them."""

import json
import shutil
import sys

import pytest
from tests.support import LIKE_REFERENCE, ROOT, by_id, find_program, find_python, msconform, report_of

from msconform.engine import process
from msconform.files import formats

EXAMPLES = ROOT / "examples"
VARIED = (
    "import.",
    "threads.",
    "graphs-path.",
    "deterministic.on",
    "locks.reading",
    "backend.late",
    "target.default",
)


def outcomes(report):
    return {name: result["outcome"] for name, result in by_id(report).items()}


def test_the_module_example(monkeypatch):
    monkeypatch.chdir(EXAMPLES / "module")
    report = report_of("set_context.mode/", "set_context.device_id/default", module="toy")
    assert [name for name, outcome in outcomes(report).items() if outcome != "pass"] == [
        "set_context.mode/takes-a-subclass",
        "set_context.device_id/default",
        "set_context.device_id/default-survives-every-setting-on-CPU",
        "set_context.device_id/default-survives-every-setting-on-GPU",
        "set_context.device_id/default-survives-every-setting-on-Ascend",
    ]
    assert (report["profile"], report["devices"]["present"]) == ("2.4", ["CPU"])


def test_the_adapter_example():
    report = report_of("set_context.mode/", adapter=str(EXAMPLES / "adapter" / "adapter.py"))
    assert report["implementation"]["name"] == "engine-settings"
    assert (outcomes(report)["set_context.mode/int-0"], outcomes(report)["set_context.mode/int-2"]) == (
        "pass",
        "fail",
    )


def test_an_adapter_by_entry_point(workspace, monkeypatch):
    workspace("site/mine-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1.0\n")
    site = workspace(
        "site/mine-1.0.dist-info/entry_points.txt", "[msconform.adapters]\nmine = adapter\n"
    ).parent.parent
    shutil.copytree(EXAMPLES / "adapter", site, dirs_exist_ok=True)
    monkeypatch.setenv("PYTHONPATH", "site")
    assert msconform("run", "--adapter", "mine", "-k", "set_context.mode/int-0").code == 0
    assert "this Python has: reference, mindspore, mine" in msconform("run", "--adapter", "mien").err


def test_the_command_example(monkeypatch):
    find_program("node")
    monkeypatch.chdir(EXAMPLES / "command")
    patterns = ("set_context.deterministic/str", "set_context.mode/float", "get_jit_config/exists")
    found = outcomes(report_of(*patterns, command="node worker.js"))
    assert found.pop("get_jit_config/exists") == "fail"
    assert (set(found.values()), "set_context.deterministic/str-ON" in found) == ({"pass"}, True)


def test_the_javascript_port_passes_cases_of_each_feature_that_it_claims(monkeypatch):
    find_program("node")
    monkeypatch.chdir(EXAMPLES / "javascript")
    patterns = ("set_context.max_device_memory/", "set_context.jit_config/", "deterministic.", "graphs-path.")
    report = report_of(*patterns, command="node worker.js")
    left_out = {each["reason"].rpartition(" ")[2] for each in report["cases"] if each["outcome"] != "pass"}
    assert left_out == {"thread", "subclasses"}
    assert report["summary"]["pass"] > 40


@pytest.mark.parametrize("isolation", ["reset", "fork", "process"])
def test_real_traffic_fits_the_protocol_schema(monkeypatch, isolation):
    ask, seen = process.Process.ask, set()

    def checked(self, line, timeout, folder):
        request, reply = json.loads(line), ask(self, line, timeout, folder)
        assert formats.violation(f"protocol#{request['op']}", request) is None
        kind = (
            "error"
            if "error" in reply
            else {"start": "ready", "run": "result", "share": "shared"}[request["op"]]
        )
        assert formats.violation(f"protocol#{kind}", reply) is None
        asked = [each.get("steps", ()) for each in request.get("cases", [request])]
        for steps in (*asked, *reply.get("cases", [reply.get("steps", ())])):
            seen.update(name for step in steps for name in step)
        return reply

    monkeypatch.setattr(process.Process, "ask", checked)
    report = report_of(
        *VARIED, "configs.dict-is-live", "mode/survives", "mode/leaves", level="exact", isolation=isolation
    )
    assert formats.violation("report", report) is None
    assert seen >= {
        "each",
        "watch",
        "then",
        "thread",
        "setenv",
        "hook",
        "returned",
        "raised",
        "warnings",
        "env",
        "files",
    }


@pytest.mark.parametrize("other", [{"isolation": "process"}, {"jobs": 3}], ids=["no-fork", "three-workers"])
def test_the_verdicts_do_not_depend_on_the_processes(workspace, other):
    workspace(
        "mine.py", LIKE_REFERENCE + "def get_context(key):\n    return str(mscontext.get_context(key))\n"
    )
    usual, changed = (report_of(*VARIED, module="mine", level="exact", **options) for options in ({}, other))
    assert changed["cases"] == usual["cases"]
    assert {"pass", "fail", "not_applicable"} <= set(outcomes(usual).values())


def test_a_python_without_fork_gets_a_process_for_each_case(workspace):
    workspace("mine.py", LIKE_REFERENCE + "del os.fork\n")
    assert set(outcomes(report_of("locks.reading", module="mine", level="exact")).values()) == {"pass"}


@pytest.mark.parametrize("isolation", ["fork", "process"])
@pytest.mark.parametrize("version", ["3.7", "3.13"])
def test_the_worker_runs_on_a_bare_python(monkeypatch, version, isolation):
    monkeypatch.chdir(EXAMPLES / "module")
    patterns = ("set_context.mode/", "import.sets", "threads.")
    report = report_of(*patterns, module="toy", python=find_python(version), isolation=isolation)
    assert report["implementation"]["runtime"].startswith(f"Python {version}.")
    assert outcomes(report) == outcomes(report_of(*patterns, module="toy"))


@pytest.mark.parametrize("version", ["3.9", "3.13"])
def test_the_reference_runs_in_a_python_that_does_not_have_it(version):
    assert set(outcomes(report_of(*VARIED, python=find_python(version), level="exact")).values()) == {"pass"}


def test_the_environment_is_inherited_less_what_the_contract_names(workspace, monkeypatch):
    monkeypatch.setenv("DEVICE_ID", "7")
    monkeypatch.setenv("MY_LICENCE", "1")
    workspace("mine.py", LIKE_REFERENCE + "assert os.environ['MY_LICENCE']\n")
    assert msconform("run", "--module", "mine", "-k", "set_context.device_id/default").code == 0


@pytest.mark.parametrize(
    ("stated", "profile", "notices"), [("2.7.2", "2.7", 0), ("2.3.1", "2.3.1", 0), ("3.0", "2.10", 1)]
)
def test_a_stated_version_picks_the_profile(workspace, stated, profile, notices):
    workspace("mine.py", f"{LIKE_REFERENCE}PROFILE = {stated!r}\n")
    report = report_of("set_context/exists", module="mine")
    assert (report["profile"], len(report["notices"])) == (profile, notices)


READY = """import sys; input(); print('{"protocol": 1, "devices": ["CPU"]}', flush=True); input(); """


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("print('Welcome!')", "not a JSON object: 'Welcome!"),
        ("""print('{"protocol": 2}')""", "answer to 'start' is not valid"),
        ("""print('{"protocol": 1, "profile": 2.1}')""", "profile: 2.1 is not of type 'string'; quote it"),
        ("import sys; sys.exit('no licence')", "| no licence"),
        ("print('[' * 100_000)", "not a JSON object"),
        ("print(' ' * 2_000_000)", "longer than the limit"),
        (READY + """print('{"steps": []}')""", "0 observations for 1 steps"),
        (READY + """print('{"steps": [{"returned": 1.5}]}')""", "its reply is not valid"),
        (READY + """print('{"steps": [{"returned": ' + '[' * 400 + ']' * 400 + '}]}')""", "nested deeper"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_broken_command_is_told_from_a_wrong_implementation(workspace, script, cause):
    workspace("worker.py", script)
    finished = msconform("run", "--command", f"{sys.executable} worker.py")
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err
    assert finished.err.count("hint:") == 1


def test_an_answer_counts_though_the_command_never_read_the_request(tmp_path):
    command = process.Process([sys.executable, "-c", "print('{}')"], {})
    more_than_a_pipe_holds = " " * 2**21
    assert command.ask(more_than_a_pipe_holds, 30, str(tmp_path)) == {}
    command.close()
