"""Values that are refused together, in one call or across several."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from ...contract.api import SET_CONTEXT, SET_PARALLEL
from .. import precedents, pynative, state
from ..blame import Verdict, blame
from ..events import Call, Event
from ..findings import ERROR, Finding
from ..job import Job
from ..judge import Judged
from ..nodes import Node
from ..registry import check, script

_LEVEL = "optimizer.level-follows-the-gradient-flag"
_GROUPS = "launch-group.threads-divide-the-groups"
_CAPTURE_RULES = ("launch-capture.excludes-the-group", "launch-capture.is-refused-after-the-group")
_GROUP, _CAPTURE = "runtime.set_kernel_launch_group", "runtime.set_kernel_launch_capture"
_MAX_EARLIER = 16


def _shards_gradients(event: Event) -> Iterator[Verdict]:
    """Whether gradient_accumulation_shard is on before an event. A dict that does not name it keeps it."""
    pending = [event]
    for later in itertools.islice(pending, _MAX_EARLIER):
        for earlier, config in state.settings(later, SET_PARALLEL, "parallel_optimizer_config"):
            if not (earlier and config and config.is_known()):
                yield earlier, bool(config) and None
            elif config.at("optimizer_level") or config.at("gradient_accumulation_shard"):
                yield (
                    earlier,
                    config.get("optimizer_level") == "level2"
                    or bool(config.get("gradient_accumulation_shard")),
                )
            else:
                pending.append(earlier)


def _optimizer_level(judged: Judged, level: Node) -> Iterator[Finding]:
    if level.value in ("level1", "level3") and precedents.holds(_LEVEL, judged.profile):
        verdicts = list(_shards_gradients(judged.call))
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


def _excludes(earlier: Judged | None) -> bool | None:
    """Whether it has grouped the launches, or turned their capture on."""
    if not earlier or earlier.refused or any(_launch_groups(earlier)):
        return False
    switch = earlier.arguments.at(*(earlier.key.parameters or ())[:1])
    return earlier.key.name == _GROUP or (bool(switch.value) if switch and switch.is_known() else None)


def _launch_capture(call: Call, job: Job) -> Iterator[Finding]:
    other = _CAPTURE if call.name == _GROUP else _GROUP
    verdicts = [(way, _excludes(job.judged(way))) for way in call.before.last(other)]
    if found := blame(call, verdicts, "RuntimeError"):
        yield found.finding(
            call.span, f"{call.name} is refused after {other}, {found.where}", "keep one of the two"
        )


@check(
    "conflict",
    Call,
    rules=[*pynative.RULES, *_CAPTURE_RULES, _LEVEL, _GROUPS, "jit-config.boost-needs-O0"],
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
        yield from pynative.of_mode(judged, judged.arguments.entries["mode"])
    elif call.name == SET_PARALLEL:
        yield from pynative.of_parallel_settings(judged)
        level = judged.arguments.at("parallel_optimizer_config", "optimizer_level")
        if level and judged.accepts("parallel_optimizer_config"):
            yield from _optimizer_level(judged, level)
    elif call.name in (_GROUP, _CAPTURE) and not judged.refused:
        yield from _launch_capture(call, job)
        yield from _launch_groups(judged)
