"""Decode a file as people save it, and tell its language."""

from __future__ import annotations

import bisect
import codecs
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..errors import InputError
from ..files.reading import MAX_BYTES, read_bytes
from .nodes import Span

PYTHON, NOTEBOOK, SHELL, YAML, JSON = "python", "notebook", "shell", "yaml", "json"
LANGUAGES = {
    ".py": PYTHON,
    ".ipynb": NOTEBOOK,
    **dict.fromkeys((".sh", ".bash", ".slurm", ".sbatch"), SHELL),
    ".yaml": YAML,
    ".yml": YAML,
    ".json": JSON,
}
_MAX_NOTEBOOK_BYTES = 64 << 20  # its outputs count too
_FIRST_LINES = (
    (re.compile(rb"\A(\xef\xbb\xbf)?#!.*python"), PYTHON),
    (re.compile(rb"\A(\xef\xbb\xbf)?#!.*\b(ba|da|k|z)?sh\b"), SHELL),
    (re.compile(rb"^(import mindspore\b|from mindspore[\w.]* import )", re.MULTILINE), PYTHON),
)
_COOKIE = re.compile(rb"(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class Source:
    """A file, or a cell of a notebook."""

    path: str
    text: str  # with \n for every line ending, and no byte order mark
    cell: int = 0
    language: str = PYTHON
    encoding: str = "utf-8"  # of the bytes after any byte order mark

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def span(self, start: int, end: int) -> Span:
        """The span between two offsets into the text."""
        first, last = (bisect.bisect(self._line_starts, offset) for offset in (start, end))
        columns = start - self._line_starts[first - 1] + 1, end - self._line_starts[last - 1] + 1
        return Span(self.path, self.cell, first, columns[0], last, columns[1])

    @property
    def has_silencer(self) -> bool:
        return "msconform:" in self.text


def language(path: str) -> str | None:
    """By the suffix, or for a file with none by its first lines."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix or not os.path.isfile(path):
        return LANGUAGES.get(suffix)
    try:
        with open(path, "rb") as file:
            start = file.read(4096)
    except OSError:
        return None
    return next((found for pattern, found in _FIRST_LINES if pattern.search(start)), None)


def size_limit(language: str) -> int:
    return _MAX_NOTEBOOK_BYTES if language == NOTEBOOK else MAX_BYTES


def _decode(raw: bytes, language: str) -> tuple[str, str]:
    """The text and its encoding. Raises LookupError for a coding comment that names none."""
    mark = next((mark for mark in _MARKS if raw.startswith(mark)), b"")
    likely = [_MARKS[mark]] if mark else []
    if not mark and raw[:2].count(0) == 1:  # UTF-16 with no mark
        likely.append("utf-16-le" if raw[0] else "utf-16-be")
    elif not mark and language == PYTHON and (cookie := _COOKIE.match(raw[:2000])):
        likely.append(re.sub("(?i)-(unix|dos|mac)$", "", cookie[1].decode()))
    for encoding in (*likely, "utf-8", "gb18030", "cp1252"):
        try:
            return raw[len(mark) :].decode(encoding), encoding
        except UnicodeError:
            continue
    # Keys and choices are ASCII, so a wrong guess can garble only comments and paths.
    return raw[len(mark) :].decode("latin-1"), "latin-1"


def load(path: str, language: str) -> Source:
    """Raises InputError."""
    try:
        text, encoding = _decode(read_bytes(Path(path), size_limit(language)), language)
    except InputError as error:
        raise InputError(path, error.cause) from None
    except LookupError as error:
        raise InputError(path, f"Python cannot use its coding comment: {error}", 1) from None
    except ValueError as error:  # a name that no file can have
        raise InputError(path, str(error)) from None
    return Source(path, text.replace("\r\n", "\n").replace("\r", "\n"), 0, language, encoding)
