"""Find the files to check, and decode them as people save them."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from ..errors import InputError
from ..files.reading import MAX_BYTES, read_bytes

SUFFIXES = (".py", ".yaml", ".yml", ".json")
_NOT_THE_USERS = ("__pycache__", "node_modules", "site-packages")
_SILENCER = re.compile(r"#\s*msconform:\s*ignore\b")
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)


@dataclass(frozen=True)
class Source:
    path: str
    text: str  # with \n for every line ending

    @property
    def suffix(self) -> str:
        return suffix(self.path)

    def silenced(self) -> set[int]:
        if "msconform" not in self.text:
            return set()
        return {number for number, line in enumerate(self.text.split("\n"), 1) if _SILENCER.search(line)}


def suffix(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def _decode(raw: bytes) -> str:
    encodings = [name for marks, name in _MARKS if raw.startswith(marks)]
    if raw[:2].count(0) == 1:  # UTF-16 with no mark
        encodings.append("utf-16-le" if raw[0] else "utf-16-be")
    for encoding in (*encodings, "utf-8", "gb18030"):
        try:
            return raw.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
    # Keys and choices are ASCII, so a wrong guess can garble only comments and paths.
    return raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def load(path: str) -> Source:
    """Raises InputError."""
    try:
        text = _decode(read_bytes(Path(path), MAX_BYTES))
    except InputError as error:
        raise InputError(path, error.cause) from None
    except ValueError as error:  # a name that no file can have
        raise InputError(path, str(error)) from None
    return Source(path, text.replace("\r\n", "\n").replace("\r", "\n"))


def too_large(path: str) -> bool:
    try:
        return os.path.getsize(path) > MAX_BYTES
    except OSError:
        return False


def _wanted(folder: str, name: str) -> bool:
    is_environment = os.path.exists(os.path.join(folder, name, "pyvenv.cfg"))
    return not (name.startswith(".") or name in _NOT_THE_USERS or is_environment)


def walk(folder: str, on_error: Callable[[OSError], None]) -> Iterator[str]:
    """The scripts and configs below a folder. Links to folders are not followed."""
    for parent, folders, names in os.walk(folder, onerror=on_error):
        folders[:] = sorted(name for name in folders if _wanted(parent, name))
        for name in sorted(names):
            if suffix(name) in SUFFIXES and not name.startswith("._"):  # those are macOS's metadata
                yield os.path.join(parent, name).removeprefix(os.curdir + os.sep)
