"""Put environment variables back as they were."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator


def _native_environment() -> dict[str, str]:
    from ..worker.observe import read_environment

    return {
        name: value for name, _, value in (os.fsdecode(each).partition("=") for each in read_environment())
    }


@contextlib.contextmanager
def kept() -> Iterator[None]:
    """Keep the variables and the umask. ``os.environ`` misses OMP_NUM_THREADS, which is set at C level."""
    python, native = dict(os.environ), _native_environment()
    os.umask(umask := os.umask(0o077))
    try:
        yield
    finally:
        os.umask(umask)
        for name in os.environ.keys() - python.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in python.items() if os.environ.get(name) != value})
        now = _native_environment()
        for name in (now.keys() | {"OMP_NUM_THREADS"}) - native.keys():  # Windows shows no C-level list
            os.unsetenv(name)
        for name, value in native.items():
            if now.get(name) != value:
                os.putenv(name, value)


@contextlib.contextmanager
def changed(**variables: str) -> Iterator[None]:
    """Set some variables for a while. Changes to any other stay."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)
