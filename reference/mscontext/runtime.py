"""The setters of mindspore.runtime. Their values go to the executor, so most are only checked here."""

from __future__ import annotations

from . import _release as release
from . import _state as state
from ._affinity import set_cpu_affinity
from ._checks import OMITTED, count, declared, gigabytes, matches, one_of, refusal, text, uint32
from ._context_keys import CONTEXT
from ._once import once

release.require(__name__, since="2.5.0")

__all__ = ["dispatch_threads_num", "launch_blocking", "set_cpu_affinity", "set_memory"]


def set_memory(
    init_size: str = "2GB",
    increase_size: str = "2GB",
    max_size: str = "1024GB",
    optimize_level: str = "O0",
    huge_page_reserve_size: str = OMITTED,
) -> None:
    """Size the memory pool. Of the context's keys only memory_optimize_level follows, and only from 2.6."""
    sizes = {"init_size": init_size, "increase_size": increase_size, "max_size": max_size}
    reserve = {} if huge_page_reserve_size is OMITTED else {"huge_page_reserve_size": huge_page_reserve_size}
    if reserve and release.before("2.6.0"):
        raise TypeError(f"set_memory of MindSpore {release.PROFILE} takes no huge_page_reserve_size.")
    for key, value in {**sizes, **reserve, "optimize_level": optimize_level}.items():
        declared(key, value, str)
    with once("set_memory"):
        for key, size in sizes.items():
            gigabytes(key, size)
            # Rule: runtime.memory-can-be-zero
            if size == "0.0GB" and release.since("2.6.0"):  # other spellings of zero pass
                raise refusal(ValueError, key, "above zero", size)
        for key, size in reserve.items():
            if not matches(r"[0-9]+(\.[0-9]*)?GB", text(key, size)):
                raise refusal(ValueError, key, 'a size such as "0GB" or "1.5GB"', size)
        one_of("O0", "O1")("optimize_level", optimize_level)
        state.unreadable.update(init_size=gigabytes("init_size", init_size), optimize_level=optimize_level)
        if release.since("2.6.0"):
            CONTEXT.write("memory_optimize_level", optimize_level)


def dispatch_threads_num(threads_num: int) -> None:
    """Succeeds inter_op_parallel_num, and leaves that key as it is."""
    declared("threads_num", threads_num, int)
    with once("dispatch_threads_num"):
        state.unreadable["dispatch_threads"] = uint32("threads_num", count(1)("threads_num", threads_num))


def launch_blocking() -> None:
    """Succeeds pynative_synchronize, and leaves that key as it is. It may be repeated."""
    state.unreadable["blocking"] = True


if release.since("2.6.0"):
    from ._launch import set_kernel_launch_group

    __all__ += ["set_kernel_launch_group"]

if release.since("2.7.0"):
    from ._launch import set_kernel_launch_capture

    __all__ += ["set_kernel_launch_capture"]

if release.since("2.8.0"):
    from ._device_limit import get_device_limit, set_device_limit

    __all__ += ["get_device_limit", "set_device_limit"]
