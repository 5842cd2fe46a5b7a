"""The counterpart of mindspore.device_context.ascend, which has each function of its modules too."""

from ... import _release as release
from . import op_debug, op_precision, op_tuning
from .device import device_count, is_available
from .op_debug import debug_option, execute_timeout
from .op_precision import conv_allow_hf32, matmul_allow_hf32, op_precision_mode, precision_mode
from .op_tuning import aoe_job_type, aoe_tune_mode, op_compile

__all__ = [
    "aoe_job_type",
    "aoe_tune_mode",
    "conv_allow_hf32",
    "debug_option",
    "device_count",
    "execute_timeout",
    "is_available",
    "matmul_allow_hf32",
    "op_compile",
    "op_debug",
    "op_precision",
    "op_precision_mode",
    "op_tuning",
    "precision_mode",
]

if release.since("2.6.0"):
    from .op_debug import aclinit_config

    __all__ += ["aclinit_config"]

if release.since("2.7.0"):
    from .op_tuning import aclnn_cache

    __all__ += ["aclnn_cache"]
