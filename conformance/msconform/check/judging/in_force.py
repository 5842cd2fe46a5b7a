"""Work out which values a key, or the device target, may have at some point of a script."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...analysis.nodes import UNKNOWN, Node
from ...contract import DEVICES, api, catalogue, relations
from ...contract.api import SET_CONTEXT
from ...contract.relations import Condition
from ..events import Call, Event, Opaque, Start

SET_DEVICE = "set_device"


class Setting(NamedTuple):
    """A key's value on one way to an event. With no event, nothing in the file has set it."""

    event: Event | None = None
    node: Node | None = None

    @property
    def is_written(self) -> bool:
        """Whether a call names the key, unlike code that only may set it."""
        return bool(self.node and self.node.key_span)


def arguments(call: Call, profile: str) -> dict[str, Node]:
    """All arguments by name."""
    function = api.functions(profile).get(call.name)
    return {**dict(zip((function and function.parameters) or (), call.positional)), **call.keywords.entries}


def _setting(event: Event | None, key: str) -> list[Setting]:
    if event is None:
        return [Setting()]
    node = (isinstance(event, Call) and event.keywords.at(key)) or Node(UNKNOWN, event.span)
    return [Setting(event, each._replace(key_span=node.key_span)) for each in node.options or [node]]


def settings(event: Event, function: str, key: str) -> list[Setting]:
    """The values that a key may have before an event. Code that is not followed adds an unknown one."""
    ways = event.before.last(f"{function}.{key}")
    resets = event.before.last(catalogue.reset_of(function))
    if None not in resets:
        earliest = min(reset.index for reset in resets if reset)
        ways = tuple(way if way and way.index > earliest else None for way in ways)
    oldest = min(way.index if way else -1 for way in ways)
    others = (*event.before.last(f"{function}.*"), *event.before.last(Opaque.__name__), *resets)
    later = [other for other in others if other and other.index > oldest and other not in ways]
    return [setting for way in (*ways, *later) for setting in _setting(way, key)]


def settings_at(call: Call, key: str, reached: str) -> list[Setting]:
    """The values of a key when the call reaches another key. Keys apply in the order in which they stand."""
    order = [name for name in call.keywords.entries if name in (key, reached)]
    return _setting(call, key) if order[:1] == [key] else settings(call, call.name, key)


def meets(node: Node, condition: Condition, inner: Sequence[str] = ()) -> bool | None:
    """Whether a value, or the entry at a path inside it, meets a condition. None if that is not known."""
    if node.options:
        verdicts = {meets(each, condition, inner) for each in node.options}
        return verdicts.pop() if len(verdicts) == 1 else None
    if node.value is UNKNOWN:
        return None
    if not inner:
        return condition.is_met_by(node.value)
    if entry := node.at(inner[0]):
        return meets(entry, condition, inner[1:])
    return None if node.open else condition.is_met_by(None)


def _outranks(winner: str, loser: str, profile: str) -> bool:
    listed = relations.in_release(profile).outranks
    return any((each.winner.key, each.loser.key) == (winner, loser) for each in listed)


def _one_target(nodes: Iterable[Node | None]) -> str | None:
    found = {str(node and node.value).replace("Davinci", "Ascend") for node in nodes}
    return found.pop() if len(found) == 1 and found <= {*DEVICES} else None


def target(event: Event, profile: str, device: str | None) -> str | None:
    """The device target at an event, or else `device`, which is that of a file that names none."""
    if isinstance(event, Call) and event.name == SET_DEVICE:
        return _one_target([arguments(event, profile).get("device_target")]) or device
    chosen = [way for way in event.before.last(SET_DEVICE) if way]
    keyed = [way for way in event.before.last(f"{SET_CONTEXT}.device_target") if way]
    ways = event.before.last(f"{SET_CONTEXT}.device_target")
    if isinstance(event, Call) and event.name == SET_CONTEXT and event.keywords.at("device_target"):
        keyed, ways = [event], (event,)
    if chosen and (
        not keyed
        or min(each.index for each in chosen) > max(each.index for each in keyed)
        or _outranks(f"{SET_DEVICE}.device_target", f"{SET_CONTEXT}.device_target", profile)
    ):
        always = None not in event.before.last(SET_DEVICE)
        ways = (*chosen, *(() if always else ways))
    elif chosen:
        ways = (*ways, *(each for each in chosen if each.index > min(other.index for other in keyed)))
    nodes = [arguments(way, profile).get("device_target") if isinstance(way, Call) else None for way in ways]
    backends = {start.target if isinstance(start, Start) else None for start in event.before.last("Start")}
    if any(node and node.is_known() for node in nodes):
        named = [node if node and node.is_known() else Node(device, event.span) for node in nodes]
        return _one_target(named)
    return (len(backends) == 1 and backends.pop()) or device
