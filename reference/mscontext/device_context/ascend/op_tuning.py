"""The compiling and tuning of operators on Ascend."""

from __future__ import annotations

from ... import _configs as configs
from ... import _release as release
from ..._checks import at_least, one_of, size_t
from ..._once import once
from .._shared import need, set_once_for_ascend, skips_wrong_target


# Rule: device-context.op-compile-refuses-its-own-value
def op_compile(value: bool) -> None:
    """The bool is compared with the stored "1" or "0", so even a repeat of the same value is refused."""
    set_once_for_ascend(
        "op_compile", "jit_compile", value, one_of(True, False, error=TypeError), configs.digit
    )


def aoe_tune_mode(tune_mode: str) -> None:
    set_once_for_ascend("aoe_tune_mode", "aoe_tune_mode", tune_mode, configs.aoe_tune_mode)


def aoe_job_type(config: str) -> None:
    set_once_for_ascend("aoe_job_type", "aoe_job_type", config, configs.aoe_job_type)


if release.since("2.7.0"):

    def aclnn_cache(enable_global_cache: bool = False, cache_queue_length: int = 10000) -> None:
        """The call counts once its switch has passed, even if the length is then refused."""
        if not skips_wrong_target("Ascend", "aclnn_cache"):
            need("Ascend", "aclnn_cache")
            with once("aclnn_cache"):
                configs.switch("enable_global_cache", enable_global_cache)
            size_t("cache_queue_length", at_least(0)("cache_queue_length", cache_queue_length))
