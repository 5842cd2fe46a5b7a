"""What the parallel context demands of its sizes. It takes any, and fails once a network is compiled."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract.api import WRAPPER
from ..contract.releases import Range
from .set_up import Given, Sizes
from .words import Count, Problem

SHARD_SIZE = "optimizer_weight_shard_size"
#: The paths of the keys of set_auto_parallel_context that matter here.
KEYS = (
    *((key,) for key in ("parallel_mode", "device_num", "global_rank", "pipeline_stages")),
    ("parallel_optimizer_config", SHARD_SIZE),
)
PIPELINE = f"{WRAPPER}.pipeline"  # its stages are pipeline_stages
_SHARDED = ("semi_auto_parallel", "auto_parallel")
_ONLY_WHOLE_SERVERS = Range(before="2.7.0")


def _number(sizes: Sizes, key: str) -> Given | None:
    given = sizes.get(key)
    return given if given and type(given.value) is int and given.value > 0 else None


def _doubt(sizes: Sizes) -> str:
    """Why the sizes may not count. Stages make sense only in a sharded mode, so they speak for one."""
    mode, stages = sizes.get("parallel_mode"), _number(sizes, "pipeline_stages")
    if mode.value in _SHARDED if mode and mode.value else stages and stages.value > 1:
        return ""
    return f"an error in {' and '.join(_SHARDED)} mode"


def _shares(sizes: Sizes, devices: int, what: str, profile: str) -> Iterator[tuple[Given, Problem]]:
    """How the other sizes go with the number of devices."""
    if (stages := _number(sizes, "pipeline_stages")) and devices % stages.value:
        cause = f"pipeline_stages={stages.value} does not divide {what}"
        yield stages, Problem(stages.span, cause, "give each stage as many devices as the others")
    if (rank := _number(sizes, "global_rank")) and rank.value >= devices:
        yield rank, Problem(rank.span, f"global_rank={rank.value} is not below {what}", "count from 0")
    if (shards := _number(sizes, SHARD_SIZE)) and shards.value > devices:
        yield shards, Problem(shards.span, f"{SHARD_SIZE}={shards.value} is above {what}", "lower it")
    mode = sizes.get("parallel_mode")
    is_whole = devices in (1, 2, 4) or devices % 8 == 0 or profile not in _ONLY_WHOLE_SERVERS
    if mode and mode.value in _SHARDED and not is_whole:
        cause = f"{mode.value} mode does not work with {what}"
        yield mode, Problem(mode.span, cause, "use 1, 2, 4 or a multiple of 8")


def on_their_own(sizes: Sizes, profile: str) -> Iterator[Problem]:
    """What is wrong on any number of ranks."""
    if devices := _number(sizes, "device_num"):
        for _, problem in _shares(sizes, devices.value, f"device_num={devices.value}", profile):
            yield problem._replace(related=(devices.span,)).unless(_doubt(sizes))


def on_ranks(sizes: Sizes, ranks: Count, profile: str) -> Iterator[Problem]:
    """What else is wrong on so many."""
    what, found = f"the job's {ranks} ranks", []
    if not (devices := _number(sizes, "device_num")):
        found = list(_shares(sizes, ranks.number, what, profile))
    elif devices.value != ranks.number:
        cause = f"device_num={devices.value} is not {what}"
        found = [(devices, Problem(devices.span, cause, "leave it out, or pass get_group_size()"))]
    for given, problem in found:
        yield problem.unless(_doubt(sizes) or ("" if given.is_certain else "an error if that code runs"))
