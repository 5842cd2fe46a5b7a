"""The folders that cases run in."""

from __future__ import annotations

import contextlib
import itertools
import os
import shutil
import tempfile
from pathlib import Path

from ..contract.steps import Data
from ..errors import MsconformError


def _remove(path: str) -> None:
    """Remove a tree, whatever modes an implementation gave it, and without following its links."""
    try:
        os.rmdir(path)
    except OSError:
        if os.path.islink(path) or not os.path.isdir(path):
            Path(path).unlink(missing_ok=True)
            return
        with contextlib.suppress(OSError, RecursionError):
            os.chmod(path, 0o700)
            for parent, folders, _ in os.walk(path):
                for folder in (os.path.join(parent, name) for name in folders):
                    if not os.path.islink(folder):
                        os.chmod(folder, 0o700)
            shutil.rmtree(path, ignore_errors=True)


def _lay_out(folder: Path, name: str, content: str | Data | None) -> None:
    path = folder / name
    for parent in [*reversed(Path(name).parents), *([Path(name)] if content is None else [])]:
        if not (folder / parent).is_dir():
            (folder / parent).mkdir()
            (folder / parent).chmod(0o755)
    if isinstance(content, str):
        path.write_bytes(content.encode())
        path.chmod(0o644)
    elif content is not None:
        path.symlink_to(folder / content["link"])


def _no_room(error: OSError) -> MsconformError:
    return MsconformError(f"cannot make a case's folder: {error}; free some space, or set TMPDIR")


class Scratch:
    """A private temporary folder with one numbered folder for each use."""

    def __init__(self) -> None:
        try:
            self.root = os.path.realpath(tempfile.mkdtemp(prefix="msconform-"))
        except OSError as error:
            raise _no_room(error) from None
        self._numbers = itertools.count()

    def make(self, files: Data) -> str:
        """A new folder with these files in it. None stands for a folder."""
        folder = os.path.join(self.root, f"{next(self._numbers):07}")
        try:
            os.makedirs(folder, 0o700)
            for name, content in files.items():
                _lay_out(Path(folder), name, content)
        except OSError as error:
            raise _no_room(error) from None
        return folder

    discard = staticmethod(_remove)

    def close(self) -> None:
        _remove(self.root)
