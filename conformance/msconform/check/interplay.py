"""Rules between keys that a schema cannot state, where one call or config shows all that they need."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..contract.api import SET_CONTEXT, SET_PARALLEL
from ..contract.keys import Key
from ..contract.releases import Range
from . import advice
from .model import ERROR, UNKNOWN, CallSite, Finding, Node

_GRAPH, _PYNATIVE = 0, 1
_GRAPH_ONLY = ("semi_auto_parallel", "hybrid_parallel")


def _target(function: Key, arguments: Node, device: str | None) -> str | None:
    named = arguments.get("device_target")
    if isinstance(named, str) and "device_target" in function.schema.get("properties", ()):
        target = "Ascend" if named == "Davinci" else named
        return target if target in function.schema["properties"]["device_target"]["enum"] else None
    return device


def _pool_is_unused(arguments: Node, profile: str) -> bool:
    """Keys apply in order, so only those before mempool_block_size count."""
    before: dict[str, Any] = {}
    for name, node in arguments.entries.items():
        if name == "mempool_block_size":
            break
        before[name] = node
    jit = before.get("jit_config")
    level = jit.get("jit_level") if jit else None
    if profile in Range("2.7.0"):
        return level == "O2"
    graph = "mode" in before and before["mode"].value == _GRAPH
    return graph and level not in ("O0", "O1") and not (jit and jit.unknowns())


def skipped(function: Key, arguments: Node, profile: str, device: str | None) -> dict[str, str]:
    """The arguments whose values MindSpore drops unseen, each with the reason."""
    target = _target(function, arguments, device)
    reasons = {}
    for name, key in function.children.items():
        if name not in arguments.entries:
            continue
        if target and key.devices and target not in key.devices:
            reasons[name] = f"on {target}: it is for {' and '.join(key.devices)}"
        elif (function.name, name) == (SET_CONTEXT, "mempool_block_size") and _pool_is_unused(
            arguments, profile
        ):
            reasons[name] = "with this mode and jit_level"
    return reasons


def without_unseen(function: Key, arguments: Node, profile: str) -> Node:
    """Up to 2.2, the entries of comm_fusion that follow ``openstate: False`` are stored unchecked."""
    fusion = arguments.entries.get("comm_fusion") if function.name == SET_PARALLEL else None
    if not fusion or fusion.get("openstate") is not False or profile not in Range("2.0.0rc1", "2.4.0"):
        return arguments
    names = list(fusion.entries)
    unseen = {
        name: replace(fusion.entries[name], value=UNKNOWN) for name in names[names.index("openstate") + 1 :]
    }
    fusion = replace(fusion, value={**fusion.entries, **unseen})
    return replace(arguments, value={**arguments.entries, "comm_fusion": fusion})


def _in_pynative_mode(arguments: Node, profile: str) -> Iterator[Finding]:
    fix = "use graph mode (mode: 0), or upgrade to 2.7"
    mode, strategy = map(arguments.entries.get, ("parallel_mode", "dataset_strategy"))
    if mode and mode.value in _GRAPH_ONLY:
        cause = f"parallel_mode {advice.shown(mode.value)} is refused in PyNative mode"
        yield Finding(mode.place, ERROR, "conflict", cause, fix)
    if strategy and isinstance(strategy.value, tuple) and profile in Range("2.0.0rc1"):
        cause = "shapes as dataset_strategy are refused in PyNative mode"
        yield Finding(strategy.start, ERROR, "conflict", cause, fix)


def _uneven_groups(arguments: Node) -> Iterator[Finding]:
    threads, groups = arguments.get("thread_num"), arguments.get("kernel_group_num")
    if isinstance(threads, int) and isinstance(groups, int) and threads > 0 and groups % threads:
        cause = "kernel_group_num is no multiple of thread_num"
        fix = f"use a multiple of {threads}"
        yield Finding(arguments.entries["kernel_group_num"].place, ERROR, "conflict", cause, fix)


def conflicts(call: CallSite, arguments: Node, profile: str) -> Iterator[Finding]:
    if call.name == SET_PARALLEL and call.mode == _PYNATIVE and profile in Range(before="2.7.0"):
        yield from _in_pynative_mode(arguments, profile)
    elif call.name == "runtime.set_kernel_launch_group":
        yield from _uneven_groups(arguments)
