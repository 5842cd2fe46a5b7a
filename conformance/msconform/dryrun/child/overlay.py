"""A view of the files in which every change goes to a scratch folder, and the script sees it there."""

from __future__ import annotations

import errno
import os
import shutil
from pathlib import PurePath

_MAX_LINKS = 40
_MAX_COPY = 64 << 20


class TooCostly(Exception):
    """The change could be imitated only by copying too much."""


def _error(code: int, path: str) -> OSError:
    return OSError(code, os.strerror(code), path)


def is_inside(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder + os.sep)


class Overlay:
    """Its methods take resolved paths, and need the real functions of `os`."""

    def __init__(self, scratch: str, written: str) -> None:
        self._scratch, self._written = scratch, written
        self._removed: set[str] = set()
        self.changed_names: set[str] = set()  # the last part of each path that was changed

    def named(self, actual: str) -> str:
        """The path by which the script knows a file."""
        if not is_inside(actual, self._written):
            return actual
        rest = actual.removeprefix(self._written)
        return (rest or os.sep) if os.name == "posix" else f"{rest[1:2]}:{rest[2:]}"

    def _copy(self, path: str) -> str:
        if is_inside(path, self._scratch):
            return path
        drive, rest = os.path.splitdrive(path)
        return os.path.join(self._written, drive[:1], rest.lstrip(os.sep))

    def actual(self, path: str) -> str:
        """Where to read it. For a folder that is in both places, this is the user's."""
        copy = self._copy(path)
        if self._removed and any(str(each) in self._removed for each in (path, *PurePath(path).parents)):
            return copy
        return copy if os.path.lexists(copy) and not (os.path.isdir(copy) and os.path.isdir(path)) else path

    def resolve(self, path: str, follow: bool = True) -> str:
        """Like `os.path.realpath`, in this view. Without `follow`, a link at the end stays."""
        done, links = "", 0
        parts = list(PurePath(self.named(os.path.join(os.getcwd(), path))).parts)
        while parts:
            step = os.path.normpath(os.path.join(done, parts.pop(0)))
            if (parts or follow) and os.path.islink(self.actual(step)):
                if (links := links + 1) > _MAX_LINKS:
                    raise _error(errno.ELOOP, path)
                parts[:0] = PurePath(self.named(os.readlink(self.actual(step)))).parts
            else:
                done = step
        return done

    def may_differ(self, path: str) -> bool:
        """A quick test that most reads fail, which spares them `resolve`."""
        return bool(self.changed_names) and not self.changed_names.isdisjoint(
            os.path.join(os.getcwd(), path).replace(os.altsep or os.sep, os.sep).split(os.sep)
        )

    def is_changed(self, folder: str) -> bool:
        return os.path.isdir(self._copy(folder)) or folder in map(os.path.dirname, self._removed)

    def entries(self, folder: str) -> list[os.DirEntry[str]]:
        with os.scandir(self.actual(folder)) as listing:
            found = {each.name: each for each in listing if each.path not in self._removed}
        if os.path.isdir(self._copy(folder)):
            with os.scandir(self._copy(folder)) as listing:
                found.update({each.name: each for each in listing})
        return list(found.values())

    def new(self, path: str) -> str:
        """Where to make something that must not exist yet."""
        if os.path.lexists(self.actual(path)):
            raise _error(errno.EEXIST, path)
        return self.writable(path)

    def writable(self, path: str, keep: bool = False) -> str:
        """Where to write a file. With `keep` it starts with what the user's file holds."""
        actual, copy = self.actual(path), self._copy(path)
        if not os.path.isdir(folder := self.actual(os.path.dirname(path))):
            raise _error(errno.ENOTDIR if os.path.exists(folder) else errno.ENOENT, path)
        if os.path.isdir(actual):
            raise _error(errno.EISDIR, path)
        self.changed_names.add(os.path.basename(path))
        os.makedirs(os.path.dirname(copy), exist_ok=True)
        if keep and actual != copy and os.path.isfile(actual):
            if os.path.getsize(actual) > _MAX_COPY:
                raise TooCostly(f"change {path}")
            shutil.copyfile(actual, copy)
        return copy

    def remove(self, path: str, folder: bool = False, contents: bool = False) -> None:
        actual, copy = self.actual(path), self._copy(path)
        if not os.path.lexists(actual):
            raise _error(errno.ENOENT, path)
        if folder != (os.path.isdir(actual) and not os.path.islink(actual)):
            raise _error(errno.ENOTDIR if folder else errno.EISDIR, path)
        if folder and not contents and self.entries(path):
            raise _error(errno.ENOTEMPTY, path)
        if os.path.lexists(copy):
            shutil.rmtree(copy) if folder else os.unlink(copy)
        self._removed.add(path)
        self.changed_names.add(os.path.basename(path))

    def rename(self, old: str, new: str) -> None:
        actual = self.actual(old)
        folder = os.path.isdir(actual) and not os.path.islink(actual)
        if not os.path.lexists(actual):
            raise _error(errno.ENOENT, old)
        if old == new:
            return
        if folder and actual != self._copy(old):
            raise TooCostly(f"move the folder {old}")
        if os.path.lexists(self.actual(new)):
            self.remove(new, folder)
        if os.path.islink(actual):
            os.symlink(os.readlink(actual), self.new(new))
            self.remove(old)
        else:
            os.rename(actual if folder else self.writable(old, keep=True), self.new(new))
            self._removed.add(old)
