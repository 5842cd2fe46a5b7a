"""Have Linux refuse what native code would write, run or connect to, which Python's audit events miss."""

from __future__ import annotations

import contextlib
import os
import struct
import sys
from typing import Any

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PR_SET_NO_NEW_PRIVS = 38
_EXECUTE, _WRITE_FILE, _REFER, _TRUNCATE = 1, 1 << 1, 1 << 13, 1 << 14
_REMOVE_AND_MAKE = (1 << 13) - (1 << 4)
_BIND_AND_CONNECT = 0b11


def _libc() -> Any:
    import ctypes

    return ctypes.CDLL(None)


def version() -> int:
    """Landlock's version, or 0 where it is of no use. The first refuses every move between folders."""
    with contextlib.suppress(ImportError, OSError):
        if sys.platform == "linux" and (found := _libc().syscall(_CREATE_RULESET, None, None, 1)) > 1:
            return int(found)
    return 0


def confine(scratch: str) -> None:
    """From now on allow writing only in one folder, if the system can see to that."""
    if not (level := version()):
        return
    import ctypes

    libc = _libc()
    writes = _WRITE_FILE | _REMOVE_AND_MAKE | _REFER | _TRUNCATE * (level >= 3)
    handled = struct.pack("=QQ", writes | _EXECUTE, _BIND_AND_CONNECT * (level >= 4))
    ruleset = libc.syscall(_CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)
    if ruleset < 0:
        return
    # A lock of multiprocessing is a file in /dev/shm for a moment.
    for path, rights in ((scratch, writes), ("/dev/shm", writes), (os.devnull, _WRITE_FILE)):
        if os.path.exists(path):
            descriptor = os.open(path, os.O_PATH)
            libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
            os.close(descriptor)
    libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    libc.syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
