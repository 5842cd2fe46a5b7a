"""Run the script once, in a child process with a scratch folder of its own."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from pathlib import Path
from typing import Any

from ..engine.scratch import Scratch
from ..worker.children import describe_exit
from .records import JOB_FILE, JOURNAL_FILE, WRITTEN, Ending, Job, Stop, Trace

_GRACE = 5  # seconds for the child to start, and to report its own time limit
_TAIL = 4_000  # bytes of output kept
# The working folder leaves the path first, or a project's own json.py would be imported here.
_START = (
    f"import sys; sys.path[:] = filter(None, sys.path); from {__package__}.child.main import main; main()"
)


def _run(job: Job, folder: Path, variables: dict[str, str]) -> tuple[int | None, bytes]:
    """The exit code, or None if the child had to be killed, and the end of its output."""
    (temporary := folder / "tmp").mkdir()
    child = subprocess.Popen(
        [sys.executable, "-B", "-u", "-c", _START, str(folder)],
        env={**os.environ, **variables, "TMPDIR": str(temporary)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    )
    chunks: deque[bytes] = deque(maxlen=2)

    def drain() -> None:
        assert child.stdout is not None
        with child.stdout as output:
            chunks.extend(iter(lambda: output.read(_TAIL), b""))

    reader = threading.Thread(target=drain, daemon=True)
    reader.start()
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(job.timeout + _GRACE)
        code = child.returncode
    finally:
        if child.returncode is None:
            os.killpg(child.pid, signal.SIGKILL) if sys.platform != "win32" else child.kill()
            child.wait()
    reader.join(1)
    return code, b"".join(list(chunks))[-_TAIL:]


def _lost(job: Job, code: int | None) -> Ending:
    """The ending of a child that could not report one."""
    cause = (
        f"it did not answer after {job.timeout:g} s" if code is None else f"its process {describe_exit(code)}"
    )
    stop: Stop = {"path": job.script, "line": None, "reason": "crash", "cause": cause}
    return Ending(stop=stop, reads={}, unreached=[], variables=[], missing=[], found=[], guessed=False)


def trace(job: Job, variables: dict[str, str]) -> Trace:
    with contextlib.closing(Scratch()) as scratch:
        folder = Path(scratch.root)
        (folder / JOB_FILE).write_text(json.dumps(job._asdict()), encoding="ascii")
        (folder / JOURNAL_FILE).touch()
        code, output = _run(job, folder, variables)
        journal = (folder / JOURNAL_FILE).read_text(encoding="ascii")
    written = str(folder / WRITTEN)  # the user knows these files by the paths that the script gave
    lines = journal.replace(json.dumps(written)[1:-1], "").split("\n")[:-1]
    records: list[Any] = list(map(json.loads, lines))
    ending = records.pop() if records and "stop" in records[-1] else _lost(job, code)
    return Trace(records, ending, output.decode(errors="replace").replace(written, ""))
