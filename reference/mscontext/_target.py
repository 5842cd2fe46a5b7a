"""Selecting the device target, which set_context, set_device and the import all do."""

from __future__ import annotations

import os

from . import _release as release
from . import _state as state
from ._startup import native_log
from .parallel._cost_model_context import COST_MODEL


# Rule: ps.servers-do-not-take-ascend
def for_role(target: str) -> str:
    """A parameter server or scheduler gets CPU in place of Ascend, silently. It may keep a GPU."""
    role = os.environ.get("MS_ROLE") if release.since("2.0.0rc1") else state.ps_role()
    return "CPU" if target == "Ascend" and role in ("MS_PSERVER", "MS_SERVER", "MS_SCHED") else target


def _check_present(target: str, error: type[Exception]) -> None:
    if target not in state.devices:
        raise error(f"device_target {target} is not among this machine's devices, {sorted(state.devices)}.")


def select(target: str) -> None:
    is_ascend = target == "Ascend"
    if release.since("2.0.0rc1"):
        _check_present(target, RuntimeError)
    # Before 2.9.0 the target stays as set_device chose it, but a selection keeps its other effects.
    # Rules: device.outranks-the-target-key, device.target-can-change-again
    if "device_target" not in state.pinned or release.since("2.9.0"):
        state.context["device_target"] = target
    uses_ge = is_ascend if release.since("2.0.0rc1") else "Ascend" in state.devices
    state.context["enable_ge"] = uses_ge and (release.since("2.3.0") or os.environ.get("MS_ENABLE_GE") == "1")
    # Rule: memory.level-follows-the-target
    if release.within("2.3.0", "2.4.0") and "memory_optimize_level" not in state.chosen:
        state.context["memory_optimize_level"] = int(is_ascend)
    # Rule: environment.format-mode-was-renamed
    if is_ascend and release.since("2.3.0") and (mode := os.environ.get("MS_ENABLE_FORMAT_MODE")):
        native_log.warn("MS_ENABLE_FORMAT_MODE has been renamed to MS_FORMAT_MODE.")
        os.putenv("MS_FORMAT_MODE", mode)  # from native code, so os.environ does not show it
    # Rule: cost-model.gpu-lowers-beta
    if target == "GPU":
        COST_MODEL.write("costmodel_beta", 50.0)  # over any value of the user's, and never put back
    # Rule: target.missing-device-is-stored
    _check_present(target, ValueError)  # 1.10 refuses only after it has stored the target
