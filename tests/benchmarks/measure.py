"""Ways to measure one round. Each returns seconds for one unit: a call, an import or a case."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from msconform.contract import calls
from msconform.contract.cases import Case, Rule
from msconform.contract.steps import Expectation, Step
from msconform.worker.wire import decode

HERE = Path(__file__).parent


class Clock:
    """pytest-benchmark's timer. It moves only by what a round reports, so no harness time is counted."""

    __name__ = "reported_by_the_round"
    now = 0.0

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds
        return seconds


CLOCK = Clock()


def batch(run, texts, repeat):
    """A call, averaged over a batch that is timed inside the worker."""
    step = Step(
        {"batch": [calls.parse(text).message for text in texts], "repeat": repeat}, None, Expectation()
    )
    none = frozenset()
    case = Case("benchmark/batch", Rule("benchmark", "", "", {}), "core", (step,), {}, {}, none, none, none)
    reply = run.observe(case)
    assert reply["steps"], reply
    assert "returned" in reply["steps"][0], reply
    return decode(reply["steps"][0]["returned"]) / (len(texts) * repeat)


_IMPORT = """
import sys, time
def resident():
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024
before, start = resident(), time.perf_counter()
__import__(sys.argv[1])
print(); print(time.perf_counter() - start, resident() - before)
"""


def importing(python, module, env):
    """The seconds and the MiB that an import adds to a new interpreter."""
    output = subprocess.check_output([python, "-c", _IMPORT, module], text=True, env={**os.environ, **env})
    return tuple(map(float, output.splitlines()[-1].split()))


def command_line(options, *more):
    names = ("adapter", "module", "command", "python", "profile", "level", "timeout")
    given = [f"--{name}={getattr(options, name)}" for name in names if getattr(options, name)]
    given += [f"--devices={','.join(options.devices)}"] if options.devices else []
    return [sys.executable, "-m", "msconform", "run", *given, *([] if options.fork else ["--no-fork"]), *more]


def process(command):
    """The wall-clock seconds of a whole process, and its output."""
    start = time.perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode in (0, 1), finished.stderr
    return time.perf_counter() - start, finished.stdout


def bare_loop(profile, count):
    """The least that a forking harness could do for a case."""
    with tempfile.TemporaryDirectory() as folder:
        return float(process([sys.executable, HERE / "bare_loop.py", profile, folder, str(count)])[1])


def multiplied(profile, times, pattern):
    """The seconds and the peak MiB of a run whose suite is built and run several times over."""
    seconds, output = process([sys.executable, HERE / "multiplied_run.py", profile, str(times), pattern])
    return seconds, json.loads(output.splitlines()[-1])
