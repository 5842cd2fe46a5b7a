"""The pretend hardware. MindSpore has no such module: it finds its devices for itself."""

from __future__ import annotations

import os
from collections.abc import Iterable

from . import _release as release
from . import _state as state
from . import _target
from ._context_keys import CONTEXT
from ._once import has_succeeded
from ._startup.log import logger
from .parallel._cost_model_context import reset_cost_model_context

__all__ = ["initialize_backend", "initialize_communication", "reset", "set_cores", "set_devices"]

_CARD_GIGABYTES = 64  # of an Ascend 910B; the other chips have less


def reset() -> None:
    """Go back to the settings and devices that the import left. Variables and files stay as they are."""
    state.restore()


def set_cores(count: int) -> None:
    """Give the machine another number of cores than 256. Only runtime.set_cpu_affinity looks at it."""
    state.hardware["cores"] = count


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


# Rules: late.device-id-is-locked, late.sizes-are-locked, late.cpu-locks-the-sizes
def _start(allocates: bool) -> None:
    """Start the target's backend. It reads some keys, and a read locks them."""
    state.initialized.add(state.context["device_target"])
    CONTEXT.read("device_id")
    if has_succeeded("set_memory"):  # Rule: late.set-memory-leaves-the-sizes-free
        return
    on_ascend = state.runs_on("Ascend")
    has_pool = state.runs_on("GPU") or (allocates and (on_ascend or release.since("2.5.0")))
    if has_pool:
        CONTEXT.read("mempool_block_size")
    if has_pool or on_ascend:
        limit = CONTEXT.read("max_device_memory")
        if on_ascend and limit > _CARD_GIGABYTES:
            CONTEXT.read("variable_memory_max_size")


def initialize_backend() -> None:
    """Go on as if a first operator had run on the current target."""
    _start(allocates=True)


def initialize_communication(local_rank: int = 0, ranks: int = 1) -> None:
    """Go on as if communication.init() had returned, in one of `ranks` processes."""
    if release.since("2.3.0") and state.runs_on("Ascend") and "Ascend" in state.initialized:
        logger().warning("The Ascend backend is already initialized, so init may have no effect.")
    state.group["size"] = ranks
    if "device_id" not in state.pinned and not os.environ.get("RANK_TABLE_FILE"):
        state.context["device_id"] = local_rank
    _start(allocates=False)
