"""Ways to measure one round. Each returns seconds for one unit: an import, a case or a process."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

HERE = Path(__file__).parent
MSCONFORM = [sys.executable, "-m", "msconform"]
_ENV = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode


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


class Side(NamedTuple):
    """One of the things that a group compares."""

    name: str
    profile: str
    round: Callable[[], float]  # returns the seconds of one unit, measured where they pass
    info: dict  # for the report; a round may add to it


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
    output = subprocess.check_output([python, "-c", _IMPORT, module], text=True, env=_ENV | env)
    return tuple(map(float, output.splitlines()[-1].split()))


def command_line(options, *more):
    names = ("adapter", "module", "command", "python", "profile", "level", "timeout")
    given = [f"--{name}={getattr(options, name)}" for name in names if getattr(options, name)]
    given += [f"--devices={','.join(options.devices)}"] if options.devices else []
    given += {"reset": [], "fork": ["--fork"], "process": ["--no-fork"]}[options.isolation]
    return [*MSCONFORM, "run", *given, *more]


def process(command):
    """The wall-clock seconds of a whole process, and its output."""
    start = time.perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True, env=_ENV)
    assert finished.returncode in (0, 1), finished.stderr
    assert "Traceback" not in finished.stderr, finished.stderr
    return time.perf_counter() - start, finished.stdout


def bare_loop(profile, count):
    """The seconds of one turn: the least that a forking harness could do for a case."""
    with tempfile.TemporaryDirectory() as folder:
        return float(process([sys.executable, HERE / "bare_loop.py", profile, folder, str(count)])[1])


def multiplied(times, pattern):
    """The seconds and the peak MiB of a run whose suite is several copies of the default one."""
    seconds, output = process([sys.executable, HERE / "multiplied_run.py", str(times), pattern])
    return seconds, json.loads(output.splitlines()[-1])
