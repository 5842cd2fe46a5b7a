"""The limits on the cores that operators use on a device."""

from __future__ import annotations

from . import _state as state
from ._checks import int32

_UNCHANGED = -1
_WHOLE_CHIP = {"cube_core_num": 24, "vector_core_num": 48}  # a real chip has its own numbers
_limits: dict[int, dict[str, int]] = state.tracked({})


# Rule: device-limit.starts-the-device
def _limits_of(device: int) -> dict[str, int]:
    limits = _limits.setdefault(int32("device", device), dict(_WHOLE_CHIP))
    state.initialized.add(state.context["device_target"])
    return limits


def get_device_limit(device: int) -> dict[str, int]:
    return dict(_limits_of(device))


def set_device_limit(device: int, cube_num: int = _UNCHANGED, vector_num: int = _UNCHANGED) -> None:
    given = {"cube_core_num": int32("cube_num", cube_num), "vector_core_num": int32("vector_num", vector_num)}
    _limits_of(device).update({name: cores for name, cores in given.items() if cores != _UNCHANGED})
