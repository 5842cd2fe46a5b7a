"""The state of the process that a setting has no business changing."""

from __future__ import annotations

import gc
import locale
import logging
import os
import random
import signal
import socket
import sys
import warnings
from typing import Any, Callable


def _umask() -> int:
    mask = os.umask(0o022)
    os.umask(mask)
    return mask


def _silenced_warnings() -> list[Any]:
    """Libraries add narrow filters as they are imported, so only those that match everything count."""
    broad = (Warning, UserWarning, DeprecationWarning, FutureWarning)
    return [each for each in warnings.filters if each[1] is None and each[3] is None and each[2] in broad]


_PARTS: dict[str, Callable[[], object]] = {
    "umask": _umask,
    "working folder": os.getcwd,
    "recursion limit": sys.getrecursionlimit,
    "switch interval": sys.getswitchinterval,
    "standard streams": lambda: (sys.stdin, sys.stdout, sys.stderr),
    "exception hook": lambda: sys.excepthook,
    "module path": lambda: list(sys.path),
    "signal handlers": lambda: list(map(signal.getsignal, (signal.SIGINT, signal.SIGTERM))),
    "logging level": lambda: (logging.root.level, logging.root.manager.disable),
    "log handlers": lambda: list(logging.root.handlers),
    "warning filters": _silenced_warnings,
    "random state": random.getstate,
    "garbage collector": lambda: (gc.isenabled(), gc.get_threshold()),
    "locale": lambda: locale.setlocale(locale.LC_ALL),
    "socket timeout": socket.getdefaulttimeout,
    "cores": lambda: hasattr(os, "sched_getaffinity") and os.sched_getaffinity(0),
    "priority": lambda: hasattr(os, "nice") and os.nice(0),
}


def read_process() -> dict[str, object]:
    found: dict[str, object] = {}
    for name, read in _PARTS.items():
        try:
            found[name] = read()
        except OSError:  # as when the working folder is gone
            found[name] = None
    return found
