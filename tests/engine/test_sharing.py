"""Cases that share a process, with the adapter's reset() between them, fare as they do in forks."""

import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from tests.support import by_id, find_python, msconform, report_of

from msconform.contract import suite
from msconform.engine import Options, Run
from msconform.reporting import html, junit, markdown

ADAPTER = """
import os
import mscontext as implementation
from mscontext import _context_keys, _state, machine

DEVICES, SIMULATED, HOOKS = ["CPU"], ["GPU", "Ascend"], ["native-device"]
reset = machine.reset

def simulate(devices):
    machine.set_devices(["CPU", *devices])
    with open(os.path.join(os.path.dirname(__file__), "pids"), "a") as file:
        print(os.getpid(), file=file)
"""
FORGETS_A_KEY = """
def reset():
    kept = _state.context["max_call_depth"]
    machine.reset()
    _state.context["max_call_depth"] = kept
"""
FORGETS_THE_LOCKS = """
def reset():
    kept = set(_context_keys._locked)
    machine.reset()
    _context_keys._locked.update(kept)
"""
# Its refusal of a mode of 2 starts to work once an earlier case has locked a key.
PASSES_ON_LEFTOVERS = """
def set_context(**given):
    if given.get("mode") != 2 or _context_keys._locked:
        implementation.set_context(**given)
"""
WHOLE_RELEASE = os.environ.get("MSCONFORM_SHARING_PROFILE", "2.2")
# These are measured, or hold the time of day, and so differ between any two runs.
MEASURED = ("offload_cpu_size", "offload_disk_size", "get_offload_context()", "print_file_path")


def adapter(workspace, *bodies):
    workspace("mine.py", ADAPTER + "".join(bodies))
    return "mine.py"


def comparable(case, reply):
    """What was observed. Of a measured value, only that there is one."""
    for step, observed in zip(case.steps, reply["steps"]):
        if "returned" in observed and any(name in step.text for name in MEASURED):
            observed["returned"] = type(observed["returned"]).__name__
    return reply


def differing(run, cases):
    """The ids of the cases that are observed otherwise in a shared process than in a fork."""
    cases = [case for case in cases if not case.watches_import]
    batches = (cases[first : first + 100] for first in range(0, len(cases), 100))
    shared = [reply for batch in batches for reply in run.observe_shared(batch)]
    assert len(shared) == len(cases)
    with ThreadPoolExecutor(run.jobs) as threads:
        alone = threads.map(run.observe, cases)
        return [
            case.id
            for case, one, other in zip(cases, shared, alone)
            if comparable(case, one) != comparable(case, other)
        ]


def test_a_whole_release_in_a_shuffled_order_is_observed_as_in_forks():
    with Run(Options(profile=WHOLE_RELEASE, level="exact", jobs=1)) as run:
        assert len(run.cases) > 3000
        assert differing(run, random.Random(0).sample(run.cases, len(run.cases))) == []


def test_that_comparison_notices_a_reset_that_forgets_one_key(workspace):
    with Run(Options(adapter=adapter(workspace, FORGETS_A_KEY))) as run:
        cases = suite.select(run.cases, ["set_context.max_call_depth/"])
        assert "set_context.max_call_depth/default" in differing(run, cases[::-1])


def test_cases_about_the_import_are_observed_in_a_fork_as_in_a_new_process():
    cases = [case for case in suite.build("2.7") if case.watches_import]
    observed = []
    for isolation in ("fork", "process"):
        with Run(Options(profile="2.7", level="exact", isolation=isolation)) as run:
            observed.append([result["observed"] for result in run.results(cases)])
    assert observed[0] == observed[1]
    assert len(cases) > 40


def test_a_variable_that_python_reads_as_it_starts_gets_a_new_process(workspace):
    workspace("mine.py", "import sys\ndef optimized(): return sys.flags.optimize\n")
    steps = [{"import": True}, {"call": "optimized()", "returns": 2}]
    case = {"target": None, "env": {"PYTHONOPTIMIZE": "2"}, "steps": steps}
    rule = {"id": "mine.flag", "statement": "It is on.", "source": {"build": "1"}, "cases": {"on": case}}
    report = report_of("mine.flag/on", module="mine", rules=(workspace("mine.yaml", json.dumps([rule])),))
    assert report["summary"]["pass"] == 1


@pytest.mark.parametrize(
    ("options", "isolation", "words"),
    [
        ([], "reset", "reset() between cases"),
        (["--fork"], "fork", "a fork for each case"),
        (["--no-fork"], "process", "a new process for each case"),
    ],
)
def test_the_options_choose_the_isolation_and_the_report_says_which(workspace, options, isolation, words):
    patterns = ["-k", "set_context.mode/int-", "--report", "out"]
    assert msconform("run", "--adapter", adapter(workspace), *patterns, *options).code == 0
    report = json.loads(Path("out/report.json").read_text())
    processes = set(Path("pids").read_text().split()[1:])  # the first is the handshake's
    assert (report["isolation"], report["notices"]) == (isolation, [])
    assert len(processes) == 1 if isolation == "reset" else len(processes) >= len(report["cases"]) > 3
    assert words in markdown.render([report])
    assert words in html.render([report])
    assert f'name="isolation" value="{isolation}"' in junit.render([report])


def test_a_module_gets_forks_even_if_it_has_a_reset(workspace):
    workspace("mine.py", "from mscontext import *\ndef reset(): raise SystemExit\n")
    report = report_of("set_context.mode/int-", module="mine")
    assert (report["isolation"], report["summary"]["pass"]) == ("fork", len(report["cases"]))


def test_fork_and_no_fork_exclude_each_other():
    finished = msconform("run", "--fork", "--no-fork")
    assert (finished.code, "exclude each other" in finished.err) == (2, True)


def test_the_worker_puts_back_the_variables_the_folder_and_the_umask(workspace):
    workspace(
        "mine.py",
        """
        import ctypes, os
        os.putenv("NATIVE", "import")
        os.environ["KEPT"] = "import"
        getenv = ctypes.CDLL(None).getenv
        getenv.restype = ctypes.c_char_p

        def reset(): pass

        def get_context(key):
            found = [getenv(b"NATIVE"), getenv(b"ADDED"), *map(os.environ.get, ("NATIVE", "KEPT", "ADDED"))]
            return repr([*found, os.umask(0o022), os.listdir(), oct(os.stat(".").st_mode)])

        def set_context(**given):
            os.environ["NATIVE"] = "import"
            os.putenv("ADDED", "1")
            del os.environ["KEPT"]
            os.makedirs("a/b")
            os.chmod(".", 0o755)
            os.umask(0o077)
            os.chdir("/")
        """,
    )
    with Run(Options(adapter="mine.py", devices=("CPU",))) as run:
        (case,) = suite.select(run.cases, ["set_context.mode/default"])
        look = replace(case, steps=case.steps[::-1])
        first, second = run.observe_shared([look, look])
    assert first == second
    assert first["steps"][0]["returned"] == repr(
        [b"import", None, None, "import", None, 0o022, [], "0o40700"]
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (FORGETS_A_KEY, 'after it, get_context("max_call_depth") now returns'),
        ("def reset(): raise KeyError('oops')\n", "it raised KeyError: 'oops'"),
        ("def reset(): os._exit(1)\n", "a trial of it did not finish"),
        ("import sys\ndef reset(): machine.reset(); sys.setrecursionlimit(500)\n", "its recursion limit"),
    ],
    ids=["forgets-a-key", "raises", "crashes", "changes-the-process"],
)
def test_a_faulty_reset_is_named_and_not_used(workspace, body, cause):
    report = report_of("set_context.max_call_depth/", adapter=adapter(workspace, body))
    (notice,) = report["notices"]
    assert cause in notice
    assert (report["isolation"], report["summary"]["pass"]) == ("fork", len(report["cases"]))


def test_a_reset_that_hides_a_wrong_default_earns_no_pass(workspace):
    name = "set_context.max_call_depth/default"
    report = report_of(name, adapter=adapter(workspace, '_state.context["max_call_depth"] = 7\n'))
    assert by_id(report)[name]["outcome"] == "fail"


def test_a_failure_is_that_of_a_fork(workspace):
    body = "def get_context(key):\n    return os.getpid() if key == 'mode' else 0\n"
    name = "set_context.mode/default"
    report = report_of(name, adapter=adapter(workspace, body))
    pids = list(map(int, Path("pids").read_text().split()))
    assert report["isolation"] == "reset"
    assert pids.count(by_id(report)[name]["observed"][-1]["returned"]) == 1


@pytest.mark.parametrize("front", ["command", "pytest", "xdist"])
def test_passes_are_taken_back_once_a_later_case_shows_a_fault_of_reset(workspace, front):
    """The trial reads every key, so the locks that this reset() forgets are there for the first case."""
    false_pass, witness = "set_context.mode/int-2", "set_context.device_id/int-4095"
    options = ["--adapter", adapter(workspace, FORGETS_THE_LOCKS, PASSES_ON_LEFTOVERS), "--report", "out"]
    if front == "command":
        code = msconform("run", *options, "-k", false_pass, "-k", witness).code
    else:
        plugins = ["-p", "msconform.plugin", *(["-p", "xdist", "-n1"] if front == "xdist" else [])]
        command = [sys.executable, "-m", "pytest", *plugins, "--msconform", *options]
        env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        code = subprocess.run([*command, "-k", f"{false_pass} or {witness}"], env=env).returncode
    report = json.loads(Path("out/report.json").read_text())
    outcomes = [(each["id"], each["outcome"]) for each in report["cases"]]
    assert (code, outcomes) == (1, [(false_pass, "fail"), (witness, "pass")])
    assert report["isolation"] == "fork"
    assert "passes on its own, but after other cases" in report["notices"][0]


def test_cases_share_a_process_on_an_old_python_and_without_fork(workspace):
    workspace("mine.py", "import os\ndel os.fork\ndef reset(): pass\ndef set_context(**given): pass\n")
    report = report_of("set_context/exists", adapter="mine.py", python=find_python("3.7"))
    assert (report["isolation"], report["summary"]["pass"]) == ("reset", 1)
