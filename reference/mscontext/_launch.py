"""The two ways to speed up the launch of operators, which exclude each other."""

from __future__ import annotations

from . import _release as release
from . import _state as state
from ._checks import OMITTED, at_least, declared, instance, refusal, text, uint32
from ._once import has_succeeded, once

_capture = state.tracked({"on": False})


def set_kernel_launch_group(thread_num: int = 2, kernel_group_num: int = 8) -> None:
    """Share groups of kernels evenly among launching threads."""
    counts = {"thread_num": thread_num, "kernel_group_num": kernel_group_num}
    for key, value in counts.items():
        declared(key, value, int)
    with once("set_kernel_launch_group"):
        if _capture["on"]:  # Rule: launch-capture.excludes-the-group
            raise RuntimeError("set_kernel_launch_group cannot be called while capture is on.")
        for key, value in counts.items():
            at_least(1)(key, value)
        if kernel_group_num % thread_num:
            raise refusal(ValueError, "kernel_group_num", "a multiple of thread_num", kernel_group_num)
        uint32("kernel_group_num", kernel_group_num)


def set_kernel_launch_capture(
    enable_capture_graph: bool, op_capture_skip: list[str] | None = OMITTED
) -> None:
    """Turn the capture of launched operators on or off. It may be repeated."""
    if op_capture_skip is not OMITTED and release.before("2.7.1"):
        raise TypeError(f"set_kernel_launch_capture of MindSpore {release.PROFILE} takes no op_capture_skip.")
    declared("enable_capture_graph", enable_capture_graph, bool)
    if has_succeeded("set_kernel_launch_group"):  # Rule: launch-capture.is-refused-after-the-group
        raise RuntimeError("set_kernel_launch_capture cannot be called after set_kernel_launch_group.")
    if op_capture_skip not in (OMITTED, None):
        for name in instance(list)("op_capture_skip", op_capture_skip):
            text("op_capture_skip", name)
    _capture["on"] = bool(enable_capture_graph)
