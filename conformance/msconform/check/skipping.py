"""The arguments whose values MindSpore drops unseen."""

from __future__ import annotations

from ..contract.api import SET_CONTEXT, SET_PARALLEL
from ..contract.keys import Key
from . import precedents, state
from .events import Call
from .nodes import UNKNOWN, Node

GRAPH_MODE, PYNATIVE_MODE = 0, 1
POOL = "mempool_block_size"


def _pool_is_dropped(mode: object, level: object, profile: str) -> bool | None:
    if precedents.holds("mempool.skipped-at-O2", profile):
        return None if level is UNKNOWN else level == "O2"
    if level in ("O0", "O1") or mode == PYNATIVE_MODE:
        return False
    return None if UNKNOWN in (mode, level) else True


def _level(config: Node | None) -> object:
    return config.get("jit_level") if config and config.is_known() else config and UNKNOWN


def pool_is_dropped(call: Call, function: Key, profile: str) -> bool | None:
    """Whether the mode and jit_level leave mempool_block_size unused. None if that is not known."""
    default = function.children["mode"].default
    modes = [each.node.value if each.node else default for each in state.settings_at(call, "mode", POOL)]
    levels = [_level(each.node) for each in state.settings_at(call, "jit_config", POOL)]
    verdicts = {_pool_is_dropped(mode, level, profile) for mode in modes for level in levels}
    return verdicts.pop() if len(verdicts) == 1 else None


def skipped(call: Call, function: Key, profile: str, target: str | None) -> dict[str, str]:
    """The keywords that are skipped, each with the reason."""
    reasons = {}
    for name in call.keywords.entries:
        key = function.children.get(name)
        if key and target and key.devices and target not in key.devices:
            reasons[name] = f"on {target}: it is for {' and '.join(key.devices)}"
        elif (function.name, name) == (SET_CONTEXT, POOL) and pool_is_dropped(call, function, profile):
            reasons[name] = "with this mode and jit_level"
    return reasons


def without_unseen(call: Call, arguments: Node, profile: str) -> Node:
    """Some releases store the entries of comm_fusion unchecked once ``openstate: False`` has been given."""
    fusion = arguments.at("comm_fusion") if call.name == SET_PARALLEL else None
    if not (fusion and fusion.entries):
        return arguments
    earlier = [each.node for each in state.settings(call, SET_PARALLEL, "comm_fusion") if each.node]
    closed = any(each.get("openstate") is False for each in earlier)
    entries = {}
    for name, node in fusion.entries.items():
        entries[name] = Node(UNKNOWN, node.span, node.key_span) if closed and name != "openstate" else node
        closed |= name == "openstate" and node.value is False
    if not (closed and precedents.holds("fusion.each-kind-has-a-switch/off-is-not-checked", profile)):
        return arguments
    return arguments._replace(value={**arguments.entries, "comm_fusion": fusion._replace(value=entries)})
