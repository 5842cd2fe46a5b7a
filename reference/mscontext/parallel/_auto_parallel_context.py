"""The three auto-parallel functions, and the private object that programs reach past them for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from . import _fusion as fusion
from ._auto_parallel_keys import AUTO_PARALLEL, HIDDEN


def set_auto_parallel_context(**kwargs: Any) -> None:
    """Apply the keys in the order given. An error leaves the earlier ones applied."""
    AUTO_PARALLEL.update(kwargs)


def get_auto_parallel_context(attr_key: str) -> Any:
    return AUTO_PARALLEL.read(attr_key)


def reset_auto_parallel_context() -> None:
    """Restore the defaults. After a tuple, dataset_strategy reads [] until a name is set."""
    AUTO_PARALLEL.reset()
    HIDDEN.reset()
    fusion.reset()


class _AutoParallelContext:
    """`get_KEY()` reads any key, hidden state or fusion switch. The setters skip the declared types."""

    def __getattr__(self, name: str) -> Callable[[], Any]:
        key = name.removeprefix("get_")
        for table in (AUTO_PARALLEL, HIDDEN, fusion.SWITCHES):
            if key != name and key in table.readable:
                return partial(table.read, key)
        raise AttributeError(f"The auto-parallel context has no {name!r}.")

    def set_device_num(self, device_num: int) -> None:
        AUTO_PARALLEL.write("device_num", device_num)

    def set_global_rank(self, global_rank: int) -> None:
        AUTO_PARALLEL.write("global_rank", global_rank)

    def set_gradients_mean(self, gradients_mean: bool) -> None:
        AUTO_PARALLEL.write("gradients_mean", gradients_mean)

    def set_gradient_fp32_sync(self, gradient_fp32_sync: bool) -> None:
        AUTO_PARALLEL.write("gradient_fp32_sync", gradient_fp32_sync)

    def set_optimizer_weight_shard_aggregated_save(
        self, optimizer_weight_shard_aggregated_save: bool
    ) -> None:
        AUTO_PARALLEL.write("optimizer_weight_shard_aggregated_save", optimizer_weight_shard_aggregated_save)

    def set_enable_all_reduce_fusion(self, enable_all_reduce_fusion: bool) -> None:
        fusion.SWITCHES.write("enable_all_reduce_fusion", enable_all_reduce_fusion)

    def set_all_reduce_fusion_split_indices(self, indices: list[int], group: str = "") -> None:
        fusion.set_indices("indices", indices, group)

    def get_all_reduce_fusion_split_indices(self, group: str = "") -> list[int]:
        return fusion.get_indices(group)

    def fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["allreduce"]

    def allgather_fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["allgather"]

    def reducescatter_fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["reducescatter"]


_CONTEXT = _AutoParallelContext()


def auto_parallel_context() -> _AutoParallelContext:
    return _CONTEXT
