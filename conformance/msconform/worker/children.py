"""Leave no process behind: adopt the orphans of a case, and end them when it is over."""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import sys
from typing import Any

_PR_SET_CHILD_SUBREAPER = 36


@functools.lru_cache(maxsize=None)
def _prctl() -> Any:
    import ctypes

    return ctypes.CDLL(None).prctl


def adopt_orphans() -> None:
    """On Linux, become the parent of descendants whose own parent exits, even in another session."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            _prctl()(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def children() -> set[int]:
    """The ids of this process's children.

    Only Linux can list them. Elsewhere they live until the harness ends the worker's whole process group.
    """
    if sys.platform != "linux":
        return set()
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return set()
    found = set()
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as status:
            if int(status.read().rpartition(b")")[2].split()[1]) == os.getpid():
                found.add(int(name))
    return found


def end_children(spare: set[int]) -> None:
    """Kill and reap every child but those spared, then the orphans that this brings."""
    while True:
        strays = children() - spare
        if not strays:
            return
        for pid in strays:
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)


def describe_exit(code: int) -> str:
    """Words for an exit code as `subprocess` gives it: negative for a signal."""
    if code >= 0:
        return f"exited with code {code}"
    try:
        return f"killed by {signal.Signals(-code).name}"
    except ValueError:
        return f"killed by signal {-code}"
