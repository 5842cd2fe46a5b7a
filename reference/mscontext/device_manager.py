"""The top-level functions that succeed keys of set_context from 2.5 on."""

from __future__ import annotations

from typing import NamedTuple

from . import _release as release
from . import _state as state
from . import _target
from ._checks import at_least, at_most, count, declared, one_of, uint32
from ._environment import set_determinism

release.require(__name__, since="2.5.0")

__all__ = ["set_deterministic", "set_device", "set_recursion_limit"]


class DeviceInfo(NamedTuple):
    device_target: str
    device_id: int

    def __repr__(self) -> str:
        return repr(tuple(self))


# Rule: current-device.ignores-the-id-key
def _current_device() -> DeviceInfo:
    """Return the target and the id given to set_device, or 0: set_context and DEVICE_ID do not count."""
    device_id = state.context["device_id"] if "device_id" in state.pinned else 0
    return DeviceInfo(state.context["device_target"], device_id)


# Rules: device.is-chosen-once, device.is-chosen-before-it-starts
def set_device(device_target: str, device_id: int | None = None) -> None:
    """Fix the target, and the id if one is given, for the rest of the process."""
    declared("device_target", device_target, str)
    declared("device_id", device_id, int)
    target = _target.for_role(one_of("CPU", "GPU", "Ascend")("device_target", device_target))
    wanted = DeviceInfo(target, at_least(0)("device_id", device_id or 0))
    _target.select(target)  # this stands even if the call is refused below
    if "device_target" in state.pinned:
        if wanted != _current_device():
            raise RuntimeError(f"set_device has already chosen {_current_device()}.")
        return
    if target in state.initialized:
        raise RuntimeError(f"set_device must come before the {target} backend is initialized.")
    if device_id is not None:
        state.context["device_id"] = uint32("device_id", device_id)
        state.pinned.add("device_id")
    state.pinned.add("device_target")


def set_deterministic(deterministic: bool) -> None:
    """Fix determinism for the rest of the process. Even the same value cannot be given again."""
    declared("deterministic", deterministic, bool)
    if "deterministic" in state.pinned:
        raise RuntimeError("set_deterministic can be called only once in a process.")
    set_determinism(deterministic)
    state.context["deterministic"] = "ON" if deterministic else "OFF"
    state.pinned.add("deterministic")


def set_recursion_limit(recursion_limit: int = 1000) -> None:
    """Check the limit. It goes to the compiler, and get_context("max_call_depth") does not show it."""
    fits_a_c_int = at_most(2**31 - 1, TypeError)
    fits_a_c_int("recursion_limit", count(1)("recursion_limit", recursion_limit))
    state.unreadable["recursion_limit"] = recursion_limit


if release.since("2.6.0"):
    get_current_device = _current_device
    __all__ += ["get_current_device"]
