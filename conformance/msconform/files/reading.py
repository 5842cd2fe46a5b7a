"""Read a user's file, up to a limit."""

from __future__ import annotations

import codecs
from pathlib import Path

from ..errors import InputError

MAX_BYTES = 4 << 20
MAX_DEPTH = 40
MAX_VALUES = 200_000  # with every YAML alias counted as a copy


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(path, "this is not a regular file")
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from None
    if len(raw) > limit:
        raise InputError(path, f"the file is larger than the limit of {limit >> 20} MiB")
    return raw


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    raw = read_bytes(path, limit)
    try:
        return raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(path, "the file is not UTF-8; save it in that encoding", line) from None
