"""The job that shows what the flags of kernel fusion do."""

from __future__ import annotations

import os
from typing import Any

from .. import _release as release
from .. import _state as state
from .._paths import load_json
from ._shared import start_in_graph_mode

__all__ = ["fusion"]

#: For each pass, the level at which it starts, and its name in a flag.
_PASSES = {
    "cluster": (1, "cluster.graph_kernel_cluster"),
    "simplify": (2, "highlevelopt1.arithmetic_simplify"),
    "combine": (3, ""),
}


def _flags() -> dict[str, str]:
    """The variable replaces the key, even if it is empty. A file that either names replaces both."""
    text = state.context["graph_kernel_flags"]
    if release.since("2.0.0rc1"):
        text = os.environ.get("MS_DEV_GRAPH_KERNEL_FLAGS", text)
    flags = dict(word.removeprefix("--").partition("=")[::2] for word in text.split())
    return dict(load_json("path", flags["path"])) if "path" in flags and release.since("2.6.0") else flags


def _is_fused(operator: str, way: str, flags: dict[str, str]) -> bool:
    if only := flags.get(f"enable_{way}_ops_only"):
        return operator in only.split(",")
    return operator not in flags.get(f"disable_{way}_ops", "").split(",")


def fusion() -> dict[str, Any]:
    start_in_graph_mode()
    flags = _flags()
    given = flags.get("opt_level", "")
    level = int(given) if given.isdecimal() else 2 * state.context["enable_graph_kernel"]
    enabled, disabled = (flags.get(f"{verb}_pass", "").split(",") for verb in ("enable", "disable"))
    passes = [
        word
        for word, (first, name) in _PASSES.items()
        if level and (bool(name) and name in enabled if level < first else not name or name not in disabled)
    ]
    ways = {"ExpandDims": "expand", "Reshape": "cluster"}
    fused = [operator for operator, way in ways.items() if level and _is_fused(operator, way, flags)]
    return {"passes": passes, "fused": fused, "dumped": bool(level) and "dump_as_text" in flags}
