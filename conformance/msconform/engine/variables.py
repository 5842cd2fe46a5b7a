"""Environment variables that a run treats specially."""

from __future__ import annotations

import os
from collections.abc import Iterable

# Written by a real device as it starts. No case judges them, and the report names those that changed.
DEVICE_SETUP = frozenset(
    {
        "ASCEND_AICPU_PATH",
        "ASCEND_CUSTOM_OPP_PATH",
        "ASCEND_OPP_PATH",
        "CUDA_CACHE_MAXSIZE",
        "FAST_IGNORE_INFER_ERROR",
        "IGNORE_INFER_ERROR",
        "LD_LIBRARY_PATH",
        "MS_DEV_CLOSE_VERSION_CHECK",
        "MS_FORMAT_MODE",
        "PATH",
        "PYTHONPATH",
        "TBE_IMPL_PATH",
    }
)

# They would hide warnings, send them to files, or turn them into errors.
_LOGGING = frozenset({"GLOG_v", "GLOG_logtostderr", "GLOG_log_dir", "GLOG_stderrthreshold", "PYTHONWARNINGS"})


def inherited(named: Iterable[str]) -> dict[str, str]:
    """The user's environment, which real devices need, less the variables that the contract names."""
    hidden = (_LOGGING | set(named)) - DEVICE_SETUP
    return {name: value for name, value in os.environ.items() if name not in hidden}
