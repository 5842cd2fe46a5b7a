"""Share work among the cores, in forks of this process."""

from __future__ import annotations

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import Any, Callable, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_task: Callable[[int], Any]  # it reaches the workers by the fork, since what it uses is too large to send


def _follow_the_parent() -> None:
    """Ctrl-C is for the parent to handle, and no worker outlives it."""
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


def _perform(start: int) -> Any:
    return _task(start)


def spread(
    task: Callable[[Sequence[T]], R], items: Sequence[T], size: int, jobs: int | None = None
) -> Iterator[R]:
    """The results for each slice of `size` items, in order. Only on Linux is it safe to fork."""
    global _task
    _task = lambda start: task(items[start : start + size])  # noqa: E731
    starts = range(0, len(items), size)
    jobs = min(len(starts), jobs or len(os.sched_getaffinity(0))) if sys.platform == "linux" else 1
    if jobs < 2:
        yield from map(_perform, starts)
        return
    import multiprocessing  # not at the top, since most runs are too small to need them
    from concurrent.futures import ProcessPoolExecutor

    gc.freeze()  # or a collection would copy every page
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _follow_the_parent)
    try:
        yield from pool.map(_perform, starts)
    finally:
        pool.shutdown(cancel_futures=True)
        gc.unfreeze()
