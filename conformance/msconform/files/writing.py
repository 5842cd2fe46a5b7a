"""Write a file without ever leaving half of one."""

from __future__ import annotations

import errno
import io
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


def _attributes(path: Path) -> dict[str, bytes]:
    """The extended attributes, of which the access control list is one. Python shows them only on Linux."""
    try:
        return {name: os.getxattr(path, name) for name in os.listxattr(path)}
    except OSError as error:
        if error.errno != errno.ENOTSUP:
            raise
        return {}


def _made_alike(new: Path, old: Path) -> bool:
    """Give a file the owner, mode and attributes of another. False if it cannot fully take its place."""
    status = old.stat()
    mode = stat.S_IMODE(status.st_mode)
    try:
        os.chown(new, status.st_uid, status.st_gid)
        for name in _attributes(new).keys() - (attributes := _attributes(old)).keys():
            os.removexattr(new, name)  # it came from the folder's default list
        for name, value in attributes.items() - _attributes(new).items():
            os.setxattr(new, name, value)
    except (OSError, AttributeError):  # another's file, or not Linux
        return False
    finally:
        new.chmod(mode)
    return status.st_nlink == 1


def _overwrite(target: Path, data: bytes, backup: Path) -> None:
    """Change a file in place. Its old content is in the backup meanwhile, and comes back on an error."""
    backup.write_bytes(old := target.read_bytes())
    with target.open("r+b", buffering=0) as file:
        try:
            _fill(file, data)
        except BaseException:
            _fill(file, old)
            raise


def _fill(file: io.RawIOBase, data: bytes) -> None:
    file.seek(0)
    while file.tell() < len(data):
        file.write(data[file.tell() :])
    file.truncate()


def write_atomically(
    path: Path, content: str | bytes, mode: int | None = None, replacing: bytes | None = None
) -> None:
    """A reader finds either the old file or the whole new one. A link to the file stays a link.

    Unless `mode` is given, the file keeps its owner, mode and attributes. `replacing` is for an edit of a
    user's file, which must still hold that. Such a file is changed in place if it would otherwise lose any
    of these, or a hard link.
    """
    target = Path(os.path.realpath(path))
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        partial = _partial(target)
        is_kept = mode is None and target.exists()
        try:
            partial.touch(0o600 if is_kept or mode is not None else 0o666, exist_ok=False)
            partial.write_bytes(data)
            if mode is not None:
                partial.chmod(mode)
            if replacing is not None and target.read_bytes() != replacing:
                raise OSError("the file has changed meanwhile")
            if is_kept and not _made_alike(partial, target) and replacing is not None:
                _overwrite(target, data, partial)
            else:
                os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error) from None
