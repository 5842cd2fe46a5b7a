"""The state of the process that a setting has no business changing."""

from __future__ import annotations

import gc
import logging
import os
import signal
import sys
import warnings
from importlib import import_module
from typing import Any, Callable


def _umask() -> int:
    mask = os.umask(0o022)
    os.umask(mask)
    return mask


def _silenced_warnings() -> list[Any]:
    """Libraries add narrow filters as they are imported, so only those that match everything count."""
    broad = (Warning, UserWarning, DeprecationWarning, FutureWarning)
    return [each for each in warnings.filters if each[1] is None and each[3] is None and each[2] in broad]


# Some modules are imported late, since they would slow down each start or each fork.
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
    "random state": lambda: import_module("random").getstate(),
    "garbage collector": lambda: (gc.isenabled(), gc.get_threshold()),
    "locale": lambda: import_module("locale").setlocale(import_module("locale").LC_ALL),
    "socket timeout": lambda: import_module("socket").getdefaulttimeout(),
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
