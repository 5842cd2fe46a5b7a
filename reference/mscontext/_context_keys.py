"""The keys of set_context and get_context, and the behaviour of each."""

from __future__ import annotations

import threading
from typing import Any

from . import _configs as configs
from . import _paths as paths
from . import _release as release
from . import _state as state
from . import _target
from ._checks import (
    Check,
    above,
    anything,
    at_least,
    at_most,
    bool_slot,
    flag,
    float32,
    gigabytes,
    instance,
    int32_slot,
    one_of,
    refusal,
    text,
    text_slot,
    uint32_slot,
)
from ._environment import CORES, leading_int, set_determinism
from ._startup.log import deprecated, logger
from ._state import GRAPH_MODE, PYNATIVE_MODE
from ._table import NO_DEFAULT, Key, Table
from .parallel._auto_parallel_keys import AUTO_PARALLEL

ASCEND = ("Ascend",)
GPU = ("GPU",)


# Rule: threads.two-keys-are-per-thread
class _PerThread(threading.local):
    reserve_class_name_in_scope = True
    enable_debug_runtime = False


_per_thread = _PerThread()
state.tracked(vars(_per_thread))  # those of the importing thread
_locked: set[str] = state.tracked(set())


def _set_here(key: str, value: Any) -> None:
    setattr(_per_thread, key, value)


def _read_here(key: str) -> Any:
    return getattr(_per_thread, key)


# Rule: locks.reading-freezes-a-key
def _lock(key: str) -> Any:
    """Reading one of four keys freezes it, even at its default."""
    if release.since("1.10.1"):
        _locked.add(key)
    return state.context[key]


def _unlocked(key: str, value: Any) -> Any:
    if key in _locked and value != state.context[key]:
        raise TypeError(f"{key} has been read as {state.context[key]!r}, and can no longer change.")
    return value


# Rules: device.outranks-the-id-key, determinism.outranks-the-key
def _unpinned(key: str, value: Any) -> Any:
    """set_device and set_deterministic outrank set_context, silently."""
    return state.context[key] if key in state.pinned else value


def _chosen(key: str, value: Any) -> Any:
    state.chosen.add(key)
    return value


def _retired(key: str, value: Any) -> Any:
    deprecated(key)
    return state.context.get(key)


# Rule: values.auto-tune-mode-always-fails
def _broken(key: str, value: Any) -> None:
    raise TypeError(f"MindSpore {release.VERSION} cannot set {key} to any value.")


def _read_only(key: str, value: Any) -> None:
    raise AttributeError(f"{key} follows the device target, and cannot be set.")


_EAGER_PARALLEL_MODES = ("stand_alone", "data_parallel", *release.only("auto_parallel", since="2.0.0rc1"))


# Rule: parallel-mode.pynative-refuses-manual-sharding
def _mode(key: str, mode: int) -> int:
    if _per_thread.enable_debug_runtime:
        state.context["enable_ge"] = mode == GRAPH_MODE
    if mode == PYNATIVE_MODE and release.before("2.7.0"):
        parallel_mode = AUTO_PARALLEL.read("parallel_mode")
        if parallel_mode not in _EAGER_PARALLEL_MODES:
            raise ValueError(f"{key} cannot be PYNATIVE_MODE while parallel_mode is {parallel_mode!r}.")
    return int(mode)


def _device_target(key: str, target: str) -> Any:
    if target == "Davinci":
        deprecated(f"Davinci as {key}", "Ascend")
        target = "Ascend"
    _target.select(_target.for_role(target))
    return state.context[key]


def _deterministic(key: str, value: str) -> str:
    if release.since("2.4.0"):
        set_determinism(value == "ON")
    return value


def _dump_level(key: str, value: Any) -> Any:
    return 2 if value is True else value


# Rule: calls.none-is-stored-before-it-is-refused
def _compile_cache(key: str, value: Any) -> Any:
    """None is stored before it is refused."""
    state.context[key] = value
    return flag(key, value)


def _variable_memory(key: str, size: Any) -> str:
    deprecated(key, "max_device_memory")
    at_most(31)(key, gigabytes(key, size))
    # Rule: memory.variable-size-refuses-decimals
    if "." in size:
        raise refusal(ValueError, key, "a whole number of GB", size)
    return f"{size[:-2]} * 1024 * 1024 * 1024"


# Rules: mempool.skipped-in-graph-mode, mempool.skipped-at-O2
def _mempool_block(key: str, size: Any) -> Any:
    """Where the graph engine manages memory, the value is dropped unchecked."""
    level = state.context.get("jit_config", {}).get("jit_level")
    dropped = level == "O2" if release.since("2.7.0") else state.in_graph_mode() and level not in ("O0", "O1")
    if dropped:
        logger().warning("%s is ignored with this mode and jit_level.", key)
        return state.context[key]
    return float32(key, at_least(1)(key, gigabytes(key, size)))


def _coded(codes: dict[str, int]) -> Check:
    """One of a few names, which reads back as its code."""
    known = one_of(*codes)
    return lambda key, value: codes[known(key, value)]


_target_name = one_of("CPU", "GPU", "Ascend", "Davinci")
_tune_mode = one_of("NO_TUNE", "RL", "GA", "RL,GA", "GA,RL")
_exec_order = one_of("bfs", "dfs", *release.only("gpto", before="2.5.0"))

_DEFAULT_MODE = PYNATIVE_MODE if release.since("2.0.0rc1") else GRAPH_MODE
_DEFAULT_ID = uint32_slot("DEVICE_ID", leading_int("DEVICE_ID"))
_DEFAULT_TIMEOUT = 900 if release.since("2.2.0") else 1900 if release.since("2.0.0rc1") else 600
_DEFAULT_CONFIG = {} if release.since("2.3.1") else NO_DEFAULT

# Rule: configs.ascend-keys-are-refused-at-top-level
#: The nested keys that are refused at the top level. Any other can be set there, with no check of its value.
_NESTED_ONLY = (
    "precision_mode",
    "jit_compile",
    "atomic_clean_policy",
    "matmul_allow_hf32",
    "conv_allow_hf32",
    "op_precision_mode",
    "host_scheduling_max_threshold",
    "ge_options",
    "op_debug_option",
)
_SLOT_OF_TYPE = {bool: bool_slot, int: int32_slot, str: text_slot}


def _flat(row: Key) -> Key:
    checks = () if row.slot in _NESTED_ONLY else (_SLOT_OF_TYPE[type(row.default)],)
    return Key(row.slot, object, row.default, *checks)


# fmt: off
CONTEXT = Table(
    "The context",
    state.context,
    # Execution
    Key("mode", int, _DEFAULT_MODE, one_of(GRAPH_MODE, PYNATIVE_MODE), _mode),
    Key("deterministic", str, "OFF", one_of("ON", "OFF"), _deterministic, _unpinned, since="2.0.0rc1"),
    Key("max_call_depth", int, 1000, at_least(1), uint32_slot),
    Key("op_timeout", int, _DEFAULT_TIMEOUT, at_least(0), uint32_slot),
    Key("runtime_num_threads", int, min(CORES - 1, 30), at_least(1), uint32_slot, before="2.0.0rc1"),
    Key("runtime_num_threads", int, min(CORES, 30), at_least(0), uint32_slot, since="2.0.0rc1"),
    Key("inter_op_parallel_num", int, 0, at_least(0), uint32_slot, since="2.0.0rc1"),
    Key("pynative_synchronize", bool, False, bool_slot),
    Key("exec_order", object, "bfs", _exec_order, since="2.4.0"),
    # Devices
    Key("device_target", str, NO_DEFAULT, _target_name, _device_target, read=state.context.get),
    Key("device_id", int, _DEFAULT_ID, at_least(0), at_most(4095), uint32_slot, _unlocked, _unpinned,
        read=_lock),
    Key("enable_ge", object, NO_DEFAULT, _read_only, read=state.context.get),
    Key("enable_reduce_precision", bool, True, bool_slot, devices=ASCEND),
    Key("disable_format_transform", bool, False, bool_slot, devices=GPU),
    # Rule: values.auto-tune-mode-cannot-be-read
    Key("auto_tune_mode", str, NO_DEFAULT, _tune_mode, slot="tune_mode", devices=ASCEND,
        before="2.0.0rc1"),
    Key("auto_tune_mode", str, "NO_TUNE", _tune_mode, devices=ASCEND, since="2.0.0rc1", before="2.0.0"),
    Key("auto_tune_mode", str, "NO_TUNE", _broken, devices=ASCEND, since="2.0.0", before="2.1.0"),
    Key("aoe_tune_mode", str, "", configs.aoe_tune_mode, since="2.1.0"),
    # Memory
    Key("max_device_memory", str, 1024.0, gigabytes, above(0), float32, _unlocked, read=_lock,
        devices=ASCEND + GPU),
    Key("mempool_block_size", str, 1.0, _mempool_block, _unlocked, read=_lock, devices=ASCEND + GPU),
    Key("variable_memory_max_size", str, "0", _variable_memory, _unlocked, read=_lock, devices=ASCEND),
    Key("memory_optimize_level", object, 0, _coded({"O0": 0, "O1": 1}), _chosen, since="2.0.0rc1"),
    Key("memory_offload", object, False, _coded({"OFF": False, "ON": True}), since="2.0.0rc1",
        before="2.7.1"),
    # Compilation
    Key("precompile_only", bool, False, bool_slot, before="2.10.0"),
    Key("grad_for_scalar", bool, False, bool_slot, before="2.10.0"),
    Key("check_bprop", bool, False, bool_slot),
    Key("enable_graph_kernel", bool, False, bool_slot),
    Key("graph_kernel_flags", str, "", text_slot),
    Key("jit_syntax_level", int, 2, one_of(0, 1, 2), int32_slot, since="2.1.0"),
    Key("enable_compile_cache", object, None, anything, before="2.1.0"),
    Key("enable_compile_cache", object, False, bool_slot, since="2.1.0", before="2.3.0"),
    Key("enable_compile_cache", bool, None, _compile_cache, since="2.3.0"),
    Key("compile_cache_path", object, "", text_slot),
    Key("support_binary", object, False, flag),
    Key("reserve_class_name_in_scope", bool, NO_DEFAULT, instance(bool, ValueError), _set_here,
        read=_read_here),
    # Debugging
    Key("save_graphs", bool, False, bool_slot, before="2.0.0rc1"),
    Key("save_graphs", int, 0, _dump_level, at_most(3), int32_slot, since="2.0.0rc1"),
    Key("save_graphs_path", str, ".", paths.created_folder),
    Key("print_file_path", str, "", paths.unused_file, devices=ASCEND),
    Key("env_config_path", str, "", paths.json_file),
    Key("debug_level", int, 0, one_of(0, 1), int32_slot, since="2.3.0"),
    Key("profiling_options", object, "training_trace", text),
    Key("enable_debug_runtime", object, NO_DEFAULT, _set_here, read=_read_here),
    # Nested dicts, and their entries by their flat names
    Key("ascend_config", dict, _DEFAULT_CONFIG, configs.ascend_config, devices=ASCEND, since="2.0.0rc1"),
    Key("gpu_config", dict, _DEFAULT_CONFIG, configs.gpu_config, devices=GPU, since="2.1.0"),
    Key("aoe_config", dict, _DEFAULT_CONFIG, configs.aoe_config, since="2.2.0"),
    Key("jit_config", dict, _DEFAULT_CONFIG, configs.jit_config, since="2.3.0"),
    *map(_flat, configs.SLOTS),
    # Undocumented native slots
    Key("enable_profiling", object, False, bool_slot),
    Key("enable_parallel_split", object, False, bool_slot),
    Key("enable_fused_cast_add_opt", object, False, bool_slot, since="2.3.0"),
    Key("tune_mode", object, "NO_TUNE", text_slot, before="2.0.0rc1"),
    # Accepted with a notice, and dropped
    Key("enable_sparse", object, NO_DEFAULT, _retired),
    Key("enable_auto_mixed_precision", bool, NO_DEFAULT, _retired),
    Key("enable_dump", bool, False, _retired, before="2.5.0"),
    Key("save_dump_path", str, ".", _retired, before="2.5.0"),
    Key("auto_tune_mode", object, "NO_TUNE", _retired, since="2.1.0", before="2.4.0"),
    Key("auto_tune_mode", object, NO_DEFAULT, _retired, since="2.4.0"),
    # A declared type and nothing behind it: the wrong type is TypeError, the right one ValueError
    # Rule: calls.typed-keys-without-a-slot
    Key("save_compile_cache", bool),
    Key("load_compile_cache", bool),
    Key("jit_enable_inplace_ops", bool, since="2.1.0"),
)
# fmt: on
