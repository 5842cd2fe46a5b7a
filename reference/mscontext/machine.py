"""The pretend hardware. MindSpore has no such module: it finds its devices for itself."""

from __future__ import annotations

from collections.abc import Iterable

from . import _state as state
from . import _target
from .parallel._cost_model_context import reset_cost_model_context

__all__ = ["initialize_backend", "set_devices"]


def set_devices(names: Iterable[str]) -> None:
    """Go on as if the import had found these devices. CPU is always there. Call it before any setter."""
    devices = {"CPU", *names}
    if unknown := devices - {"CPU", "GPU", "Ascend"}:
        raise ValueError(f"Unknown devices {sorted(unknown)}: choose among CPU, GPU and Ascend.")
    state.devices.clear()
    state.devices.update(devices)
    reset_cost_model_context()  # an earlier default of GPU has changed costmodel_beta
    accelerators = devices - {"CPU"}
    _target.select(accelerators.pop() if len(accelerators) == 1 else "CPU")


def initialize_backend() -> None:
    """From now on the current target's backend counts as initialised, as after a first operator has run."""
    state.initialized.add(state.context["device_target"])
