"""End a run's workers, and remove their folders, if the harness dies before it can.

The harness writes a JSON list a line: ``["group", ID]`` for a process group that it has made,
``["ended", ID]`` before it reaps that group's leader, and ``["folder", PATH]``. Its last line is ``done``.
"""

from __future__ import annotations

import os
import sys


def main() -> None:
    lines = sys.stdin.readlines()
    if not lines or lines[-1] == "done\n":
        return
    import contextlib
    import json
    import shutil
    import signal
    import time

    entries = [json.loads(line) for line in lines if line.endswith("\n")]
    groups = set()
    for kind, value in entries:
        if kind == "group":
            groups.add(value)
        elif kind == "ended":
            groups.discard(value)
    for number in (signal.SIGTERM, signal.SIGKILL):  # the first lets a worker end its own strays
        for group in sorted(groups):
            try:
                os.killpg(group, number)
            except OSError:
                groups.discard(group)
        time.sleep(0.3)
    for kind, value in entries:
        if kind == "folder":
            with contextlib.suppress(OSError):
                shutil.rmtree(value)


if __name__ == "__main__":
    main()
