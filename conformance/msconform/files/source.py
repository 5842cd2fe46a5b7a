"""Read a user's file as the program that it is for would, and tell its language."""

from __future__ import annotations

import bisect
import json
import os
import re
import tokenize
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .reading import MAX_BYTES, decode, read_bytes, yaml_encoding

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


class Span(NamedTuple):
    """A stretch of a file, or of a notebook's cell. All count from 1, columns in characters.

    The end is the first character after it.
    """

    path: str
    cell: int = 0  # 0 outside a notebook
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    def seen_from(self, other: Span) -> str:
        """Its place in words, without what it shares with another span."""
        if self.path != other.path:
            return f"{self.path}:{self.line}"
        return f"cell {self.cell}, line {self.line}" if self.cell else f"line {self.line}"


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


class Undecodable(InputError):
    """The program that the file is for could not read it either."""

    def __init__(self, error: InputError, outline: Source) -> None:
        super().__init__(error.path, error.cause, error.line)
        self.outline = outline  # its ASCII characters, which show whether it is about MindSpore at all


def _encoding(path: str, raw: bytes, language: str) -> str:
    """As Python, `json` or a YAML parser would choose it."""
    if language in (JSON, NOTEBOOK):
        return json.detect_encoding(raw).removesuffix("-sig")
    if language != PYTHON:
        return yaml_encoding(raw)
    try:
        return tokenize.detect_encoding(iter(raw.splitlines(True)).__next__)[0].removesuffix("-sig")
    except SyntaxError as error:
        advice = "save it as UTF-8, or name its encoding in a coding comment"
        raise InputError(path, f"not valid Python: {error.msg}; {advice}", 1) from None


def _text(path: str, raw: bytes, language: str) -> tuple[str, str]:
    """The text and its encoding. Bash takes any bytes, unless the first line shows a binary file."""
    encoding = "utf-8" if language == SHELL else _encoding(path, raw, language)
    try:
        text = raw.decode("utf-8-sig", "replace") if language == SHELL else decode(path, raw, encoding)
    except InputError as error:
        other_way = ", or name its own in a coding comment" * (language == PYTHON)
        raise InputError(path, error.cause + other_way, error.line) from None
    except LookupError:  # a coding comment can name a codec that is no encoding, such as hex
        raise InputError(path, f"not valid Python: its coding comment names {encoding}", 1) from None
    if "\0" in (text.partition("\n")[0] if language == SHELL else text):
        cause = "it holds NUL characters, as a file in UTF-16 does; save it as UTF-8"
        raise InputError(path, "not valid Python: " * (language == PYTHON) + cause)
    return text, encoding


def load(path: str, language: str) -> Source:
    """Raises InputError."""
    try:
        raw = read_bytes(Path(path), size_limit(language))
    except ValueError as error:  # an InputError, or a name that no file can have
        raise InputError(path, getattr(error, "cause", str(error))) from None
    try:
        text, encoding = _text(path, raw, language)
    except InputError as error:
        outline = Source(path, raw.replace(b"\0", b"").decode("ascii", "ignore"), 0, language)
        raise Undecodable(error, outline) from None
    return Source(path, text.replace("\r\n", "\n").replace("\r", "\n"), 0, language, encoding)


def ascii_text(path: Path) -> str:
    """For a search of ASCII words in a file of any encoding. Empty if the file cannot be read."""
    try:
        return load(str(path), language(str(path)) or YAML).text
    except InputError as error:
        return error.outline.text if isinstance(error, Undecodable) else ""
