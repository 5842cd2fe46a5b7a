"""The counterpart of mindspore.device_context.gpu. Each setter may be repeated; none shows in get_context."""

from .. import _configs as configs
from .._checks import Step, anything, declared
from ._shared import need, submodule, turned_away


def _set(function: str, value: object, check: Step = anything) -> None:
    if not turned_away("GPU", function):
        check(function, value)
        need("GPU", function)


def conv_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    _set("conv_allow_tf32", value)


def matmul_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    _set("matmul_allow_tf32", value)


def conv_fprop_algo(mode: str) -> None:
    _set("conv_fprop_algo", mode, configs.fprop_algo)


def conv_dgrad_algo(mode: str) -> None:
    _set("conv_dgrad_algo", mode, configs.dgrad_algo)


def conv_wgrad_algo(mode: str) -> None:
    _set("conv_wgrad_algo", mode, configs.wgrad_algo)


op_precision = submodule(__name__, "op_precision", conv_allow_tf32, matmul_allow_tf32)
op_tuning = submodule(__name__, "op_tuning", conv_fprop_algo, conv_dgrad_algo, conv_wgrad_algo)
