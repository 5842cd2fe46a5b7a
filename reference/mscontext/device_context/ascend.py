"""The counterpart of mindspore.device_context.ascend. No setter here shows in get_context."""

from __future__ import annotations

from typing import Any

from .. import _configs as configs
from .. import _release as release
from .. import _state as state
from .._checks import Step, at_least, declared, instance, one_of, size_t, text, uint32
from .._once import once
from .._paths import existing_path
from .._table import NO_DEFAULT, Key, Table
from ._shared import need, submodule, turned_away

_chosen: dict[str, Any] = {}


def _set_once(function: str, key: str, value: Any, *steps: Step) -> None:
    """Giving the value in force, even one from set_context's `key`, does nothing and uses up nothing."""
    if turned_away("Ascend", function):
        return
    need("Ascend", function)
    if value == _chosen.get(key, state.context[key]):
        return
    if key in _chosen:
        raise RuntimeError(f"{function} is already set to {_chosen[key]!r}, and cannot be set again.")
    for step in steps:
        value = step(function, value)
    _chosen[key] = value


def _allow_hf32(function: str, value: Any) -> None:
    """Unlike the others, these two check the value before they compare it."""
    if not turned_away("Ascend", function):
        _set_once(function, function, configs.digit(function, configs.switch(function, value)))


def precision_mode(mode: str) -> None:
    _set_once("precision_mode", "precision_mode", mode, configs.precision_mode)


def op_precision_mode(path: str) -> None:
    declared("path", path, str)
    _set_once("op_precision_mode", "op_precision_mode", path, existing_path)


def matmul_allow_hf32(value: bool) -> None:
    _allow_hf32("matmul_allow_hf32", value)


def conv_allow_hf32(value: bool) -> None:
    _allow_hf32("conv_allow_hf32", value)


def op_compile(value: bool) -> None:
    """The bool is compared with the stored "1" or "0", so even a repeat of the same value is refused."""
    _set_once("op_compile", "jit_compile", value, one_of(True, False, error=TypeError), configs.digit)


def aoe_tune_mode(tune_mode: str) -> None:
    _set_once("aoe_tune_mode", "aoe_tune_mode", tune_mode, configs.aoe_tune_mode)


def aoe_job_type(config: str) -> None:
    _set_once("aoe_job_type", "aoe_job_type", config, configs.aoe_job_type)


def execute_timeout(op_timeout: int) -> None:
    declared("op_timeout", op_timeout, int)
    _set_once("execute_timeout", "op_timeout", op_timeout, at_least(0), uint32)


def debug_option(option_value: str) -> None:
    _set_once("debug_option", "op_debug_option", option_value, text, configs.debug_option)


op_precision = submodule(
    __name__, "op_precision", precision_mode, op_precision_mode, matmul_allow_hf32, conv_allow_hf32
)
op_tuning = submodule(__name__, "op_tuning", op_compile, aoe_tune_mode, aoe_job_type)
op_debug = submodule(__name__, "op_debug", execute_timeout, debug_option)

if release.since("2.6"):
    _dump = one_of({"dump_scene": "lite_exception"}, {"dump_scene": "lite_exception:disable"})
    _ACLINIT = Table(
        "aclinit_config",
        {},
        Key("max_opqueue_num", object, NO_DEFAULT, text),
        Key("err_msg_mode", object, NO_DEFAULT, one_of("0", "1")),
        Key("dump", object, NO_DEFAULT, _dump),
    )

    def aclinit_config(config: dict[str, Any]) -> None:
        """This one never looks at the target, and may be repeated."""
        need("Ascend", "aclinit_config")
        _ACLINIT.update(instance(dict, AttributeError)("config", config))

    vars(op_debug)["aclinit_config"] = aclinit_config

if release.since("2.7"):

    def aclnn_cache(enable_global_cache: bool = False, cache_queue_length: int = 10000) -> None:
        """The call counts once its switch has passed, even if the length is then refused."""
        if not turned_away("Ascend", "aclnn_cache"):
            need("Ascend", "aclnn_cache")
            with once("aclnn_cache"):
                configs.switch("enable_global_cache", enable_global_cache)
            size_t("cache_queue_length", at_least(0)("cache_queue_length", cache_queue_length))

    vars(op_tuning)["aclnn_cache"] = aclnn_cache
