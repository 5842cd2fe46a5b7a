"""Write a file without ever leaving half of one."""

from __future__ import annotations

import os
import secrets
from pathlib import Path

from ..errors import InputError


def write_atomically(path: Path, text: str) -> None:
    """Write a file so that a reader finds either the old one or the whole new one."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        if target.exists() and not target.is_file():
            raise OSError("this is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(text.encode(errors="backslashreplace"))
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror or error}") from None
