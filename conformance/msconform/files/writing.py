"""Write a file without ever leaving half of one."""

from __future__ import annotations

import contextlib
import os
import stat
from pathlib import Path

from ..errors import InputError


def _partial(target: Path) -> Path:
    """A new name beside the target, once it is clear that the target may be replaced."""
    if target.exists() and not target.is_file():
        raise OSError("this is not a regular file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise OSError("the file is read-only")
    target.parent.mkdir(parents=True, exist_ok=True)
    return target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}")


def _refusal(path: Path, error: OSError) -> InputError:
    return InputError(path, f"cannot be written: {error.strerror or error}")


def check_writable(path: Path) -> None:
    """Raise now the InputError that writing the file would raise later. Its folder is made."""
    try:
        partial = _partial(Path(os.path.realpath(path)))
        partial.touch(exist_ok=False)
        partial.unlink()
    except OSError as error:
        raise _refusal(path, error) from None


def write_atomically(
    path: Path, content: str | bytes, mode: int | None = None, replacing: bytes | None = None
) -> None:
    """A reader finds either the old file or the whole new one. A link to the file stays a link.

    The file keeps its owner and its mode, unless `mode` is given. With `replacing`, it must still hold that.
    """
    target = Path(os.path.realpath(path))
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        partial = _partial(target)
        old = target.stat() if mode is None and target.exists() else None
        mode = stat.S_IMODE(old.st_mode) if old else mode
        try:
            partial.touch(0o666 if mode is None else 0o600, exist_ok=False)
            partial.write_bytes(data)
            if old:
                with contextlib.suppress(AttributeError, PermissionError):  # Windows, or another's file
                    os.chown(partial, old.st_uid, old.st_gid)
            if mode is not None:
                partial.chmod(mode)
            if replacing is not None and target.read_bytes() != replacing:
                raise OSError("the file has changed meanwhile")
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None
