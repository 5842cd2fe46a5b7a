"""See what code does: its outcome, its warnings, and its changes to the environment and a folder."""

from __future__ import annotations

import contextlib
import logging
import os
import stat
import sys
import warnings
from functools import partial
from typing import TYPE_CHECKING, Any, Callable, Iterator

from .wire import encode, shortened

if TYPE_CHECKING:
    from .messages import Observation, WarningMessage

_MAX_TEXT = 2_000
_MAX_WARNINGS = 50
_MAX_CHANGES = 100
_MAX_FILES = 1_000
_DEPRECATIONS = (DeprecationWarning, PendingDeprecationWarning, FutureWarning)


class Missing(Exception):
    """The implementation has no such name."""


def _environment_reader() -> Callable[[], list[bytes]]:
    """Read the C-level environment: ``os.environ`` misses what native code sets."""
    try:
        import ctypes

        block: Any = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
    except (ImportError, OSError, TypeError, ValueError):  # Windows, or a Python built without ctypes
        return lambda: [os.fsencode(f"{name}={value}") for name, value in os.environ.items()]

    def read() -> list[bytes]:
        return list(iter(iter(block).__next__, None)) if block else []

    return read


read_environment = _environment_reader()


def _variables(entries: set[bytes]) -> dict[str, str]:
    parts = (os.fsdecode(entry).partition("=") for entry in entries)
    return {name: shortened(value, _MAX_TEXT) for name, _, value in parts}


def _list_folder(root: str) -> dict[str, tuple[str, int, int]]:
    """Each path under root: its kind and mode as text, and for a file its size and time of change."""
    found: dict[str, tuple[str, int, int]] = {}
    pending = [""]
    while pending and len(found) < _MAX_FILES:
        prefix = pending.pop()
        try:
            for name in os.listdir(f"{root}/{prefix}")[:_MAX_FILES]:
                info = os.lstat(f"{root}/{prefix}{name}")
                mode = f"{info.st_mode & 0o777:04o}"
                if stat.S_ISDIR(info.st_mode):
                    found[prefix + name] = ("dir " + mode, 0, 0)
                    pending.append(f"{prefix}{name}/")
                else:
                    kind = "link" if stat.S_ISLNK(info.st_mode) else "file " + mode
                    found[prefix + name] = (kind, info.st_size, info.st_mtime_ns)
        except OSError:
            found[prefix or "."] = ("unreadable", 0, 0)
    return found


def _changes(old: dict[str, Any], new: dict[str, str]) -> dict[str, str | None]:
    return {name: new.get(name) for name in sorted({*old, *new})[:_MAX_CHANGES]}


def text_of(render: Callable[[], object]) -> str:
    """A bounded text from the implementation, even if producing it raises."""
    try:
        return shortened(str(render()), _MAX_TEXT)
    except BaseException:
        return "<unprintable>"


def outcome_of(action: Callable[..., object], *args: object, brief: bool = False) -> Observation:
    """What a call returned or raised. If it is to be brief, an exception goes without its message."""
    try:
        return {"returned": encode(action(*args))}
    except Missing as missing:
        return {"missing": str(missing)}
    except BaseException as error:
        names = [
            kind.__name__ if kind.__module__ == "builtins" else f"{kind.__module__}.{kind.__name__}"
            for kind in type(error).__mro__
            if kind is type(error) or kind not in (Exception, BaseException, object)
        ]
        return {"raised": names} if brief else {"raised": names, "message": text_of(partial(str, error))}


def import_failure(observed: Observation) -> str:
    return f"the import raised {observed['raised'][0]}: {observed['message']}"


class Observer:
    """Listens to ``logging`` (whether or not a logger propagates) and ``warnings`` from its creation on."""

    def __init__(self) -> None:
        self._warnings: list[WarningMessage] = []
        self._left: tuple[list[bytes], dict[str, tuple[str, int, int]]] = ([], {})
        self._listening = True
        call_handlers = logging.Logger.callHandlers

        def listen(logger: logging.Logger, record: logging.LogRecord) -> None:
            if record.levelno >= logging.WARNING and self._listening:
                self._note(text_of(record.getMessage), False)
            if logger.hasHandlers():  # or Python would print what the report has anyway
                call_handlers(logger, record)

        logging.Logger.callHandlers = listen  # type: ignore[method-assign, assignment]

    def _note(self, text: str, deprecation: bool) -> None:
        if len(self._warnings) < _MAX_WARNINGS:
            self._warnings.append({"text": text, "deprecation": True} if deprecation else {"text": text})

    def _show(self, message: object, category: type, *_: object, **__: object) -> None:
        self._note(text_of(lambda: message), issubclass(category, _DEPRECATIONS))

    @contextlib.contextmanager
    def deaf(self) -> Iterator[None]:
        self._listening = False
        try:
            yield
        finally:
            self._listening = True

    def hear_every_warning(self) -> None:
        """Undo filters: Python shows a warning once by default, and an import may have silenced it."""
        warnings.simplefilter("always")
        warnings.simplefilter("ignore", ResourceWarning)  # comes whenever the collector runs
        warnings.showwarning = self._show

    def watch(self, action: Callable[[], object], folder: str, follows: bool = False) -> Observation:
        """Run an action and return the observation of one step.

        If it ``follows`` a watched step directly, it starts from the variables and files that that one left.
        """
        environment, files = self._left if follows else (read_environment(), _list_folder(folder))
        self._warnings = []
        observed = outcome_of(action)
        if self._warnings:
            observed["warnings"] = list(self._warnings)
        environment_now, files_now = self._left = read_environment(), _list_folder(folder)
        if environment_now != environment:
            old, new = set(environment), set(environment_now)
            observed["env"] = _changes(_variables(old - new), _variables(new - old))
        if files_now != files:
            observed["files"] = _changes(
                {path: None for path in files if path not in files_now},
                {path: state[0] for path, state in files_now.items() if files.get(path) != state},
            )
        return observed


def set_environment(changes: dict[str, str | None]) -> None:
    for name, value in changes.items():
        if value is not None:
            os.environ[name] = value
        elif os.environ.pop(name, None) is None and sys.platform != "win32":
            os.unsetenv(name)  # native code may have set it
