"""The folders that cases run in."""

from __future__ import annotations

import itertools
import os
import tempfile

from ..contract.steps import Data
from ..contract.values import CWD
from ..errors import MsconformError
from ..worker import folders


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
            texts = {name: it.replace(CWD, folder) for name, it in files.items() if isinstance(it, str)}
            folders.lay_out(folder, {**files, **texts})
        except OSError as error:
            raise _no_room(error) from None
        return folder

    discard = staticmethod(folders.remove)

    def close(self) -> None:
        folders.remove(self.root)
