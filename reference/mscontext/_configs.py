"""The dicts nested in set_context: ascend_config, gpu_config, aoe_config and jit_config.

Each entry goes to a slot that get_context reads by a flat name, so entries accumulate over calls. From 2.3.1
the caller's own dict is kept too, and replaces the earlier one.
"""

from __future__ import annotations

import json
from typing import Any

from . import _release as release
from . import _speed_up
from . import _state as state
from ._checks import bool_slot, flag, instance, int32_slot, mapping, one_of, text
from ._paths import existing_path
from ._startup.log import deprecated
from ._table import NO_DEFAULT, Key, Table

switch = one_of(True, False)
precision_mode = one_of(
    "force_fp16",
    "force_fp32",
    "must_keep_origin_dtype",
    "allow_fp32_to_fp16",
    "allow_fp32_to_bf16",
    "allow_mix_precision",
    "allow_mix_precision_fp16",
    "allow_mix_precision_bf16",
    *release.only("force_lowerprecision", "allow_fp32_to_lowprecision", before="2.1.0"),
)
debug_option = one_of("oom")
_path_text = instance(str, TypeError if release.since("2.2.0") else ValueError)
aoe_tune_mode = one_of("online", "offline")
aoe_job_type = one_of("1", "2")

_ANY_CONV = ("normal", "performance", "fft", "fft_tiling", "winograd_nonfused")
fprop_algo = one_of(*_ANY_CONV, "implicit_gemm", "precomp_gemm", "gemm", "direct", "winograd")
dgrad_algo = one_of(*_ANY_CONV, "algo_0", "algo_1", "winograd")
wgrad_algo = one_of(*_ANY_CONV, "algo_0", "algo_1", "algo_3")


def digit(key: str, value: Any) -> str:
    """2.0.x asks whether the value is True itself, so there 1 passes the check and is stored as off."""
    return "1" if (value if release.since("2.1.0") else value is True) else "0"


def _as_text(key: str, value: Any) -> str:
    return str(value)


def _as_json(value: Any) -> str:
    return json.dumps(value)


def _ge_options(key: str, value: Any) -> str:
    for level, options in mapping(key, value).items():
        one_of("global", "session")(f"A key of {key}", level)
        for name, setting in mapping(f"{key}[{level!r}]", options).items():
            text(f"An option's name in {key}", name)
            text(f"{key}[{level!r}][{name!r}]", setting)
    return _as_json(value)


def _topo_order(key: str, value: Any) -> str:
    for graph, order in mapping(key, value).items():
        text(f"A key of {key}", graph)
        hash(order)  # upstream looks it up in a set, so a list or a dict is TypeError
        one_of("dfs", "bfs", "rdfs")(f"{key}[{graph!r}]", order)
    return _as_json(value)


def _infer_boost_notice(key: str, value: Any) -> Any:
    if release.since("2.10.0"):
        deprecated(key)
    return value


ASCEND = Table(
    "ascend_config",
    state.context,
    Key("precision_mode", object, "", precision_mode, since="2.0.0rc1"),
    Key("jit_compile", object, "", switch, digit, since="2.0.0rc1"),
    Key("matmul_allow_hf32", object, "", switch, digit, since="2.1.0"),
    Key("conv_allow_hf32", object, "", switch, digit, since="2.1.0"),
    Key("atomic_clean_policy", object, "", one_of(0, 1), _as_text, since="2.1.0"),
    Key("exception_dump", object, "2", one_of("0", "1", "2"), since="2.2.10", before="2.6.0"),
    Key("op_precision_mode", object, "", _path_text, existing_path, since="2.1.0"),
    Key("parallel_speed_up_json_path", object, NO_DEFAULT, _speed_up.apply_file, since="2.0.0"),
    Key("topo_order", object, "", _topo_order, since="2.2.14"),
    Key("ge_options", object, "", _ge_options, since="2.3.0"),
    Key("op_debug_option", object, "", text, debug_option, since="2.3.0"),
    Key("host_scheduling_max_threshold", object, "", instance(int), _as_text, since="2.3.0"),
    Key("cur_step_num", object, 0, instance(int), int32_slot, since="2.3.0"),
    Key("save_checkpoint_steps", object, 0, instance(int), int32_slot, since="2.3.0"),
    Key("last_triggered_step", object, 0, instance(int), int32_slot, since="2.3.0"),
    Key("need_ckpt", object, False, flag, since="2.3.0"),
    Key("hccl_watchdog", object, True, flag, since="2.4.0"),
)
GPU = Table(
    "gpu_config",
    state.context,
    Key("conv_fprop_algo", object, "normal", fprop_algo, since="2.1.0"),
    Key("conv_dgrad_algo", object, "normal", dgrad_algo, since="2.1.0"),
    Key("conv_wgrad_algo", object, "normal", wgrad_algo, since="2.1.0"),
    Key("conv_allow_tf32", object, True, switch, bool_slot, since="2.2.0"),
    Key("matmul_allow_tf32", object, False, switch, bool_slot, since="2.2.0"),
)
AOE = Table(
    "aoe_config",
    state.context,
    Key("job_type", object, "2", aoe_job_type, slot="aoe_job_type", since="2.2.0"),
)
JIT = Table(
    "jit_config",
    state.context,
    Key("jit_level", object, "", one_of("O0", "O1", "O2"), since="2.3.0"),
    Key("infer_boost", object, "off", one_of("on", "off"), _infer_boost_notice, since="2.3.0"),
)

#: Every row above that has a slot of its own.
SLOTS = [row for table in (ASCEND, GPU, AOE, JIT, _speed_up.SPEED_UP) for row in table.readable.values()]


# Rules: configs.dict-is-live, configs.dict-is-replaced-and-slots-accumulate
def ascend_config(key: str, config: Any) -> Any:
    error = AttributeError if release.since("2.1.0") else TypeError
    for name, value in instance(dict, error)(key, config).items():
        ASCEND.write(name, value)
        # Rule: speed-up.empty-path-ends-the-dict
        if (name, value) == ("parallel_speed_up_json_path", "") and release.before("2.1.0"):
            break
    return config


# Rule: configs.bad-entry-keeps-earlier-ones
def _keep_after_each_entry(table: Table, key: str, config: Any) -> Any:
    """An empty dict is not kept, and a half bad one is."""
    for name, value in mapping(key, config).items():
        table.write(name, value)
        state.context[key] = config
    return state.context.get(key, {})


def gpu_config(key: str, config: Any) -> Any:
    return _keep_after_each_entry(GPU, key, config)


def aoe_config(key: str, config: Any) -> Any:
    AOE.update(mapping(key, config))
    return config


# Rules: jit-config.boost-check-is-porous, jit-config.boost-needs-a-level
def jit_config(key: str, config: Any) -> Any:
    """The conflict is noticed only within one dict, and only after everything has been stored."""
    if release.since("2.3.1"):
        JIT.update(mapping(key, config))
        state.context[key] = config
    else:
        _keep_after_each_entry(JIT, key, config)
    if config.get("infer_boost") == "on":
        if "jit_level" not in config and release.before("2.4.0"):
            raise KeyError(f"{key}: infer_boost 'on' needs a jit_level beside it.")
        if config.get("jit_level") in ("O1", "O2"):
            raise ValueError(f"{key}: infer_boost 'on' needs jit_level 'O0'.")
    return state.context.get(key, {})
