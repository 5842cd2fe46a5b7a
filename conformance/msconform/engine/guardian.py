"""The harness's side of `worker/guardian.py`: a small process that cleans up if the harness is killed."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
from typing import Literal

from ..files import resources


class Guardian:
    def __init__(self) -> None:
        argv = [sys.executable, "-I", "-S", str(resources.WORKER / "guardian.py")]
        quiet = subprocess.DEVNULL
        self._popen = (
            subprocess.Popen(
                argv, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
            )
            if os.name == "posix"
            else None
        )

    def _write(self, line: str) -> None:
        if self._popen and self._popen.stdin:
            with contextlib.suppress(OSError, ValueError):
                self._popen.stdin.write(f"{line}\n".encode())

    def note(self, kind: Literal["group", "ended", "folder"], value: int | str) -> None:
        self._write(json.dumps([kind, value]))

    def close(self) -> None:
        """All has been cleaned up."""
        self._write("done")
        if self._popen and self._popen.stdin:
            self._popen.stdin.close()
            self._popen.wait()
