"""The counterpart of mindspore.context: its public names, as far as this release has them."""

from __future__ import annotations

from typing import Any

from . import _release as release
from . import _state
from ._settings import get_context, set_context
from ._state import GRAPH_MODE, PYNATIVE_MODE
from .parallel._auto_parallel_context import (
    get_auto_parallel_context,
    reset_auto_parallel_context,
    set_auto_parallel_context,
)
from .parallel._auto_parallel_keys import ParallelMode
from .parallel._ps_context import get_ps_context, reset_ps_context, set_ps_context  # noqa: F401

# Rule: exports.star-import-of-context
__all__ = [
    "GRAPH_MODE",
    "PYNATIVE_MODE",
    *release.only("STRICT", "COMPATIBLE", "LAX", since="2.1.0"),
    "set_context",
    "get_context",
    "set_auto_parallel_context",
    "get_auto_parallel_context",
    "reset_auto_parallel_context",
    "ParallelMode",
    "set_ps_context",
    "get_ps_context",
    *release.only("reset_ps_context", before="2.7.1"),
    *release.only("set_offload_context", "get_offload_context", since="2.0.0rc1", before="2.7.1"),
]

if release.since("2.0.0rc1") and release.before("2.7.1"):
    from .parallel._offload_context import get_offload_context, set_offload_context  # noqa: F401

if release.since("2.1.0"):
    STRICT, COMPATIBLE, LAX = 0, 1, 2

if release.since("2.3.0"):
    RELEASE, DEBUG = 0, 1

    def get_jit_config() -> Any:
        """Return the very dict that was last given as jit_config."""
        return _state.context.setdefault("jit_config", {})
