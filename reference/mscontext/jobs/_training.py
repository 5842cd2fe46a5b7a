"""The jobs that show how training would be set up: its ranks, its gradients and its ways to stop."""

from __future__ import annotations

from typing import Any

from .. import _release as release
from .. import _state as state
from .._environment import whole_number
from ..parallel._auto_parallel_keys import AUTO_PARALLEL
from ..parallel._utils import _get_device_num
from ._shared import variable

__all__ = [
    "exits_on_request",
    "gradient_reduction",
    "rank_and_size",
    "save_checkpoint",
    "tolerates_faults",
    "wrap_network",
]


def save_checkpoint() -> None:
    if variable("AITURBO", since="2.3.0") == "1":
        raise ModuleNotFoundError("AITURBO=1 needs the package aiturbo.")


def gradient_reduction() -> dict[str, Any] | None:
    mode = AUTO_PARALLEL.read("parallel_mode")
    if AUTO_PARALLEL.read("enable_parallel_optimizer") and mode in ("stand_alone", "data_parallel"):
        raise RuntimeError(f"On the CPU no optimizer can be sharded in the mode {mode}.")
    if mode not in ("data_parallel", "hybrid_parallel"):
        return None
    return {"mean": AUTO_PARALLEL.read("gradients_mean"), "devices": _get_device_num()}


def exits_on_request() -> bool:
    return variable("MS_ENABLE_GRACEFUL_EXIT", since="2.4.0") == "1"


def tolerates_faults() -> bool:
    switches = ("TTP:1", "UCE:1", *release.only("ARF:1", since="2.6.0"))
    return any(switch in variable("MS_ENABLE_TFT", since="2.4.0") for switch in switches)


def rank_and_size() -> list[int]:
    if release.before("2.6.0"):
        raise RuntimeError("There is no communication group until init() has been called.")
    return [
        whole_number(name, variable(name) or default)
        for name, default in (("RANK_ID", "0"), ("RANK_SIZE", "1"))
    ]


def wrap_network(parallel_mode: str = "semi_auto", **methods: dict[str, Any]) -> Any:
    from ..parallel.auto_parallel import AutoParallel  # earlier releases lack it

    state.context["mode"] = state.GRAPH_MODE
    net = AutoParallel(None, parallel_mode)
    for name, arguments in methods.items():
        getattr(net, name)(**arguments)
    net._start_compiling()
    return net.get_pipeline_stages()
