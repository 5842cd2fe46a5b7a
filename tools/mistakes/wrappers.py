"""Make an implementation wrong in one way, by wrapping its public functions. This runs in the worker.

A mistake is JSON: its ``kind``, the ``function`` that it wraps, the ``path`` of the key that sets it off, and
what else its kind needs. Values are encoded as on the wire.
"""

from __future__ import annotations

import contextlib
import functools
import json
import logging
import os
import pkgutil
import random
import re
import signal
import sys
import threading
import warnings
from collections.abc import Iterator
from typing import Any, Callable

from msconform.worker.wire import decode

Mistake = dict[str, Any]
Function = Callable[..., Any]
_ABSENT: Any = object()


def _size(change: Callable[[float], float]) -> Callable[[Any], Any]:
    def changed(text: str) -> str:
        size = float(text[:-2]) if re.fullmatch(r"[1-9][0-9]*(\.[0-9]+)?GB", text) else 0
        return text if change(size) == size else f"{change(size):g}GB"

    return changed


def _refusing(test: Callable[[Any], object], error: type[Exception] = ValueError) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if test(value):
            raise error(f"{value!r} is refused")
        return value

    return check


#: By name: the type that it acts on, and what it makes of a value.
CHANGES: dict[str, tuple[type, Callable[[Any], Any]]] = {
    "strips": (str, str.strip),
    "drops a line break": (str, lambda text: text.removesuffix("\n")),
    "lower-cases": (str, str.lower),
    "upper-cases": (str, str.upper),
    "expands variables": (str, os.path.expandvars),
    "expands the home": (str, os.path.expanduser),
    "refuses non-ASCII": (str, _refusing(lambda text: not text.isascii())),
    "refuses spaces": (str, _refusing(lambda text: " " in text)),
    "rounds sizes": (str, _size(lambda size: round(size) if 8 < size < 500 else size)),
    "caps sizes": (str, _size(lambda size: min(size, 32) if size < 500 else size)),
    "wants a power of two": (int, _refusing(lambda number: 8 < number < 4000 and number & (number - 1))),
    "wants an even number": (int, _refusing(lambda number: 8 < number < 4000 and number % 2)),
    "keeps a byte": (int, lambda number: number % 256 if 256 < number < 4000 else number),
    "keeps two decimals": (float, lambda number: round(number, 2) or number),
    "refuses a subclass": (object, _refusing(lambda value: type(value).__module__ != "builtins", TypeError)),
}
PROCESS: dict[str, Callable[[], object]] = {
    "umask": lambda: os.umask(0o077),
    "recursion limit": lambda: sys.setrecursionlimit(5000),
    "signal handler": lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    "random seed": lambda: random.seed(0),
    "logging level": lambda: logging.getLogger().setLevel(logging.INFO),
    "module path": lambda: sys.path.append("plugins"),
}
SPOILERS: dict[str, Callable[[Any], object]] = {
    "empties": lambda held: held.clear(),
    "adds to": lambda held: held.append(0) if isinstance(held, list) else held.setdefault("checked", True),
}


class Wrapper:
    def __init__(self, package: Any, mistake: Mistake) -> None:
        self._package, self._mistake = package, mistake
        self._path: list[str] = mistake.get("path", [])
        self._calls = 0
        self._busy = False
        owner, name = self._find(mistake["function"])
        self._original: Function = getattr(owner, name)
        self._act = getattr(self, mistake["kind"].replace("-", "_"))
        if isinstance(self._original, type):
            self._wrap_method(self._original, "__init__")
        elif isinstance(owner, type):
            self._wrap_method(owner, name)
        else:
            setattr(owner, name, self._call)

    def _wrap_method(self, kind: type, name: str) -> None:
        method = getattr(kind, name)

        def wrapped(instance: object, *args: Any, **kwargs: Any) -> Any:
            self._original = functools.partial(method, instance)
            return self._call(*args, **kwargs)

        setattr(kind, name, wrapped)

    def _find(self, dotted: str) -> tuple[Any, str]:
        module, _, name = dotted.rpartition(".")
        return pkgutil.resolve_name(".".join(filter(None, (self._package.__name__, module)))), name

    def _call(self, *args: Any, **kwargs: Any) -> Any:
        names = self._mistake.get("parameters", ())
        if self._busy or len(args) > len(names):
            return self._original(*args, **kwargs)
        return self._act({**dict(zip(names, args)), **kwargs})

    def _do(self, name: str) -> Any:
        """Make a call that the mistake holds under this name. It may fail, and no warning gives it away."""
        call = self._mistake[name]
        self._busy = True
        logging.disable()
        try:
            with contextlib.suppress(Exception), warnings.catch_warnings(record=True):
                function = getattr(*self._find(call["function"]))
                return function(*decode(call["args"]), **dict(decode(call["kwargs"])))
        finally:
            logging.disable(logging.NOTSET)
            self._busy = False

    @contextlib.contextmanager
    def _holder(self, arguments: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """The dict that holds the key, or an empty one. A file of settings is read, and written back."""
        holder: Any = arguments
        file = None
        for name in self._path[:-1]:
            holder = holder.get(name) if isinstance(holder, dict) else None
            if isinstance(holder, str) and os.path.isfile(holder):
                with contextlib.suppress(ValueError), open(file := holder, encoding="utf-8") as stream:
                    holder = json.load(stream)
        before = repr(holder)
        yield holder if isinstance(holder, dict) else {}
        if file and repr(holder) != before:
            status = os.stat(file)
            with open(file, "r+", encoding="utf-8") as stream:  # as if it were untouched
                stream.write(json.dumps(holder, separators=(",", ":")).ljust(status.st_size))
            os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))

    def _value(self, arguments: dict[str, Any]) -> Any:
        with self._holder(arguments) as holder:
            return holder.get(self._path[-1], _ABSENT) if self._path else None

    def _is_set_off(self, arguments: dict[str, Any]) -> bool:
        value = self._value(arguments)
        return value is not _ABSENT and (
            "when" not in self._mistake or value == decode(self._mistake["when"])
        )

    def _replaced(self, arguments: dict[str, Any], value: Any) -> dict[str, Any]:
        """The arguments with another value for the key, and the caller's own dicts as they were."""
        holder = arguments = dict(arguments)
        for name in self._path[:-1]:
            if isinstance(holder[name], dict):
                holder[name] = holder[name].copy()
                holder = holder[name]
        with self._holder(arguments) as holder:
            holder[self._path[-1]] = value
        return arguments

    # The kinds

    def also_calls(self, arguments: dict[str, Any]) -> Any:
        result = self._original(**arguments)
        if self._is_set_off(arguments):
            self._do("other")
        return result

    def refusal_calls(self, arguments: dict[str, Any]) -> Any:
        try:
            return self._original(**arguments)
        except Exception:
            if self._is_set_off(arguments):
                self._do("other")
            raise

    def works_a_few_times(self, arguments: dict[str, Any]) -> Any:
        self._calls += 1
        return self._original(**arguments) if self._calls <= self._mistake["times"] else None

    def spares_a_key(self, arguments: dict[str, Any]) -> Any:
        before = repr(self._do("read"))
        result = self._original(**arguments)
        if repr(self._do("read")) != before:
            self._do("other")
        return result

    def stores_instead(self, arguments: dict[str, Any]) -> Any:
        in_thread = threading.current_thread() is not threading.main_thread()
        if self._is_set_off(arguments) and (in_thread or not self._mistake["only_in_threads"]):
            arguments = self._replaced(arguments, decode(self._mistake["value"]))
        return self._original(**arguments)

    def reads_in_threads(self, arguments: dict[str, Any]) -> Any:
        if self._is_set_off(arguments) and threading.current_thread() is not threading.main_thread():
            return decode(self._mistake["value"])
        return self._original(**arguments)

    def spoils_its_argument(self, arguments: dict[str, Any]) -> Any:
        result = self._original(**arguments)
        if isinstance(held := self._value(arguments), (list, dict)):
            SPOILERS[self._mistake["how"]](held)
        return result

    def changes_the_value(self, arguments: dict[str, Any]) -> Any:
        kind, change = CHANGES[self._mistake["how"]]
        value = self._value(arguments)
        if value is not _ABSENT and isinstance(value, kind) and not isinstance(value, bool):
            changed = change(value)
            arguments = arguments if changed == value else self._replaced(arguments, changed)
        return self._original(**arguments)

    def changes_the_process(self, arguments: dict[str, Any]) -> Any:
        result = self._original(**arguments)
        if self._is_set_off(arguments):
            with contextlib.suppress(ValueError):  # only the main thread can set a signal handler
                PROCESS[self._mistake["how"]]()
        return result
