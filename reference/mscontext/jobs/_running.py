"""The jobs that show how operators and data pipelines run: their launch, memory, cores and processes."""

from __future__ import annotations

import os
from typing import Any

from .. import _release as release
from .. import _state as state
from .._environment import whole_number
from ._shared import at_import, cached_variable, only_simulates, option_is_on, option_of, start, variable

__all__ = [
    "at_exit",
    "binds_a_numa_node",
    "bound_cores",
    "error_comes_at",
    "first_shard",
    "fuses_decoding",
    "kernels_run",
    "pipeline_has_its_own_process",
    "pipeline_uses_numa",
    "pipeline_with",
    "plans_memory",
    "pool_gigabytes",
    "wants_a_pipeline",
]


def error_comes_at() -> str:
    """Any one of the switches is enough."""
    start("cell")
    switches = (
        state.context["pynative_synchronize"],
        state.in_graph_mode(),
        state.unreadable.get("blocking"),
        at_import("MS_DEV_LAUNCH_BLOCKING", since="2.7.0") == "1",
        cached_variable("MS_DEV_HOST_BLOCKING_RUN", since="2.7.0") == "1",
    )
    return "call" if any(switches) else "read"


def kernels_run() -> list[str]:
    if not start():
        return ["AssignAdd", "AssignSub"]
    skipped = cached_variable("MS_KERNEL_LAUNCH_SKIP", since="2.0.0rc1")
    # Rule: jobs.simulation-skips-every-kernel
    if only_simulates() and (not skipped or release.since("2.6.0")):
        return []
    # Rule: jobs.skipping-all-is-lost-in-2.6
    if skipped in ("ALL", "all") and not release.within("2.6.0", "2.7.0"):
        return []
    return [kernel for kernel in ("AssignAdd", "AssignSub") if kernel != skipped]


def wants_a_pipeline() -> bool:
    state.context["runtime_num_threads"] = 1
    is_off = option_of("MS_DEV_RUNTIME_CONF", "pipeline") in ("false", "False")
    return start() and release.since("2.7.0") and not is_off


def plans_memory() -> bool:
    """Once set_memory has been called, it outranks the key."""
    start()
    by_key = "O1" if state.context.get("memory_optimize_level") else "O0"
    return bool(state.unreadable.get("optimize_level", by_key) == "O1")


def pool_gigabytes(megabytes: int = 0) -> float:
    start()
    first = float(state.unreadable.get("init_size", 1))
    # Rule: jobs.pool-comes-in-gigabytes-on-the-cpu
    return first if megabytes <= first * 1024 else max(first, 1.0)


def at_exit() -> dict[str, Any]:
    start()
    folder = option_of("MS_ALLOC_CONF", "memory_tracker_path") if release.since("2.7.0") else ""
    is_simple = release.since("2.7.0") and option_is_on("MS_ALLOC_CONF", "simple_tracker")
    names = [
        "memory_block.csv",
        "task.csv",
        *(() if is_simple else release.only("tracker_graph.ir", since="2.5.0")),
    ]
    tracks = folder or option_is_on("MS_ALLOC_CONF", "memory_tracker")
    return {
        "files": [os.path.join(folder, name) for name in names] if tracks else [],
        "statistics": option_is_on("MS_DEV_RUNTIME_CONF", "memory_statistics"),
    }


def bound_cores(module: str) -> list[int] | None:
    """A pipeline's threads start with the main thread's cores."""
    start()
    by_module: dict[str, list[int]] = state.unreadable.get("cores", {})
    cores = sorted(set(by_module.get(module) or by_module.get("main", [])))
    return cores if 0 < len(cores) < state.hardware["cores"] else None


def pipeline_has_its_own_process() -> bool:
    return variable("MS_INDEPENDENT_DATASET", since="2.3.0").lower() == "true"


def pipeline_with(feature: str) -> None:
    if variable("MS_INDEPENDENT_DATASET", since="2.4.0").strip() in ("True", "true"):
        raise RuntimeError(f"A pipeline in a process of its own cannot have this: {feature}.")


def binds_a_numa_node() -> bool:
    return start() and "1" in (cached_variable("MS_ENABLE_NUMA"), cached_variable("DATASET_ENABLE_NUMA"))


def pipeline_uses_numa() -> bool:
    """On Ascend it does so only as one of several ranks."""
    size = variable("RANK_SIZE") if state.runs_on("Ascend") and variable("RANK_ID") else ""
    applies = state.runs_on("GPU") or whole_number("RANK_SIZE", size or "0") > 1
    names = ("DATASET_ENABLE_NUMA", "MS_ENABLE_NUMA")
    return applies and any(variable(name).strip() == "True" for name in names)


def first_shard(by_indices: bool = False) -> list[int]:
    by_block = release.before("2.6.0") or variable("MS_DEV_MINDRECORD_SHARD_BY_BLOCK").lower() == "true"
    return [0, 1] if by_block and not by_indices else [0, 2]


def fuses_decoding() -> bool:
    return variable("OPTIMIZE") == "true"
