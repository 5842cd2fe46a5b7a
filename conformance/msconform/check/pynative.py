"""The parallel settings that some releases refuse in PyNative mode, whichever is set first."""

from __future__ import annotations

import functools
from collections.abc import Iterator

from ..contract.api import SET_CONTEXT, SET_PARALLEL
from . import advice, precedents, state
from .blame import Verdict, blame, both
from .findings import NOTE, Finding
from .guards import MAIN
from .judge import Judged
from .nodes import UNKNOWN, Node
from .skipping import PYNATIVE_MODE
from .state import Setting

_MODES = ("parallel-mode.pynative-refuses-manual-sharding", "parallel-mode.pynative-takes-auto-parallel")
_SHAPES = "dataset.tuple-needs-graph-mode"
RULES = (*_MODES, _SHAPES)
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


def of_parallel_settings(judged: Judged) -> Iterator[Finding]:
    mode, shapes = judged.arguments.at("parallel_mode"), judged.arguments.at("dataset_strategy")
    if mode and judged.accepts("parallel_mode") and (refused := _graph_only(judged.profile, False)):
        what = f"parallel_mode {advice.shown(mode.value)}" if mode.is_known() else "a sharded parallel_mode"
        yield from _in_pynative_mode(judged, mode, _among(mode, refused), what)
    if shapes and isinstance(shapes.value, tuple) and judged.accepts("dataset_strategy"):
        refused_here = any(precedents.refused(_SHAPES, judged.profile, "setting"))
        yield from _in_pynative_mode(judged, shapes, refused_here, "a tuple as dataset_strategy")


def of_mode(judged: Judged, mode: Node) -> Iterator[Finding]:
    earlier = state.settings(judged.call, SET_PARALLEL, "parallel_mode")
    if any(each.is_written for each in earlier) and (refused := _graph_only(judged.profile, True)):
        verdicts = _verdicts(earlier, refused, _among(mode, [PYNATIVE_MODE]))
        if found := blame(judged.call, verdicts, "ValueError"):
            cause = f"PyNative mode is refused with the parallel_mode that is set {found.where}"
            yield found.finding(
                mode.span, cause, "keep graph mode, or call reset_auto_parallel_context first"
            )
