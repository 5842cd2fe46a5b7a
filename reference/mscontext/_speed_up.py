"""The JSON file that ascend_config's parallel_speed_up_json_path names."""

from __future__ import annotations

import os
from typing import Any

from . import _release as release
from . import _state as state
from ._checks import flag, instance, int32_slot, one_of, text
from ._paths import existing_path, load_json
from ._startup.log import deprecated
from ._table import NO_DEFAULT, Key, Table

_collective = one_of(
    "AlltoAll",
    "AlltoAllV",
    "AllGather",
    "ReduceScatter",
    "MorphAllGather",
    "MorphReduceScatter",
    *release.only("AllReduce", "", since="2.7.0"),
)


def _collectives(key: str, value: Any) -> Any:
    for name in text(key, value).split(","):
        _collective(key, name)
    return value


def _flag_or_collectives(key: str, value: Any) -> Any:
    if isinstance(value, bool):
        return "AlltoAll,AlltoAllV,AllGather,ReduceScatter,AllReduce" if value else ""
    return _collectives(key, value)


_OVERLAP = ("", _flag_or_collectives) if release.since("2.7.0") else (False, flag)
_ROWS = (
    Key("recompute_comm_overlap", object, *_OVERLAP, since="2.0.0"),
    Key("matmul_grad_comm_overlap", object, *_OVERLAP, since="2.0.0"),
    Key("enable_task_opt", object, False, flag, since="2.0.0"),
    Key("enable_grad_comm_opt", object, False, flag, since="2.1.1"),
    Key("enable_opt_shard_comm_opt", object, False, flag, since="2.2.10"),
    Key("interleaved_matmul_comm", object, False, flag, since="2.0.0"),
    Key("interleaved_layernorm_comm", object, False, flag, since="2.0.0"),
    Key("recompute_allgather_overlap_fagrad", object, False, flag, since="2.3.0"),
    Key("bias_add_comm_swap", object, False, flag, since="2.3.0"),
    Key("enable_begin_end_inline_opt", object, False, flag, since="2.3.0"),
    Key("enable_concat_eliminate_opt", object, False, flag, since="2.3.0"),
    Key("enable_allreduce_slice_to_reducescatter", object, False, flag, since="2.4.0"),
    Key("enable_interleave_split_concat_branch", object, False, flag, since="2.4.0"),
    Key("enable_flash_attention_load_balance", object, False, flag, since="2.3.0"),
    Key("enable_offloading_packed_experts", object, False, flag, since="2.4.0"),  # upstream: uninitialised
    Key("compute_communicate_fusion_level", object, 0, instance(int), int32_slot, since="2.3.0"),
    Key("dataset_broadcast_opt_level", object, 0, instance(int), int32_slot, since="2.4.0"),
    Key("enable_interleave_parallel_branch", object, False, flag, since="2.5.0"),
    Key("pp_1f1b_overlap", object, "", _collectives, since="2.6.0"),
)

#: The new names that 2.6 gave to old keys. Both spellings work, and the old one logs a notice.
_RENAMED = {
    "recompute_comm_overlap": "recomputation_communication_overlap",
    "matmul_grad_comm_overlap": "grad_matmul_communication_overlap",
    "enable_task_opt": "enable_communication_fusion",
    "enable_grad_comm_opt": "grad_computation_allreduce_overlap",
    "enable_opt_shard_comm_opt": "computation_allgather_overlap",
    "recompute_allgather_overlap_fagrad": "grad_fa_allgather_overlap",
    "bias_add_comm_swap": "allreduce_and_biasadd_swap",
    "compute_communicate_fusion_level": "computation_communication_fusion_level",
    "dataset_broadcast_opt_level": "dataset_broadcast_opt_level",  # upstream renames it to itself
}

SPEED_UP = Table("The speed-up file", state.context, *_ROWS)
_NEW_NAMES = Table(
    SPEED_UP.title,
    state.context,
    *(
        Key(_RENAMED[row.name], object, NO_DEFAULT, *row.checks, slot=row.name, since="2.6.0")
        for row in _ROWS
        if row.name in _RENAMED
    ),
)


def apply_file(key: str, path: Any) -> None:
    if not text(key, path):
        return
    # Rule: speed-up.path-follows-links
    found = os.path.realpath(path) if release.since("2.4.0") else os.path.abspath(path)
    entries = load_json(key, existing_path(key, found))
    for name, value in instance(dict, AttributeError)(f"The content of {key}", entries).items():
        if name in _RENAMED and release.since("2.6.0"):
            deprecated(name, _RENAMED[name])
        try:
            (_NEW_NAMES if name in _NEW_NAMES.rows else SPEED_UP).write(name, value)
        except TypeError as error:
            raise ValueError(f"{key}: {error}") from error
