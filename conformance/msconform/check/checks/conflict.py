"""Values that are refused together, in one call or across several."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from ...contract.api import SET_CONTEXT, SET_PARALLEL
from .. import advice, precedents, state
from ..blame import Verdict, blame, both
from ..events import Call
from ..findings import ERROR, NOTE, Finding
from ..guards import MAIN
from ..job import Job
from ..judge import Judged
from ..nodes import UNKNOWN, Node
from ..registry import check, script
from ..skipping import PYNATIVE_MODE
from ..state import Setting

_MODES = ("parallel-mode.pynative-refuses-manual-sharding", "parallel-mode.pynative-takes-auto-parallel")
_SHAPES = "dataset.tuple-needs-graph-mode"
_LEVEL = "optimizer.level-follows-the-gradient-flag"
_GROUPS = "launch-group.threads-divide-the-groups"
_USE_GRAPH_MODE = "set mode to 0 (GRAPH_MODE) first"


def _among(node: Node | None, values: list[object]) -> bool | None:
    if node and node.options:
        return any(_among(each, values) is not False for each in node.options) and (
            all(_among(each, values) for each in node.options) or None
        )
    return None if node and node.value is UNKNOWN else bool(node and node.value in values)


def _verdicts(earlier: list[Setting], values: list[object], own: bool | None) -> list[Verdict]:
    """Two unknown values, or an unknown call alone, are too little for a note."""
    found = [(each.event, _among(each.node, values)) for each in earlier]
    shown = any(fails for _, fails in found) or (own and any(each.is_written for each in earlier))
    return [(event, both(fails, own) if own or fails else False) for event, fails in found] if shown else []


@functools.cache
def _graph_only(profile: str, parallel_mode_first: bool) -> list[object]:
    """The parallel modes that do not go with PyNative mode, when they are set in this order."""
    found = []
    for call, before in (each for rule in _MODES for each in precedents.refused(rule, profile)):
        if (call.function == SET_CONTEXT) == parallel_mode_first:
            named = [each.kwargs for each in (*before, call) if "parallel_mode" in each.kwargs]
            found.append(named[-1]["parallel_mode"])
    return found


def _in_pynative_mode(judged: Judged, node: Node, own: bool | None, subject: str) -> Iterator[Finding]:
    call = judged.call
    modes = state.settings(call, SET_CONTEXT, "mode")
    if found := blame(call, _verdicts(modes, [PYNATIVE_MODE], own), "ValueError"):
        cause = f"{subject} is refused in PyNative mode, and the mode is set {found.where}"
        yield found.finding(node.span, cause, _USE_GRAPH_MODE)
    elif own and modes == [Setting()] and judged.default(f"{SET_CONTEXT}.mode") == PYNATIVE_MODE:
        in_main = any(each.test.text == MAIN for each in call.guards.conditions())
        if in_main and not call.guards.excuse("ValueError"):
            cause = (
                f"{subject} is refused in PyNative mode, the default, and this file sets no mode before it"
            )
            yield Finding(node.span, NOTE, cause, _USE_GRAPH_MODE)


def _parallel_settings(judged: Judged) -> Iterator[Finding]:
    mode, shapes = judged.arguments.at("parallel_mode"), judged.arguments.at("dataset_strategy")
    if mode and judged.accepts("parallel_mode") and (refused := _graph_only(judged.profile, False)):
        what = f"parallel_mode {advice.shown(mode.value)}" if mode.is_known() else "a sharded parallel_mode"
        yield from _in_pynative_mode(judged, mode, _among(mode, refused), what)
    if shapes and isinstance(shapes.value, tuple) and judged.accepts("dataset_strategy"):
        refused_here = any(precedents.refused(_SHAPES, judged.profile, "setting"))
        yield from _in_pynative_mode(judged, shapes, refused_here, "a tuple as dataset_strategy")


def _pynative_mode(judged: Judged, mode: Node) -> Iterator[Finding]:
    earlier = state.settings(judged.call, SET_PARALLEL, "parallel_mode")
    if any(each.is_written for each in earlier) and (refused := _graph_only(judged.profile, True)):
        verdicts = _verdicts(earlier, refused, _among(mode, [PYNATIVE_MODE]))
        if found := blame(judged.call, verdicts, "ValueError"):
            cause = f"PyNative mode is refused with the parallel_mode that is set {found.where}"
            yield found.finding(
                mode.span, cause, "keep graph mode, or call reset_auto_parallel_context first"
            )


def _shards_gradients(config: Node | None) -> bool | None:
    if config and not config.is_known():
        return None
    return bool(
        config and (config.get("optimizer_level") == "level2" or config.get("gradient_accumulation_shard"))
    )


def _optimizer_level(judged: Judged, level: Node) -> Iterator[Finding]:
    if level.value in ("level1", "level3") and precedents.holds(_LEVEL, judged.profile):
        earlier = state.settings(judged.call, SET_PARALLEL, "parallel_optimizer_config")
        verdicts = [(each.event, _shards_gradients(each.node)) for each in earlier]
        if any(fails for _, fails in verdicts) and (found := blame(judged.call, verdicts, "ValueError")):
            cause = f"{level.value} is refused while gradient_accumulation_shard is on, as set {found.where}"
            yield found.finding(level.span, cause, "call reset_auto_parallel_context first")


def _launch_groups(judged: Judged) -> Iterator[Finding]:
    given = {"thread_num": 2, "kernel_group_num": 8} if not judged.arguments.open else {}
    given.update(judged.arguments.plain())
    threads, groups = given.get("thread_num"), given.get("kernel_group_num")
    if isinstance(threads, int) and isinstance(groups, int) and threads > 0 and groups % threads:
        node = judged.arguments.at("kernel_group_num") or judged.arguments
        cause = f"kernel_group_num, {groups}, is no multiple of thread_num"
        yield Finding(node.span, ERROR, cause, f"use a multiple of {threads}")


@check(
    "conflict",
    Call,
    rules=[*_MODES, _SHAPES, _LEVEL, _GROUPS, "jit-config.boost-needs-O0"],
    example=script(
        'ms.set_context(mode=1)\nms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")',
        "--profile 2.6",
    ),
)
def conflict(call: Call, job: Job) -> Iterator[Finding]:
    """Two values are refused together, in one call or in two, such as PyNative mode and a sharded model."""
    if not (judged := job.judged(call)):
        return
    yield from (judged.explained(refused) for refused in judged.refused if refused.is_conflict)
    if call.name == SET_CONTEXT and judged.accepts("mode"):
        yield from _pynative_mode(judged, judged.arguments.entries["mode"])
    elif call.name == SET_PARALLEL:
        yield from _parallel_settings(judged)
        level = judged.arguments.at("parallel_optimizer_config", "optimizer_level")
        if level and judged.accepts("parallel_optimizer_config"):
            yield from _optimizer_level(judged, level)
    elif call.name == "runtime.set_kernel_launch_group" and not judged.refused:
        yield from _launch_groups(judged)
