"""Stop the script before it changes a file that the overlay does not cover, connects, or starts a program."""

from __future__ import annotations

import errno
import multiprocessing.process
import os
import socket
import sys
from typing import Any, Callable, NoReturn

from . import files, stack
from .journal import Journal
from .overlay import is_inside

#: By audit event, the positions of each path that it changes and of the descriptor that the path starts at.
_CHANGES: dict[str, tuple[tuple[int, int | None], ...]] = {
    "os.chmod": ((0, 2),),
    "os.chown": ((0, 3),),
    "os.link": ((0, 2), (1, 3)),
    "os.mkdir": ((0, 2),),
    "os.remove": ((0, 1),),
    "os.removexattr": ((0, None),),
    "os.rename": ((0, 2), (1, 3)),
    "os.rmdir": ((0, 1),),
    "os.setxattr": ((0, None),),
    "os.symlink": ((1, 2),),
    "os.truncate": ((0, None),),
    "os.utime": ((0, 3),),
    "sqlite3.connect": ((0, None),),
}
#: By audit event, the position of the command or the address.
_PROGRAMS = {
    "subprocess.Popen": 1,
    "os.system": 0,
    "os.exec": 1,
    "os.posix_spawn": 1,
    "os.spawn": 2,
    "os.startfile": 0,
}
_LOOKUPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo")
_CONNECTIONS = {
    **dict.fromkeys(_LOOKUPS, 0),
    **{f"socket.{name}": 1 for name in ("connect", "bind", "sendto", "sendmsg")},
}
_FORKS, _SIGNALS, _VARIABLES = (
    ("os.fork", "os.forkpty"),
    ("os.kill", "os.killpg"),
    ("os.putenv", "os.unsetenv"),
)
_WATCHED = {"open", *_CHANGES, *_PROGRAMS, *_CONNECTIONS, *_FORKS, *_SIGNALS, *_VARIABLES}
_HARMLESS = (os.devnull, "/dev/stdout", "/dev/stderr", ":memory:")
#: These modules run a program only to learn about the machine, and can do without.
_INQUIRERS = ("platform", "ctypes.util", "uuid")


def _words(value: Any) -> str:
    parts = value if isinstance(value, (list, tuple)) else [value]
    return " ".join(os.fsdecode(part) if isinstance(part, bytes) else str(part) for part in parts)


def _can_do_without() -> bool:
    """Whether it is Python that asks, or a library that is being imported. Both expect failures."""
    frame: Any = sys._getframe()
    while frame and (owner := stack.owner(frame.f_code.co_filename)) != "project":
        if frame.f_globals.get("__name__") in _INQUIRERS or (owner, frame.f_code.co_name) == (
            "library",
            "<module>",
        ):
            return True
        frame = frame.f_back
    return False


class Restrictions:
    def __init__(self, journal: Journal, scratch: str) -> None:
        self._journal, self._scratch = journal, scratch

    def block(self, action: str) -> NoReturn:
        if _can_do_without():
            raise PermissionError(errno.EPERM, f"a dry run does not {action}")
        self._journal.stop("blocked", f"it would {action}")

    def install(self) -> None:
        def start(process: Any) -> NoReturn:
            code = getattr(process._target or process.run, "__code__", None)
            if code and stack.owner(code.co_filename) == "project":
                function = stack.absolute(code.co_filename), code.co_firstlineno
                self._journal.note_detour("not run", [function], "is in another process")
            self.block("start another process")

        multiprocessing.process.BaseProcess.start = start  # type: ignore[method-assign, assignment]
        for name in ("connect", "connect_ex", "bind", "sendto"):  # these look the host up before their event
            setattr(socket.socket, name, self._connector(name))
        sys.addaudithook(self._audit)

    def _connector(self, name: str) -> Callable[..., NoReturn]:
        return lambda _, *args: self.block(
            f"{'listen on' if name == 'bind' else 'connect to'} {_words(args[-1])}"
        )

    def _check_change(self, path: Any, folder: int | None = None) -> None:
        if not isinstance(path, int) and os.fsdecode(path) in _HARMLESS:
            return
        path = f"/proc/self/fd/{path}" if isinstance(path, int) else os.fsdecode(path)
        with files.direct():
            start = f"/proc/self/fd/{folder}" if folder is not None and folder >= 0 else os.curdir
            actual = os.path.realpath(os.path.join(start, path))
        if not is_inside(actual, self._scratch):
            self.block(f"change {stack.shown(actual)}")

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event not in _WATCHED:  # most events end here, and there are very many
            return
        if event == "open":
            if args[2] & files.WRITES and not isinstance(args[0], int):
                self._check_change(args[0])
        elif event in _CHANGES:
            for path, folder in () if files.is_direct() else _CHANGES[event]:
                self._check_change(args[path], None if folder is None else args[folder])
        elif event in _PROGRAMS:
            self.block(f"run {_words(args[_PROGRAMS[event]])}")
        elif event in _CONNECTIONS:
            self.block(
                f"{'look up' if event in _LOOKUPS else 'connect to'} {_words(args[_CONNECTIONS[event]])}"
            )
        elif event in _FORKS:
            self.block("start another process")
        elif event in _SIGNALS and args[1] and args[0] != os.getpid():
            self.block(f"signal process {args[0]}")
        elif event in _VARIABLES:
            self._journal.set_variable(os.fsdecode(args[0]), os.fsdecode(args[1]) if args[1:] else None)
