"""The private accessors of mindspore.parallel._utils that public projects import."""

import os
from typing import Any

from .. import _release as release
from .. import _state as state
from ._auto_parallel_keys import AUTO_PARALLEL, HIDDEN


def _get_parallel_mode() -> Any:
    return AUTO_PARALLEL.read("parallel_mode")


def _get_gradients_mean() -> Any:
    return AUTO_PARALLEL.read("gradients_mean")


def _get_full_batch() -> Any:
    return AUTO_PARALLEL.read("full_batch")


def _get_pipeline_stages() -> Any:
    return AUTO_PARALLEL.read("pipeline_stages")


def _get_enable_parallel_optimizer() -> Any:
    return AUTO_PARALLEL.read("enable_parallel_optimizer")


def _get_grad_accumulation_shard() -> Any:
    return HIDDEN.read("grad_accumulation_shard")


def _is_in_auto_parallel_mode() -> bool:
    return _get_parallel_mode() in ("semi_auto_parallel", "auto_parallel")


if release.since("2.0.0rc1"):

    def _is_in_data_parallel_mode() -> Any:
        return _get_parallel_mode() == "data_parallel"

    def _is_in_hybrid_parallel_mode() -> Any:
        return _get_parallel_mode() == "hybrid_parallel"


def _is_sharding_propagation() -> Any:
    by_search_mode = AUTO_PARALLEL.read("search_mode") == "sharding_propagation"
    return by_search_mode or AUTO_PARALLEL.read("sharding_propagation")


def _get_device_num() -> Any:
    if _get_parallel_mode() == "stand_alone":
        return 1
    if HIDDEN.read("device_num_is_set"):
        return AUTO_PARALLEL.read("device_num")
    if state.group:
        return state.group["size"]
    if release.since("2.6.0"):
        return int(os.environ.get("RANK_SIZE", "1"))
    raise RuntimeError("device_num is not set, and there is no communication group to ask.")
