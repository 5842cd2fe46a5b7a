"""Environment variables that the import and the determinism switches read and write."""

from __future__ import annotations

import os
import re

from . import _release as release
from . import _state as state
from ._log import logger

CORES = os.cpu_count() or 1


def leading_int(variable: str) -> int:
    """Read a variable as C's strtol does: its leading number, held within 64 bits, or else 0."""
    match = re.match(r"\s*[-+]?\d+", os.environ.get(variable, ""), re.ASCII)
    return max(-(2**63), min(int(match[0]), 2**63 - 1)) if match else 0


def set_import_defaults() -> None:
    if release.since("2.0.0rc1") or "Ascend" in state.devices:
        os.environ.setdefault("HCCL_CONNECT_TIMEOUT", "600")
    os.environ.setdefault("PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION", "python")
    if "OMP_NUM_THREADS" not in os.environ:
        # Upstream sets this from native code, so child processes see it and os.environ does not.
        os.putenv("OMP_NUM_THREADS", str(max(1, min(CORES // 8, 16))))


# Rules: deterministic.on-sets-environment, deterministic.off-clears-environment
def set_determinism(on: bool) -> None:
    for variable, on_value, off_value in (
        ("HCCL_DETERMINISTIC", "true", "false"),
        ("TE_PARALLEL_COMPILER", "1", "0"),
    ):
        current = os.environ.get(variable)
        if on and (variable, current) == ("HCCL_DETERMINISTIC", "strict") and release.since("2.10.0"):
            continue
        if on:
            if current and current != on_value:
                logger().warning("Determinism is on, so %s is overwritten with %s.", variable, on_value)
            os.environ[variable] = on_value
        elif current and current != off_value:
            # This includes the values that turning determinism on wrote. Earlier ones are not restored.
            logger().warning("Determinism is off, so %s is removed.", variable)
            del os.environ[variable]
