"""Replace Python's file functions by ones that work on the overlay."""

from __future__ import annotations

import builtins
import contextlib
import functools
import genericpath
import glob
import io
import os
import pathlib
import shutil
import sys
import threading
from collections.abc import Iterator
from importlib.machinery import FileFinder, SourceFileLoader
from types import BuiltinFunctionType, SimpleNamespace
from typing import Any, Callable, NoReturn

from .overlay import Overlay, TooCostly

Function = Callable[..., Any]

WRITES = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_DEVICES = ("/dev/", "/proc/", "/sys/")


class _Thread(threading.local):
    direct = False


_thread = _Thread()


def is_direct() -> bool:
    return _thread.direct


@contextlib.contextmanager
def direct() -> Iterator[None]:
    """For a while, this thread's file functions are the real ones."""
    before, _thread.direct = _thread.direct, True
    try:
        yield
    finally:
        _thread.direct = before


class _Entry:
    """An entry of a folder, under the path that the script knows it by."""

    def __init__(self, actual: os.DirEntry[str], folder: Any) -> None:
        self._actual = actual
        self.path = os.path.join(folder, actual.name)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._actual, name)

    def __fspath__(self) -> Any:
        return self.path


class _Listing:
    """What `os.scandir` returns."""

    def __init__(self, entries: list[Any]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> _Listing:
        return self

    def __next__(self) -> Any:
        return next(self._entries)

    def close(self, *args: object) -> None:
        pass

    __enter__ = __iter__
    __exit__ = close


class Redirection:
    """Each method takes the real function and a path as text. What they do not handle, the guards stop."""

    def __init__(
        self, overlay: Overlay, block: Callable[[str], NoReturn], not_found: Callable[[], None]
    ) -> None:
        self._files, self._block, self._not_found = overlay, block, not_found

    def install(self) -> None:
        table: dict[Function, str] = {
            self._read: "stat access chdir statvfs listxattr getxattr",
            self._read_link: "lstat readlink",
            self._list: "listdir scandir",
            self._open_descriptor: "open",
            self._make: "mkdir mkfifo mknod",
            self._remove: "remove unlink rmdir",
            self._rename: "rename replace",
            self._link: "symlink",
            self._leave: "chmod chown utime setxattr",
        }
        for method, names in table.items():
            for name in filter(lambda name: hasattr(os, name), names.split()):
                self._replace(os, name, method)
        self._replace(shutil, "rmtree", self._remove_tree)
        self._replace(io, "open", self._open)
        builtins.open = io.open
        for name in ("tempfile", "bz2", "lzma"):  # these keep their own copies, so they must be imported anew
            sys.modules.pop(name, None)
        # On Windows these are native, and would not go through os.stat.
        for name in ("isdir", "isfile", "islink", "exists", "lexists"):
            if isinstance(getattr(os.path, name), BuiltinFunctionType):
                setattr(os.path, name, getattr(genericpath, name))
        for name in ("lstat", "scandir"):  # Python 3.13 gives Path.glob its own copies
            if hasattr(globber := getattr(glob, "_StringGlobber", None), name):
                setattr(globber, name, staticmethod(getattr(os, name)))
        self._redirect_imports()
        getcwd = os.getcwd
        os.getcwd = lambda: self._files.named(getcwd())

    def _redirect_imports(self) -> None:
        """The import system has its own file functions, and remembers what each folder held."""
        machinery: Any = sys.modules["_frozen_importlib_external"]
        native, get_data, find_spec = machinery._os, SourceFileLoader.get_data, FileFinder.find_spec

        def actual(path: str) -> Any:
            with direct():
                return self._source(path)

        def listdir(path: str) -> Any:
            with direct():
                return self._list(native.listdir, path)

        def find_anew(finder: FileFinder, name: str, target: Any = None) -> Any:
            last = name.rpartition(".")[2]
            if not self._files.changed_names.isdisjoint((last, f"{last}.py")):
                finder.invalidate_caches()
            return find_spec(finder, name, target)

        machinery._os = SimpleNamespace(
            **{**vars(native), "stat": lambda path: native.stat(actual(path)), "listdir": listdir}
        )
        setattr(SourceFileLoader, "get_data", lambda loader, path: get_data(loader, actual(path)))  # noqa: B010
        setattr(FileFinder, "find_spec", find_anew)  # noqa: B010

    def _replace(self, module: Any, name: str, method: Function) -> None:
        real = getattr(module, name)

        def redirected(*args: Any, **kwargs: Any) -> Any:
            if _thread.direct:
                return real(*args, **kwargs)
            first = next((key for key in ("path", "file", "src") if key in kwargs), None)
            args = (kwargs.pop(first), *args) if first else args or (".",) * (method == self._list)
            named = args and isinstance(args[0], (str, bytes, os.PathLike))
            by_descriptor = any(key.endswith("dir_fd") and kwargs[key] is not None for key in kwargs)
            if (
                by_descriptor and name == "open" and int(args[1]) & WRITES
            ):  # the guards are not told the folder
                self._block(f"write {os.fsdecode(args[0])}")
            if not named or by_descriptor:
                return real(*args, **kwargs)
            path = os.fsdecode(args[0])
            if not path or path.startswith(_DEVICES):
                return real(*args, **kwargs)
            try:
                with direct():
                    return method(real, args[0], *args[1:], **kwargs)
            except TooCostly as change:
                self._block(str(change))
            except FileNotFoundError:
                if not path.endswith(".mo"):  # argparse looks for translations
                    self._not_found()
                raise

        replacement = functools.update_wrapper(functools.partial(redirected), real)  # it must not bind
        setattr(module, name, replacement)
        for supported in (os.supports_dir_fd, os.supports_fd, os.supports_follow_symlinks):
            supported.update([replacement] * (real in supported))
        accessor = getattr(pathlib, "_NormalAccessor", object)  # before 3.11 pathlib has its own copies
        for key in [key for key, value in vars(accessor).items() if value is real]:
            setattr(accessor, key, replacement)

    def _resolve(self, path: Any, follow: bool = True) -> str:
        return self._files.resolve(os.fsdecode(path), follow)

    def _source(self, path: Any, follow: bool = True) -> Any:
        if not self._files.may_differ(os.fsdecode(path)):
            return path
        return self._files.actual(self._resolve(path, follow))

    def _read(self, real: Function, path: Any, *args: Any, **kwargs: Any) -> Any:
        return real(self._source(path, kwargs.get("follow_symlinks", True)), *args, **kwargs)

    def _read_link(self, real: Function, path: Any, **kwargs: Any) -> Any:
        return real(self._source(path, follow=False))

    def _list(self, real: Function, path: Any) -> Any:
        folder = None if not self._files.changed_names or isinstance(path, bytes) else self._resolve(path)
        if folder is not None and self._files.is_changed(folder):
            entries = self._files.entries(folder)
        elif (actual := self._source(path)) != path:
            spelt: Any = os.fsencode(actual) if isinstance(path, bytes) else actual
            entries = list(os.scandir(spelt))
        else:
            return real(path)
        if real.__name__ == "scandir":
            return _Listing([_Entry(each, path) for each in entries])
        return [entry.name for entry in entries]

    def _target(self, path: Any, exclusive: bool, keep: bool) -> str:
        return (
            self._files.new(self._resolve(path))
            if exclusive
            else self._files.writable(self._resolve(path), keep)
        )

    def _open(self, real: Function, path: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if opener := kwargs.get("opener"):

            def open_itself(_: str, flags: int) -> Any:
                _thread.direct = False
                return opener(path, flags)

            return real(os.devnull, mode, *args, **{**kwargs, "opener": open_itself})
        if {*"wax+"}.isdisjoint(mode):
            return real(self._source(path), mode, *args, **kwargs)
        return real(self._target(path, "x" in mode, "w" not in mode), mode, *args, **kwargs)

    def _open_descriptor(self, real: Function, path: Any, flags: int, *args: Any, **kwargs: Any) -> Any:
        if not flags & WRITES:
            return real(self._source(path), flags, *args, **kwargs)
        return real(
            self._target(path, bool(flags & os.O_EXCL), not flags & os.O_TRUNC), flags, *args, **kwargs
        )

    def _make(self, real: Function, path: Any, *args: Any, **kwargs: Any) -> None:
        real(self._files.new(self._resolve(path, follow=False)), *args, **kwargs)

    def _link(self, real: Function, target: Any, dst: Any, *args: Any, **kwargs: Any) -> None:
        real(target, self._files.new(self._resolve(dst, follow=False)), *args, **kwargs)

    def _remove(self, real: Function, path: Any, **kwargs: Any) -> None:
        self._files.remove(self._resolve(path, follow=False), folder=real.__name__ == "rmdir")

    def _remove_tree(
        self, real: Function, path: Any, ignore_errors: bool = False, *args: Any, **kwargs: Any
    ) -> None:
        with contextlib.suppress(*[OSError] * bool(ignore_errors or any(args) or any(kwargs.values()))):
            self._files.remove(self._resolve(path, follow=False), folder=True, contents=True)

    def _rename(self, real: Function, path: Any, dst: Any, **kwargs: Any) -> None:
        self._files.rename(self._resolve(path, follow=False), self._resolve(dst, follow=False))

    def _leave(self, real: Function, path: Any, *args: Any, **kwargs: Any) -> None:
        """Modes, owners and times stay as they are."""
        os.stat(self._source(path, kwargs.get("follow_symlinks", True)), follow_symlinks=False)
