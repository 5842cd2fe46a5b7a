"""Start a child process, keep the end of what it prints, and end it with all that it has started."""

from __future__ import annotations

import contextlib
import io
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from typing import cast


class Child:
    """It runs in a session of its own, and its process group is the only thing that is ever signalled.

    If it `talks`, its stdin and stdout are pipes for the caller, and `output` is the end of its stderr.
    Otherwise it reads nothing, and `output` is the end of both streams.
    """

    def __init__(
        self, argv: Sequence[str], env: Mapping[str, str] | None, *, talks: bool, tail: int, umask: int = -1
    ) -> None:
        self.popen = subprocess.Popen(
            argv,
            env=env,
            stdin=subprocess.PIPE if talks else subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if talks else subprocess.STDOUT,
            start_new_session=True,
            umask=umask if os.name == "posix" else -1,
        )
        self.output = b""  # at most `tail` bytes
        stream = self.popen.stderr if talks else self.popen.stdout
        # A thread, because a pipe can block for ever, and Windows cannot poll one.
        self._reader = threading.Thread(target=self._read, args=(stream, tail), daemon=True)
        self._reader.start()

    def _read(self, stream: object, tail: int) -> None:
        with cast(io.BufferedReader, stream) as pipe:
            while chunk := pipe.read1(1 << 16):
                self.output = (self.output + chunk)[-tail:]

    def output_ends(self, seconds: float) -> bool:
        """Wait until no process holds the pipe of `output` open, and say whether that came in time."""
        self._reader.join(seconds)
        return not self._reader.is_alive()

    def has_exited(self) -> bool:
        """Look without reaping, so that the id of the process group stays ours."""
        if self.popen.returncode is not None or not hasattr(os, "waitid"):
            return self.popen.returncode is not None
        with contextlib.suppress(ChildProcessError):
            return os.waitid(os.P_PID, self.popen.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None
        return True

    def _signal(self, number: int) -> None:
        if self.popen.returncode is not None:  # once it is reaped, its id may be another's
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self.popen.kill()
            else:
                os.killpg(self.popen.pid, number)

    def terminate(self) -> None:
        self._signal(signal.SIGTERM)

    def kill(self) -> None:
        self._signal(getattr(signal, "SIGKILL", signal.SIGTERM))
