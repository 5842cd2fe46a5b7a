"""Read a user's file, up to a limit."""

from __future__ import annotations

import codecs
import gzip
import sys
import zlib
from pathlib import Path
from typing import Any

from ..errors import InputError

BYTE_ORDER_MARK = "\ufeff"
MAX_BYTES = 4 << 20
MAX_DEPTH = 40
MAX_VALUES = 200_000  # with every YAML alias counted as a copy


def read_bytes(path: Path, limit: int) -> bytes:
    """A file whose name ends in ``.gz`` is decompressed, and the limit is on what comes out."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(path, "this is not a regular file")
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
            raw = file.read(limit + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(path, "the file is cut off, or is not compressed with gzip") from None
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from None
    if len(raw) > limit:
        raise InputError(path, f"the file is larger than the limit of {limit >> 20} MiB")
    return raw


def yaml_encoding(raw: bytes) -> str:
    """UTF-16 after its byte order mark, and otherwise UTF-8. That is YAML's rule, and pip's."""
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(raw[:2], "utf-8")


def decode(path: Path | str, raw: bytes, encoding: str) -> str:
    """The text, without a byte order mark. Raises InputError."""
    try:
        return raw.decode(encoding).removeprefix(BYTE_ORDER_MARK)
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            path, f"the file is not {encoding.upper()}; save it in that encoding", line
        ) from None


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    raw = read_bytes(path, limit)
    return decode(path, raw, yaml_encoding(raw))


def read_toml(path: Path) -> dict[str, Any]:
    """Raises InputError."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(path, f"not valid TOML: {error}") from None
