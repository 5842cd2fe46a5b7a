"""The rule that a function may succeed only once in a process."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from . import _state as state

_done: set[str] = state.tracked(set())


def has_succeeded(function: str) -> bool:
    return function in _done


@contextmanager
def once(function: str) -> Iterator[None]:
    """Refuse to enter a second time. A body that raises does not count."""
    if function in _done:
        raise RuntimeError(f"{function} can be called only once in a process.")
    yield
    _done.add(function)
