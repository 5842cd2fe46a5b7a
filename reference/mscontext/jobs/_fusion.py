"""The jobs that show what the flags of kernel fusion do."""

from __future__ import annotations

import os
from typing import Any

from .. import _release as release
from .. import _state as state
from .._paths import load_json
from ._shared import start_in_graph_mode

__all__ = ["fused_kernels", "fusion"]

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


def _level(flags: dict[str, str]) -> int:
    given = flags.get("opt_level", "")
    return int(given if given.isdecimal() else 2 * state.context["enable_graph_kernel"])


def _is_fused(operator: str, way: str, flags: dict[str, str], by_default: bool = True) -> bool:
    if only := flags.get(f"enable_{way}_ops_only"):
        return operator in only.split(",")
    enabled, disabled = (flags.get(f"{verb}_{way}_ops", "").split(",") for verb in ("enable", "disable"))
    return (by_default or operator in enabled) and operator not in disabled


def _joins_elementwise_operators(flags: dict[str, str]) -> bool:
    """Any of these patterns does. A flag names a pattern by a part of its name."""
    patterns = [f"elemwise_broadcast_{way}_{reach}" for way in ("fwd", "bwd") for reach in ("depth", "width")]
    only, disabled = flags.get("enable_fusion_pattern_only"), flags.get("disable_fusion_pattern")
    if not (given := only or disabled) or release.before("2.6.0"):
        return True
    named = [any(part in pattern for part in given.split(",")) for pattern in patterns]
    return any(named) if only else not all(named)


def fused_kernels() -> list[str]:
    start_in_graph_mode()
    flags = _flags()
    kernels = {
        "Neg_Mul": _joins_elementwise_operators(flags)
        and all(_is_fused(operator, "cluster", flags) for operator in ("Neg", "Mul")),
        "Sigmoid": _is_fused("Sigmoid", "expand", flags, by_default=False),
        "Sin": _is_fused("Sin", "cluster", flags, by_default=False),
    }
    return [kernel for kernel, is_fused in kernels.items() if is_fused and _level(flags)]


def fusion() -> dict[str, Any]:
    start_in_graph_mode()
    flags = _flags()
    level = _level(flags)
    enabled, disabled = (flags.get(f"{verb}_pass", "").split(",") for verb in ("enable", "disable"))
    passes = [
        word
        for word, (first, name) in _PASSES.items()
        if level and (bool(name) and name in enabled if level < first else not name or name not in disabled)
    ]
    ways = {"ExpandDims": "expand", "Reshape": "cluster"}
    fused = [operator for operator, way in ways.items() if level and _is_fused(operator, way, flags)]
    return {"passes": passes, "fused": fused, "dumped": bool(level) and "dump_as_text" in flags}
