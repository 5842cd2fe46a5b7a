"""Log the lines of a package that a Python program runs: ``tracer.py PACKAGE LOG PROGRAM ARGUMENTS...``.

Each line is logged once for a case. The worker begins a case by changing its folder.
"""

from __future__ import annotations

import os
import runpy
import sys
import threading
from types import FrameType
from typing import Any


def trace(package: str, log: str) -> None:
    prefix = os.path.join(package, "")
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    logged: set[tuple[str, int]] = set()

    def note(frame: FrameType, *_: object) -> Any:
        line = frame.f_code.co_filename, frame.f_lineno
        if line not in logged:
            logged.add(line)
            os.write(descriptor, f"{line[0][len(prefix) :]} {line[1]}\n".encode())
        return note

    def enter(frame: FrameType, *_: object) -> Any:
        return note if frame.f_code.co_filename.startswith(prefix) else None

    sys.addaudithook(lambda event, _: logged.clear() if event == "os.chdir" else None)
    threading.settrace(enter)
    sys.settrace(enter)


if __name__ == "__main__":
    trace(*sys.argv[1:3])
    del sys.argv[:3], sys.path[0]
    runpy.run_path(sys.argv[0], run_name="__main__")
