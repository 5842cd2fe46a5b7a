"""The keys of set_auto_parallel_context and get_auto_parallel_context, and the behaviour of each."""

from __future__ import annotations

from copy import deepcopy
from typing import Any, ClassVar

from .. import _release as release
from .. import _state as state
from .._checks import (
    Check,
    at_least,
    at_most,
    count,
    flag,
    instance,
    int64,
    integer,
    mapping,
    one_of,
    refusal,
    text,
    truth,
)
from .._paths import file_in_created_folder
from .._startup.log import deprecated, logger
from .._table import NO_DEFAULT, Key, Table
from . import _fusion as fusion


class ParallelMode:
    STAND_ALONE = "stand_alone"
    DATA_PARALLEL = "data_parallel"
    HYBRID_PARALLEL = "hybrid_parallel"
    SEMI_AUTO_PARALLEL = "semi_auto_parallel"
    AUTO_PARALLEL = "auto_parallel"
    MODE_LIST: ClassVar = [STAND_ALONE, DATA_PARALLEL, HYBRID_PARALLEL, SEMI_AUTO_PARALLEL, AUTO_PARALLEL]


# "by_shape" says whether dataset_strategy was last given as a tuple. It is no row, so a reset misses it.
# Rule: parallel-reset.misses-a-tuple-strategy
values: dict[str, Any] = {"by_shape": False}


def _marked(key: str, value: Any) -> Any:
    values[f"{key}_is_set"] = True
    return value


def _eager() -> bool:
    """PyNative mode restricts two keys, up to 2.6."""
    return release.before("2.7.0") and not state.in_graph_mode()


# Rule: parallel-mode.pynative-check-comes-first
def _parallel_mode(key: str, mode: Any) -> Any:
    if _eager() and mode not in ("stand_alone", "data_parallel", "auto_parallel"):
        error = AttributeError if mode is None else ValueError  # upstream trips over its own message
        raise refusal(error, key, "stand_alone, data_parallel or auto_parallel in PyNative mode", mode)
    return mode


# Rule: ps.servers-hide-the-parallel-mode
def _read_parallel_mode(key: str) -> Any:
    return "stand_alone" if release.before("2.0.0rc1") and "MS_PSERVER" in state.roles else values[key]


# Rule: ps.servers-hide-full-batch
def _read_full_batch(key: str) -> Any:
    return values[key] and not (release.before("2.8.0") and "MS_PSERVER" in state.roles)


def _succeeded_by(replacement: str) -> Check:
    def check(key: str, value: Any) -> Any:
        deprecated(key, replacement)
        return value

    return check


def _read_old_search_mode(key: str) -> Any:
    deprecated(key, "search_mode")
    return values["search_mode"]


def _need_graph_mode(key: str) -> None:
    if release.since("2.0.0rc1") and _eager():
        raise ValueError(f"A tuple as {key} needs graph mode.")


# Rules: dataset.names-share-the-full-batch-flag, dataset.tuple-has-its-own-slot
def _dataset_strategy(key: str, strategy: Any) -> Any:
    """The two names share their slot with full_batch. A tuple has a slot of its own."""
    if isinstance(strategy, str):
        one_of("full_batch", "data_parallel")(key, strategy)
        AUTO_PARALLEL.write("full_batch", strategy == "full_batch")
        values["by_shape"] = False
        return values[key]
    for shape in instance(tuple)(key, strategy):
        for size in instance(tuple)(f"An item of {key}", shape):
            instance(int)(f"A size in {key}", size)
    _need_graph_mode(key)
    values["by_shape"] = True
    return [[int64(f"A size in {key}", size) for size in shape] for shape in strategy]


def _read_dataset_strategy(key: str) -> Any:
    if not values["by_shape"]:
        return "full_batch" if values["full_batch"] else "data_parallel"
    _need_graph_mode(key)
    return deepcopy(values[key])


# Rule: optimizer.warning-depends-on-the-order
def _parallel_optimizer(key: str, on: bool) -> bool:
    """Choosing data_parallel afterwards does not warn."""
    if on and values["parallel_mode"] == "data_parallel" and release.since("2.6.0"):
        logger().warning("%s suits semi_auto_parallel and auto_parallel better than data_parallel.", key)
    return on


def _shard_size(key: str, size: Any) -> Any:
    if integer(key, size) <= 1:
        logger().warning("%s is ignored unless it is above 1.", key)
        return values[key]
    return int64(key, size)


# Rule: optimizer.shard-size-cannot-return-to-its-default
def _nested_shard_size(key: str, size: Any) -> Any:
    """-1 is the documented default. From 2.6 it passes, but does not bring that default back."""
    if size == -1 and release.since("2.6.0"):
        return values[key]
    return _shard_size(key, count(1)(key, size))


# Rule: optimizer.level-follows-the-gradient-flag
def _optimizer_level(key: str, level: str) -> bool:
    """level2 turns gradient_accumulation_shard on, which then rules out the other levels."""
    if values["grad_accumulation_shard"] and level != "level2":
        raise refusal(ValueError, key, "'level2' while gradient_accumulation_shard is on", level)
    return level == "level2"


# Rule: optimizer.flag-goes-with-level2-alone
def _optimizer_config(key: str, config: Any) -> None:
    for name in _OPTIMIZER.in_table_order(mapping(key, config)):
        _OPTIMIZER.write(name, config[name])
        # Naming the flag is enough, even as False.
        if name == "gradient_accumulation_shard" and config.get("optimizer_level", "level2") != "level2":
            raise refusal(ValueError, "optimizer_level", f"'level2' beside {name}", config["optimizer_level"])


def _scheduler(key: str, scheduler: str) -> str:
    if scheduler != "1f1b" and not values["pipeline_interleave"]:
        error = TypeError if release.since("2.7.0") else ValueError
        raise refusal(error, key, "'1f1b' unless pipeline_interleave is on", scheduler)
    return scheduler


# Rules: pipeline.config-needs-both-keys, pipeline.flag-is-stored-first
def _pipeline_config(key: str, config: Any) -> None:
    """Both entries are required, but the first is stored before the second is missed."""
    given = _PIPELINE.in_table_order(mapping(key, config))
    for name in _PIPELINE.rows:
        if name not in given:
            raise KeyError(f"{key} needs {name!r}.")
        _PIPELINE.write(name, config[name])


def _checkpoint_config(key: str, config: Any) -> None:
    for name in _CHECKPOINT.in_table_order(mapping(key, config)):
        _CHECKPOINT.write(name, config[name])


def _read_checkpoint_config(key: str) -> dict[str, Any]:
    return {name: values[row.slot] for name, row in _CHECKPOINT.rows.items()}


_search_mode = one_of("dynamic_programming", "recursive_programming", "sharding_propagation")
_communication = one_of("all_group_parallel", "same_server_group_parallel", "no_group_parallel")
_schedulers = one_of(
    "1f1b",
    "gpipe",
    *release.only("seqpipe", since="2.4.1"),
    *release.only("seqvpp", "seqsmartvpp", since="2.6.0"),
    *release.only("zero_bubble_v", since="2.7.0"),
)
_DEFAULT_SEARCH = "recursive_programming" if release.since("2.2.0") else "dynamic_programming"

# fmt: off
_OPTIMIZER = Table(
    "parallel_optimizer_config",
    values,
    Key("gradient_accumulation_shard", object, NO_DEFAULT, flag, slot="grad_accumulation_shard"),
    Key("parallel_optimizer_threshold", object, NO_DEFAULT, count(0), int64),
    Key("optimizer_weight_shard_size", object, NO_DEFAULT, _nested_shard_size, since="2.2.0"),
    Key("optimizer_level", object, NO_DEFAULT, one_of("level1", "level2", "level3"), _optimizer_level,
        slot="grad_accumulation_shard", since="2.6.0"),
)
_PIPELINE = Table(
    "pipeline_config",
    values,
    Key("pipeline_interleave", object, NO_DEFAULT, flag),
    Key("pipeline_scheduler", object, NO_DEFAULT, _schedulers, _scheduler),
)
_CHECKPOINT = Table(
    "strategy_ckpt_config",
    values,
    Key("load_file", object, NO_DEFAULT, text, slot="strategy_ckpt_load_file"),
    # Rule: strategy-config.creates-no-folder
    Key("save_file", object, NO_DEFAULT, text, slot="strategy_ckpt_save_file"),  # creates no folder
    Key("only_trainable_params", object, NO_DEFAULT, flag),
)

# A `flag` refuses None, where a `truth` stores it as False.
AUTO_PARALLEL = Table(
    "The auto-parallel context",
    values,
    # The cluster
    Key("device_num", int, 1, at_least(1), *release.only(at_most(4096), before="2.2.14"), int64, _marked),
    Key("global_rank", int, 0, at_least(0), at_most(4095), int64, _marked),
    Key("parallel_mode", str, "stand_alone", _parallel_mode, text, one_of(*ParallelMode.MODE_LIST),
        read=_read_parallel_mode),
    Key("parameter_broadcast", bool, False, truth, _marked),
    # The strategy search
    Key("search_mode", str, _DEFAULT_SEARCH, text, _search_mode),
    Key("auto_parallel_search_mode", str, NO_DEFAULT, _succeeded_by("search_mode"), text, _search_mode,
        slot="search_mode", read=_read_old_search_mode),
    Key("sharding_propagation", bool, False, _succeeded_by("search_mode='sharding_propagation'"), flag),
    Key("strategy_ckpt_load_file", str, "", text),
    Key("strategy_ckpt_save_file", str, "", file_in_created_folder),
    Key("group_ckpt_save_file", str, NO_DEFAULT, file_in_created_folder),
    Key("strategy_ckpt_config", dict, NO_DEFAULT, _checkpoint_config, read=_read_checkpoint_config,
        since="2.0.0rc1"),
    Key("auto_parallel_new_interface", object, False, truth, since="2.6.0"),
    Key("init_param_in_compile", object, True, truth, since="2.6.0"),
    # Data
    Key("full_batch", bool, False, truth, _marked, read=_read_full_batch),
    Key("full_batch_is_set", object, False, since="2.0.0rc1"),
    Key("dataset_strategy", object, [], _dataset_strategy, read=_read_dataset_strategy),
    # Gradients and the optimizer
    Key("gradients_mean", bool, False, truth),
    Key("gradient_fp32_sync", bool, True, truth),
    Key("loss_repeated_mean", bool, True, flag),
    Key("grad_accumulation_step", int, 1, *release.only(at_most(1), since="2.1.1"), count(1), int64),
    Key("enable_parallel_optimizer", bool, False, flag, _parallel_optimizer),
    Key("parallel_optimizer_config", dict, NO_DEFAULT, _optimizer_config),
    Key("optimizer_weight_shard_size", int, -1, _shard_size),
    Key("optimizer_weight_shard_aggregated_save", bool, False, flag),
    Key("dump_local_norm", object, False, truth, since="2.4.0"),
    Key("dump_local_norm_path", object, "", text, since="2.5.0"),
    Key("dump_device_local_norm", object, False, truth, since="2.4.10"),
    # The pipeline
    Key("pipeline_stages", int, 1, integer, at_least(1), int64),
    Key("pipeline_segments", int, NO_DEFAULT, integer, at_least(1), int64, since="2.2.0"),
    Key("pipeline_config", dict, NO_DEFAULT, _pipeline_config, since="2.2.14"),
    Key("pipeline_interleave", object, False, since="2.2.14"),
    Key("pipeline_scheduler", object, "1f1b", since="2.2.14"),
    Key("pipeline_result_broadcast", bool, False, flag, since="2.3.0"),
    Key("auto_pipeline", object, False, flag, since="2.3.0"),
    # Communication
    Key("communi_parallel_mode", str, "all_group_parallel", text, _communication),
    Key("enable_alltoall", bool, False, flag),
    Key("force_fp32_communication", bool, False, flag, since="2.3.0"),
    Key("comm_fusion", dict, NO_DEFAULT, fusion.set_comm_fusion, read=fusion.get_comm_fusion),
    Key("all_reduce_fusion_config", list, NO_DEFAULT, fusion.set_indices,
        read=lambda key: fusion.get_indices()),
)

#: State that get_auto_parallel_context has no key for.
HIDDEN = Table(
    AUTO_PARALLEL.title,
    values,
    Key("device_num_is_set", object, False),
    Key("global_rank_is_set", object, False),
    Key("parameter_broadcast_is_set", object, False),
    Key("grad_accumulation_shard", object, release.before("2.1.0")),
    Key("parallel_optimizer_threshold", object, -1),
    Key("pipeline_segments", object, 1, since="2.2.0"),
    Key("enable_fold_pipeline", object, False, since="2.2.0"),
    Key("only_trainable_params", object, True),
)
# fmt: on
