"""The three auto-parallel functions, and the private object that programs reach past them for."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .. import _release as release
from .._checks import text
from .._table import Table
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


#: The methods that are not named after their key, and the parameters that are not.
_METHOD_NAMES = {"search_mode": "strategy_search_mode"}
_PARAMETERS = {
    "auto_parallel_search_mode": "search_mode",
    "comm_fusion": "config",
    "enable_alltoall": "enable_a2a",
    "pipeline_segments": "segments",
    "pipeline_stages": "stages",
}
_WITHOUT_METHODS = ("all_reduce_fusion_config", "only_trainable_params")


class _AutoParallelContext:
    """Besides these methods it has a `get_KEY()` and a `set_KEY(value)` for nearly every key."""

    def check_context_handle(self) -> None:
        """There is no native handle that could be missing."""

    def reset(self) -> None:
        reset_auto_parallel_context()

    def set_all_reduce_fusion_split_indices(self, indices: list[int], group: str = "") -> None:
        fusion.set_indices("indices", indices, group)

    def get_all_reduce_fusion_split_indices(self, group: str = "") -> list[int]:
        return fusion.get_indices(group)

    def set_all_reduce_fusion_split_sizes(self, sizes: list[int], group: str = "") -> None:
        fusion.set_sizes(sizes, group)

    def get_all_reduce_fusion_split_sizes(self, group: str = "") -> list[int]:
        return fusion.get_sizes(group)

    def set_fusion_threshold_mb(self, fusion_threshold: int = 64, comm_type: str = "allreduce") -> None:
        fusion.set_threshold("fusion_threshold", fusion_threshold, comm_type)

    def fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["allreduce"]

    def allgather_fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["allgather"]

    def reducescatter_fusion_threshold_mb(self) -> Any:
        return fusion.values["thresholds"]["reducescatter"]

    if release.within("2.2.0", "2.5.0"):

        def set_ops_strategy_json_config(self, type: str, path: str, mode: str) -> None:
            """The three texts go to the compiler, and cannot be read back."""
            for key, value in {"type": type, "path": path, "mode": mode}.items():
                text(key, value)


def _setter(table: Table, key: str) -> Callable[..., None]:
    """Unlike set_auto_parallel_context, it skips the declared type."""
    parameter = _PARAMETERS.get(key, key)

    def setter(self: object, *args: Any, **kwargs: Any) -> None:
        if len(args) + len(kwargs) != 1 or kwargs.keys() - {parameter}:
            raise TypeError(f"The setter of {key} takes one argument, {parameter}.")
        table.write(key, (*args, *kwargs.values())[0])

    return setter


def _getter(table: Table, key: str) -> Callable[[object], Any]:
    return lambda self: table.read(key)


for _table in (AUTO_PARALLEL, HIDDEN, fusion.SWITCHES):
    for _verb, _keys, _method in (("set", _table.writable, _setter), ("get", _table.readable, _getter)):
        for _key in _keys.keys() - _WITHOUT_METHODS:
            setattr(_AutoParallelContext, f"{_verb}_{_METHOD_NAMES.get(_key, _key)}", _method(_table, _key))

_CONTEXT = _AutoParallelContext()


def auto_parallel_context() -> _AutoParallelContext:
    return _CONTEXT
