"""The harness's side of `worker/guardian.py`: a small process that cleans up if the harness is killed."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from typing import Literal

from ..child import Child
from ..files import resources


class Guardian:
    def __init__(self) -> None:
        argv = [sys.executable, "-I", "-S", str(resources.WORKER / "guardian.py")]
        self._child = Child(argv, None, talks=True, tail=1) if os.name == "posix" else None

    def _write(self, line: str) -> None:
        if self._child and (stdin := self._child.popen.stdin):
            with contextlib.suppress(OSError, ValueError):
                os.write(stdin.fileno(), f"{line}\n".encode())

    def note(self, kind: Literal["group", "ended", "folder"], value: int | str) -> None:
        self._write(json.dumps([kind, value]))

    def close(self) -> None:
        """All has been cleaned up."""
        self._write("done")
        if self._child:
            for pipe in filter(None, (self._child.popen.stdin, self._child.popen.stdout)):
                pipe.close()
            self._child.popen.wait()
