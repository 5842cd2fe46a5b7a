"""Have Linux refuse what native code would write, run or connect to, which Python's audit events miss."""

from __future__ import annotations

import os
import struct
import sys

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PR_SET_NO_NEW_PRIVS = 38
_EXECUTE, _WRITE_FILE, _REFER, _TRUNCATE = 1, 1 << 1, 1 << 13, 1 << 14
_REMOVE_AND_MAKE = (1 << 13) - (1 << 4)
_BIND_AND_CONNECT = 0b11


def confine(scratch: str) -> bool:
    """Allow writing only in one folder, from now on. False where the system has no Landlock."""
    if sys.platform != "linux":
        return False
    try:
        import ctypes
    except ImportError:
        return False
    libc = ctypes.CDLL(None)
    version = libc.syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1)
    if version < 2:  # the first refuses every move between folders
        return False
    writes = _WRITE_FILE | _REMOVE_AND_MAKE | _REFER | _TRUNCATE * (version >= 3)
    handled = struct.pack("=QQ", writes | _EXECUTE, _BIND_AND_CONNECT * (version >= 4))
    ruleset = libc.syscall(_CREATE_RULESET, handled, ctypes.c_size_t(len(handled)), 0)
    if ruleset < 0:
        return False
    # A lock of multiprocessing is a file in /dev/shm for a moment.
    for path, rights in ((scratch, writes), ("/dev/shm", writes), (os.devnull, _WRITE_FILE)):
        if os.path.exists(path):
            descriptor = os.open(path, os.O_PATH)
            libc.syscall(_ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, descriptor), 0)
            os.close(descriptor)
    libc.prctl(_PR_SET_NO_NEW_PRIVS, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    confined: bool = libc.syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return confined
