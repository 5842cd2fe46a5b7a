"""What the functions of all three devices have in common."""

from __future__ import annotations

from typing import Any

from .. import _state as state
from .._checks import Check, anything
from .._startup.log import logger

_CARDS = 8  # of each accelerator, as in the usual server
_called: set[tuple[str, str]] = state.tracked(set())
_chosen: dict[str, Any] = state.tracked({})  # for Ascend, by key


# Rule: device-context.target-is-checked-only-once
def skips_wrong_target(device: str, function: str) -> bool:
    """On the wrong target a function logs an error and returns, but only its first call looks."""
    first = (device, function) not in _called
    _called.add((device, function))
    target = state.context["device_target"]
    if first and target != device:
        logger().error("%s is for %s, and the device target is %s.", function, device, target)
        return True
    return False


def need(device: str, function: str) -> None:
    """A build without the device lacks the native class that holds these settings, hence NameError."""
    if device not in state.devices:
        raise NameError(f"{function} needs {device}, which this machine lacks.")


def is_there(device: str) -> bool:
    if device not in state.devices:
        logger().warning("This machine has no %s device.", device)
    return device in state.devices


def how_many(device: str) -> int:
    if device not in state.devices:
        raise RuntimeError(f"This machine has no {device} device to count.")
    return 1 if device == "CPU" else _CARDS


def set_for_gpu(function: str, value: object, check: Check = anything) -> None:
    """A setter for GPUs may be repeated, and its value does not show in get_context."""
    if not skips_wrong_target("GPU", function):
        check(function, value)
        need("GPU", function)


# Rule: device-context.value-in-force-does-not-count
def set_once_for_ascend(function: str, key: str, value: Any, *checks: Check) -> None:
    """Giving the value in force, even one from set_context's `key`, does nothing and uses up nothing."""
    if skips_wrong_target("Ascend", function):
        return
    need("Ascend", function)
    if value == _chosen.get(key, state.context[key]):
        return
    if key in _chosen:
        raise RuntimeError(f"{function} is already set to {_chosen[key]!r}, and cannot be set again.")
    for check in checks:
        value = check(function, value)
    _chosen[key] = value
