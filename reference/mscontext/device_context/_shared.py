"""What the functions of all three devices have in common."""

from __future__ import annotations

from .. import _state as state
from .._log import logger

_CARDS = 8  # of each accelerator, as in the usual server
_called: set[tuple[str, str]] = state.tracked(set())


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
