"""What the setters of all three devices have in common."""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Callable

from .. import _state as state
from .._log import logger

_called: set[tuple[str, str]] = set()


def submodule(parent: str, name: str, *functions: Callable[..., None]) -> ModuleType:
    """Make `parent.name` importable. Upstream has each function both there and in `parent`."""
    module = sys.modules[f"{parent}.{name}"] = ModuleType(f"{parent}.{name}")
    vars(module).update({function.__name__: function for function in functions})
    return module


def turned_away(device: str, function: str) -> bool:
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
