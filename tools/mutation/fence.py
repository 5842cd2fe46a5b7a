"""Keep a mutant's writes inside one folder, and its memory and files small.

As a script, `fence.py FOLDER PROGRAM ARGUMENTS...` runs a Python program behind the fence.
"""

from __future__ import annotations

import os
import resource
import sys

_LIMITS = {resource.RLIMIT_AS: 4 << 30, resource.RLIMIT_FSIZE: 16 << 20, resource.RLIMIT_CORE: 0}
_CHANGES = frozenset({"open", "os.mkdir", "os.remove", "os.rmdir", "os.rename", "os.chmod"})
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def erect(folder: str) -> None:
    """Fence this process and its forks in, for good. This guards against accidents, not against malice."""
    inside = os.path.join(os.path.realpath(folder), "")

    def audit(event: str, args: tuple[object, ...]) -> None:
        if event not in _CHANGES or not isinstance(args[0], (str, bytes, os.PathLike)):
            return
        if event == "open" and isinstance(args[2], int) and not args[2] & _WRITING:
            return
        parent = os.path.realpath(os.path.dirname(os.path.abspath(os.fsdecode(args[0]))))
        if not os.path.join(parent, "").startswith(inside):
            raise PermissionError(f"a mutant may not change {args[0]!r}")

    for kind, limit in _LIMITS.items():
        resource.setrlimit(kind, (limit, limit))
    sys.addaudithook(audit)


if __name__ == "__main__":
    erect(sys.argv[1])
    del sys.argv[:2], sys.path[0]
    with open(sys.argv[0], encoding="utf-8") as program:
        exec(compile(program.read(), sys.argv[0], "exec"), {"__name__": "__main__", "__file__": sys.argv[0]})
