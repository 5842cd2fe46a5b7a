"""The threads of operators on the CPU."""

from ... import _state as state
from ..._checks import count, declared, uint32
from ..._once import once


def threads_num(num: int) -> None:
    """Succeeds runtime_num_threads on any target, and leaves that key as it is."""
    declared("num", num, int)
    with once("threads_num"):
        state.unreadable["kernel_threads"] = uint32("num", count(1)("num", num))
