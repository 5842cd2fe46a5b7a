"""Run the script in a child process with a scratch folder of its own."""

from __future__ import annotations

import contextlib
import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..child import Child
from ..engine.scratch import Scratch
from ..worker.children import describe_exit
from .records import JOB_FILE, JOURNAL_FILE, WRITTEN, Ending, Job, Reason, Stop, Trace

_GRACE = 5  # seconds for the child to start, and to report its own time limit
_TAIL = 64_000  # bytes of output kept. Only their end is shown, after the secrets are taken out.
# The working folder leaves the path first, or a project's own json.py would be imported here.
_START = (
    f"import sys; sys.path[:] = filter(None, sys.path); from {__package__}.child.main import main; main()"
)


def _without_an_ending(job: Job, reason: Reason, cause: str) -> Ending:
    stop: Stop = {"path": job.script, "line": None, "reason": reason, "cause": cause}
    return Ending(
        stop=stop,
        at_loop=False,
        frames=[],
        is_excused=False,
        detours=[],
        guesses=[],
        libraries={},
        search_path=[],
        loaded=[],
        reads={},
        variables=[],
        missing=[],
        found=[],
    )


def not_started(job: Job) -> Trace:
    return Trace(
        [], _without_an_ending(job, "refused", "the command is refused before the script does anything"), ""
    )


class _ScriptRun:
    def __init__(self, job: Job, variables: dict[str, str], stack: contextlib.ExitStack) -> None:
        self._job = job
        self._folder = Path(stack.enter_context(contextlib.closing(Scratch())).root)
        (self._folder / JOB_FILE).write_text(json.dumps(job._asdict()), encoding="ascii")
        (self._folder / JOURNAL_FILE).touch()
        (temporary := self._folder / "tmp").mkdir()
        self._deadline = time.monotonic() + job.timeout + _GRACE
        argv = [sys.executable, "-B", "-u", "-c", _START, str(self._folder)]
        env = {**variables, "TMPDIR": str(temporary)}
        self._child = Child(argv, env, talks=False, tail=_TAIL)
        stack.callback(self._end)

    def _end(self) -> None:
        self._child.kill()
        self._child.popen.wait()

    def _lost_ending(self, code: int | None) -> Ending:
        cause = (
            f"its process {describe_exit(code)}"
            if code is not None
            else f"it was killed after {self._job.timeout:g} s"
        )
        return _without_an_ending(self._job, "crash", cause)

    def trace(self) -> Trace:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.popen.wait(max(0, self._deadline - time.monotonic()))
        code = self._child.popen.returncode
        self._end()
        self._child.output_ends(1)
        written = str(self._folder / WRITTEN)  # the user knows these files by the paths that the script gave
        journal = (
            (self._folder / JOURNAL_FILE).read_text(encoding="ascii").replace(json.dumps(written)[1:-1], "")
        )
        records: list[Any] = list(map(json.loads, journal.split("\n")[:-1]))
        ending = records.pop() if records and "stop" in records[-1] else self._lost_ending(code)
        return Trace(records, ending, self._child.output.decode(errors="replace").replace(written, ""))


def traces(jobs: Sequence[tuple[Job, dict[str, str]]]) -> list[Trace]:
    """The jobs, each with its environment, run side by side."""
    with contextlib.ExitStack() as stack:
        runs = [_ScriptRun(job, variables, stack) for job, variables in jobs]
        return [run.trace() for run in runs]
