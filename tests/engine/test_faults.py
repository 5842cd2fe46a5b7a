"""Whatever an implementation does, its case gets an outcome, the run goes on, and nothing is left behind."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, by_id, default_signals, msconform, report_of

from msconform.errors import AdapterError
from msconform.files import formats

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")

FAULTY, LATER = "set_context.max_call_depth/default", "set_context.max_call_depth/int-2000"
COMMAND = ["msconform", "run"]
PYTEST = ["pytest", "-p", "no:cacheprovider", "-p", "msconform.plugin", "--msconform"]
REFUSAL = "set_context.max_call_depth/int-0"

PRELUDE = f"""{LIKE_REFERENCE}
import ctypes, resource, signal, subprocess, sys, threading, time
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
PIDS = os.path.join(os.path.dirname(__file__), "pids")

def note(pid):
    with open(PIDS, "a") as file:
        print(pid, file=file)

def sleeper(**options):
    note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], **options).pid)

def cyclic():
    loop = []
    loop.append(loop)
    return loop

class Unprintable(Exception):
    def __repr__(self): raise RuntimeError
    __str__ = __repr__

def throw(error): raise error
note(os.getpid())
"""


RESETS = """
import faulty as implementation
from mscontext import machine

def reset():
    implementation.READS.clear()
    machine.reset()
"""
# The harness's own trial of reset() reads the key too, but not as its first.
ONLY_IN_THAT_CASE = "value == 1000 and len(READS) == 1"


def faulty(workspace, fault, when="value == 1000"):
    """Write a module that does something else where it would return the default of max_call_depth."""
    body = f"""
READS = []

def get_context(key):
    READS.append(key)
    value = mscontext.get_context(key)
    if {when}:
        note(os.getpid())
        {fault}
    return value
"""
    workspace("faulty.py", PRELUDE + body)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(autouse=True)
def nothing_is_left(workspace, tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", None)
    pids = workspace("pids", "")
    yield
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))
    assert list(scratch.iterdir()) == []


FAULTS = {
    "hangs": ("time.sleep(60)", "timeout", "no answer in"),
    "ignores-sigterm": (
        "signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(60)",
        "timeout",
        "no answer in",
    ),
    "stops-itself": ("os.kill(os.getpid(), signal.SIGSTOP)", "timeout", "no answer in"),
    "segfaults": ("ctypes.string_at(0)", "crash", "SIGSEGV"),
    "exits-hard": ("os._exit(0)", "crash", "exited with code 0"),
    "exits": ("sys.exit(0)", "fail", "raises SystemExit"),
    "reads-stdin": ("assert sys.stdin.read() == ''", "pass", ""),
    "floods-stdout": ("[os.write(1, b'{}\\n' * 100_000) for _ in range(100)]", "pass", ""),
    "floods-for-ever": ("while True: print('x' * 1000)", "timeout", "no answer in"),
    "closes-standard-descriptors": ("os.closerange(0, 3)", "pass", ""),
    "changes-folder": ("os.chdir(os.path.dirname(__file__))", "pass", ""),
    "removes-its-folder": ("os.rmdir(os.getcwd())", "fail", "unreadable"),
    "locks-a-folder": ("os.makedirs('a/b'); os.chmod('a', 0)", "fail", "dir 0000"),
    "leaves-a-child": ("sleeper()", "pass", ""),
    "leaves-a-daemon": ("sleeper(start_new_session=True)", "pass", ""),
    "leaves-a-child-and-crashes": ("sleeper(); os.abort()", "crash", "SIGABRT"),
    "leaves-a-fork": ("os.fork() or (note(os.getpid()), time.sleep(60))", "pass", ""),
    "leaves-a-fork-and-crashes": (
        "os._exit(3) if os.fork() else (note(os.getpid()), time.sleep(60))",
        "crash",
        "code 3",
    ),
    "leaves-a-thread": ("threading.Thread(target=time.sleep, args=[60]).start()", "pass", ""),
    "returns-twice": ("os.fork() and os.wait()", "pass", ""),
    "returns-something-huge": ("return 'x' * 50_000_000", "fail", "too long a text"),
    "returns-many-items": ("return [[0] * 1000] * 1_000_000", "fail", "too many items"),
    "returns-a-huge-number": ("return 10**100_000", "fail", "too large an integer"),
    "returns-a-cycle": ("return cyclic()", "fail", "cyclic"),
    "returns-something-unprintable": ("return Unprintable()", "fail", "Unprintable object"),
    "raises-something-unprintable": ("throw(Unprintable())", "fail", "<unprintable>"),
    "sets-too-much": (
        "os.environ.update({f'V{n}': '\\U0001f600' * 2000 for n in range(100)})",
        "crash",
        "do not fit",
    ),
}


def check(outcome, words, **options):
    naming = {} if "adapter" in options else {"module": "faulty"}
    report = report_of(FAULTY, LATER, devices=("CPU",), **naming, **options)
    first, later = report["cases"][:2]
    assert (first["id"], first["outcome"]) == (FAULTY, outcome)
    assert words in json.dumps(first)
    assert (later["id"], later["outcome"]) == (LATER, "pass")
    assert formats.violation("report", report) is None
    assert len(json.dumps(report)) < 20_000


@pytest.mark.parametrize("isolation", ["fork", "process"])
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_its_outcome_and_the_run_goes_on(workspace, name, isolation):
    fault, outcome, words = FAULTS[name]
    faulty(workspace, fault)
    check(outcome, words, isolation=isolation, timeout=1.5 if outcome == "timeout" else 30)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_in_a_shared_process_costs_no_other_case(workspace, name):
    fault, outcome, words = FAULTS[name]
    faulty(workspace, fault, when=ONLY_IN_THAT_CASE)
    workspace("resets.py", RESETS)
    check(outcome, words, adapter="resets.py", timeout=1.5 if outcome == "timeout" else 30)


@pytest.mark.parametrize(("isolation", "outcome"), [("fork", "pass"), ("process", "crash")])
def test_closing_every_descriptor_cuts_off_only_a_worker_that_cannot_fork(workspace, isolation, outcome):
    faulty(workspace, "os.closerange(0, 1024)")
    check(outcome, "", isolation=isolation)


def test_a_lost_worker_is_replaced(workspace):
    faulty(workspace, "os.kill(os.getppid(), signal.SIGKILL); time.sleep(60)")
    check("crash", "SIGKILL")


def test_a_crash_is_no_refusal(workspace):
    workspace(
        "faulty.py",
        PRELUDE + "def set_context(**given):\n    given.get('max_call_depth') == 0 and os.abort()\n",
    )
    assert by_id(report_of(REFUSAL, module="faulty"))[REFUSAL]["outcome"] == "crash"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import no_such_dependency", "ModuleNotFoundError: No module named 'no_such_dependency'"),
        ("def broken(:", "SyntaxError"),
        ("sleeper(); ctypes.string_at(0)", "SIGSEGV"),
        ("sys.exit(3)", "SystemExit"),
        ("time.sleep(60)", "no answer in 3 s"),
    ],
)
def test_a_failed_import_is_said_once_with_a_hint(workspace, source, cause):
    workspace("faulty.py", PRELUDE + source)
    finished = msconform("run", "--module", "faulty", "--timeout", "0.25" if "sleep(" in source else "10")
    assert (finished.code, finished.out) == (2, "")
    assert cause in finished.err
    assert finished.err.count("hint:") == 1


def test_an_import_that_fails_in_one_case_fails_that_case(workspace):
    workspace("faulty.py", PRELUDE + "assert os.environ.get('DEVICE_ID') != '3'")
    outcomes = [
        result["outcome"] for result in report_of("import.reads-the-device-id/", module="faulty")["cases"]
    ]
    assert outcomes == ["crash", "crash", "pass"]


def test_a_fault_of_the_adapter_is_not_charged_to_the_implementation(workspace):
    workspace(
        "mine.py", "import mscontext as implementation\ndef simulate(devices): raise KeyError('oops')\n"
    )
    with pytest.raises(AdapterError, match=r"simulate\(\) raised KeyError"):
        report_of(LATER, adapter="mine.py")


def start_and_hang(workspace, monkeypatch, front, *options):
    """Start a run in which one case hangs, and wait until those after it have had time to finish."""
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    marker = Path("hanging").absolute()
    faulty(workspace, f"sleeper(start_new_session=True); open({str(marker)!r}, 'w'); time.sleep(60)")
    with open("faulty.py", "a") as file:
        file.write(f"\nset_ps_context = lambda **_: open({str(marker.with_name('later'))!r}, 'w').close()\n")
    patterns = FAULTY, LATER, "set_ps_context.enable_ssl/bool-True"
    selection = ["-k", " or ".join(patterns)] if front == PYTEST else [f"-k{each}" for each in patterns]
    command = [sys.executable, "-m", *front, "--module", "faulty", "--timeout", "60", *selection, *options]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=default_signals)
    wait_until(marker.exists)
    return process


@pytest.mark.parametrize("number", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("front", [COMMAND, PYTEST], ids=["command", "pytest"])
def test_an_interruption_keeps_the_results_behind_a_hung_case(workspace, monkeypatch, number, front):
    with start_and_hang(workspace, monkeypatch, front, "-j2", "--report", "out") as process:
        wait_until(Path("later").exists)
        time.sleep(0.3)
        process.send_signal(getattr(signal, number))
        assert process.wait(20) == (130 if front == COMMAND else 2)
    report = json.loads(Path("out/report.json").read_text())
    assert not report["complete"]
    assert (by_id(report)[LATER]["outcome"], FAULTY in by_id(report)) == ("pass", False)


@pytest.mark.parametrize("options", [(), ("--no-fork",)], ids=["fork", "no-fork"])
def test_a_worker_ends_with_its_parent(workspace, monkeypatch, options):
    with start_and_hang(workspace, monkeypatch, COMMAND, *options) as process:
        process.kill()
    wait_until(lambda: not any(map(is_running, Path("pids").read_text().split())))
    wait_until(lambda: not os.listdir(os.environ["TMPDIR"]))
