"""Whether a call changes a key whose value an earlier event has locked."""

from __future__ import annotations

from typing import Any

from ...analysis.nodes import UNKNOWN, Node
from ...contract.keys import Key
from ...contract.readback import read_back
from ..events import Call, Event, Opaque
from ..job import Job
from . import in_force, skipping
from .arguments import Judged
from .in_force import Setting

_DEVICE_ID = "device_id"


def _in_force(event: Event, key: Key, job: Job) -> list[Setting]:
    name, found = key.path[-1], []
    for chosen in event.before.first(in_force.SET_DEVICE) if name == _DEVICE_ID else [None]:
        given = isinstance(chosen, Call) and in_force.arguments(chosen, job.profile).get(name)
        if given and given.value is not None:  # it outranks the key
            found.append(Setting(chosen, given))
        else:
            # Code that is not followed hardly sets the very size that the script then sets again.
            held = in_force.settings(event, key.function, name)
            found += [each for each in held if name == _DEVICE_ID or not isinstance(each.event, Opaque)]
    return found


def _stored(key: Key, node: Node) -> Any:
    try:
        return read_back(key, node.value) if node.is_known() else UNKNOWN
    except (ValueError, TypeError, OverflowError):
        return UNKNOWN


def _differs(key: Key, node: Node, held: Setting, lock: Event, job: Job) -> bool | None:
    name = key.path[-1]
    earlier = job.judged(held.event)
    if held.node is None or (earlier and name in earlier.skipped):
        if name == _DEVICE_ID and (node.symbol == "$DEVICE_ID" or any(lock.before.last("$DEVICE_ID"))):
            return False  # that variable gives the default
        values = key.default, _stored(key, node)
    elif node.equals(held.node):
        return False
    else:
        values = _stored(key, held.node), _stored(key, node)
    return None if UNKNOWN in values else bool(values[0] != values[1])


def changes(judged: Judged, key: Key, lock: Event | None, job: Job) -> bool | None:
    """Whether the call gives the key another value than it had at `lock`. None if that is not known."""
    name = key.path[-1]
    if not (lock and judged.accepts(name)):
        return False
    node = judged.arguments.entries[name]
    if node.symbol == f"get_context.{name}":
        return False
    verdicts = {_differs(key, node, held, lock, job) for held in _in_force(lock, key, job)}
    verdict = verdicts.pop() if len(verdicts) == 1 else None
    may_be_dropped = skipping.is_skipped_by_other_keys(judged.call, key, job.profile) is None
    return None if verdict and may_be_dropped else verdict
