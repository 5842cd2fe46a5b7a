"""Keep what takes seconds to derive in the user's cache folder, for as long as its sources stay the same."""

from __future__ import annotations

import contextlib
import functools
import gc
import hashlib
import os
import pickle
import shutil
import sys
import time
from pathlib import Path
from typing import Callable, TypeVar, cast

from ..errors import InputError
from ..files import resources
from ..files.writing import write_atomically

T = TypeVar("T")

_PACKAGE = Path(__file__).parents[1]
_SEAL_BYTES = 32
_UNUSED_SECONDS = 14 * 86_400


@functools.cache
def _sources() -> bytes:
    """A digest of all that the cached values are made from: the rules, the schemas and the code."""
    folders = (
        resources.SCHEMAS,
        resources.RULES,
        *(_PACKAGE / name for name in ("contract", "files", "worker")),
    )
    digest = hashlib.sha256(sys.version.encode() + (_PACKAGE / "text.py").read_bytes())
    for top in folders:
        for parent, children, names in os.walk(top):
            children[:] = sorted(set(children) - {"__pycache__"})
            for name in sorted(names):
                content = Path(parent, name).read_bytes()
                digest.update(f"{name} {len(content)}\n".encode() + content)
    return digest.digest()


def _seal(name: str, content: bytes) -> bytes:
    """What a file starts with. It differs if the file is damaged, renamed, or made from other sources."""
    return hashlib.sha256(_sources() + name.encode() + content).digest()


def folder() -> Path | None:
    """Each installation has its own. ``MSCONFORM_CACHE`` names another place, or with "off" none."""
    chosen = os.environ.get("MSCONFORM_CACHE")
    usual = os.path.join(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "msconform")
    if chosen == "off" or not (chosen or os.path.isabs(usual)):
        return None
    return Path(chosen or usual, "cases-" + hashlib.sha256(os.fsencode(_PACKAGE)).hexdigest()[:12])


def _read(path: Path) -> bytes | None:
    with contextlib.suppress(OSError), path.open("rb") as file:
        status = os.fstat(file.fileno())
        # Loading a pickle can run code, so nobody else may have been able to write it.
        private = os.name != "posix" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
        seal, content = file.read(_SEAL_BYTES), file.read()
        if private and seal == _seal(path.name, content):
            return content
    return None


def _write(path: Path, content: bytes) -> None:
    with contextlib.suppress(OSError, InputError):  # without a cache a start is slower, and no more
        write_atomically(path, _seal(path.name, content) + content, mode=0o600)
        for other in path.parents[1].glob("cases-" + "[0-9a-f]" * 12):
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other)


def cached(name: str, build: Callable[[], T]) -> T:
    """What `build` returned when it was last called for this name, or else what it returns now."""
    place = folder()
    collecting = gc.isenabled()
    gc.disable()  # it would walk the new objects again and again, and free none
    try:
        if place and (content := _read(place / name)):
            return cast(T, pickle.loads(content))
        value = build()
        if place:
            _write(place / name, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        return value
    finally:
        gc.freeze()  # nor would it free any later, since the callers keep them
        if collecting:
            gc.enable()
