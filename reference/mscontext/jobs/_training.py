"""The jobs that show how training would be set up: its ranks, its gradients and its ways to stop."""

from __future__ import annotations

from typing import Any

from .. import _release as release
from .. import _state as state
from .._environment import whole_number
from ..context import set_auto_parallel_context
from ..parallel._auto_parallel_keys import AUTO_PARALLEL
from ..parallel._utils import _get_device_num, _is_in_auto_parallel_mode
from ._shared import is_switched_on, start, variable

__all__ = [
    "change_mode_after_initializer",
    "defaults_of",
    "exits_on_request",
    "fused_gradients",
    "gradient_reduction",
    "optimizer_is_sharded",
    "rank_and_size",
    "run_wrapped",
    "save_checkpoint",
    "starts_checksums",
    "tolerates_faults",
    "wrap_network",
    "wrap_optimizer",
    "wrapper_initialises_weights",
]


def save_checkpoint() -> None:
    if is_switched_on("AITURBO", since="2.3.0"):
        raise ModuleNotFoundError("AITURBO=1 needs the package aiturbo.")


def optimizer_is_sharded(name: str) -> bool:
    """Whether the optimizer shards itself. In the automatic modes that is left to the compiler."""
    mode = AUTO_PARALLEL.read("parallel_mode")
    if not AUTO_PARALLEL.read("enable_parallel_optimizer") or mode in ("semi_auto_parallel", "auto_parallel"):
        return False
    if not (
        mode == "data_parallel"
        and state.runs_on("Ascend")
        and name in ("Lamb", "AdamWeightDecay", "AdaFactor")
    ):
        raise RuntimeError(f"On this target, {name} cannot be sharded in the mode {mode}.")
    return True


def change_mode_after_initializer(parallel_mode: str) -> None:
    was_automatic = _is_in_auto_parallel_mode()
    set_auto_parallel_context(parallel_mode=parallel_mode)
    if release.before("2.6.0") and was_automatic != _is_in_auto_parallel_mode():
        raise RuntimeError("The parallel mode changed after a parameter had been given its initializer.")


def fused_gradients() -> list[int]:
    indices = AUTO_PARALLEL.read("all_reduce_fusion_config")
    ends = [*(index + 1 for index in indices if index < 3), 4] if indices else []
    return [end - start for start, end in zip([0, *ends], ends)]


def gradient_reduction() -> dict[str, Any] | None:
    optimizer_is_sharded("SGD")
    mode = AUTO_PARALLEL.read("parallel_mode")
    if mode not in ("data_parallel", "hybrid_parallel"):
        return None
    return {"mean": AUTO_PARALLEL.read("gradients_mean"), "devices": _get_device_num()}


def exits_on_request() -> bool:
    return is_switched_on("MS_ENABLE_GRACEFUL_EXIT", since="2.4.0")


def tolerates_faults() -> bool:
    switches = ("TTP:1", "UCE:1", *release.only("ARF:1", since="2.6.0"))
    return any(switch in variable("MS_ENABLE_TFT", since="2.4.0") for switch in switches)


def wrap_optimizer() -> None:
    if not (tolerates_faults() and state.runs_on("Ascend")):
        raise ValueError("Fault tolerance needs its switch, and Ascend.")


def starts_checksums() -> bool:
    return is_switched_on("MS_SDC_DETECT_ENABLE", since="2.7.1")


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


def run_wrapped(how: str = "cell") -> bool:
    wrap_network()
    return start("cell")


# Rule: wrapper.one-device-initialises-the-weights
def wrapper_initialises_weights() -> bool:
    return run_wrapped()


def defaults_of(function: str) -> dict[str, Any]:
    import inspect  # these two are slow to import, and seldom needed
    import pydoc

    found: Any = pydoc.locate(f"{__name__.partition('.')[0]}.{function}")
    parameters = inspect.signature(found).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}
