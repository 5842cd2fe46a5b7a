"""Functions and keys that can be set only once in a process."""

from __future__ import annotations

from collections.abc import Iterator

from ...analysis.nodes import Node
from ...contract import api
from ...contract.keys import Key
from ...contract.readback import read_back
from ..events import Call, Event
from ..findings import Finding
from ..job import Job
from ..judging import in_force
from ..judging.arguments import Judged
from ..judging.earlier_events import blame
from ..registry import check, script


def _argument(judged: Judged, key: Key) -> Node | None:
    """The default stands in for None and for an argument that is left out."""
    node = judged.arguments.at(key.path[-1])
    if node and node.value is not None:
        return node
    return Node(key.default, judged.call.span) if key.has_default and not judged.arguments.open else None


def _differs(first: Judged, again: Judged) -> bool | None:
    verdicts = set()
    for key in again.key.children.values():
        if key.once:
            left, right = _argument(first, key), _argument(again, key)
            verdicts.add(left.equals(right) if left and right else None)
    return True if False in verdicts else None if None in verdicts else False


def _may_not_count(first: Judged) -> bool:
    """A setter does nothing with the value that its old key has, or with cores for other devices."""
    function, nodes = first.key, first.arguments.children()
    if function.target == "CPU" or function.once == "call":
        return any(isinstance(node.value, dict) for node in nodes[1:2]) and function.name.endswith("affinity")
    names = (function.name.rpartition(".")[2], *function.children)
    for key in api.functions(first.profile)[api.SET_CONTEXT].walk():
        if key.path and any(
            name.endswith(key.path[-1]) or key.path[-1].endswith(name) for name in names if "_" in name
        ):
            for setting in in_force.settings(first.call, api.SET_CONTEXT, key.path[0]):
                held = setting.node and setting.node.at(*key.path[1:])
                for node in nodes:
                    if held and held.equals(node) is not False:
                        return True
                    if (
                        not held
                        and key.has_default
                        and node.is_known()
                        and read_back(key, node.plain()) == key.default
                    ):
                        return True
    return False


def _fails(earlier: Event | None, again: Judged, job: Job) -> bool | None:
    first = job.judged(earlier)
    if not first:
        return bool(earlier) and None
    if first.refused or first.is_for_another_target:
        return False
    fails = again.key.once == "call" or _differs(first, again)
    return None if fails and _may_not_count(first) else fails


@check(
    "set-twice",
    Call,
    rules=[
        "device.is-chosen-once",
        "device.target-can-change-again",
        "determinism.is-chosen-once",
        "runtime.memory-is-set-once",
        "runtime.dispatch-threads-are-set-once",
        "launch-group.is-set-once",
        "affinity.is-set-once",
        "device-context.cpu-threads-are-set-once",
        "device-context.ascend-values-are-set-once",
        "device-context.aclnn-cache-is-set-once",
        "locks.set-once",
    ],
    example=script('ms.set_device("Ascend")\nms.set_device("Ascend", 1)', "--profile 2.7"),
)
def set_twice(call: Call, job: Job) -> Iterator[Finding]:
    """A function or key takes one call in a process, or one value, and gets another."""
    if not (judged := job.judged(call)):
        return
    function = judged.key
    if function.once and not judged.refused:
        verdicts = [(earlier, _fails(earlier, judged, job)) for earlier in call.before.first(call.name)]
        if found := blame(call, verdicts, function.constraints.exception("repeat")):
            limit = "can be called only once" if function.once == "call" else "cannot change its choice"
            cause = f"{call.name} {limit}, and was called {found.where}"
            yield found.finding(call.span, cause, "merge the two calls into one")
    for name, node in call.keywords.entries.items():
        key = function.children.get(name)
        if key and key.once and not function.once:
            verdicts = [(way, isinstance(way, Call)) for way in call.before.first(key.name)]
            if found := blame(call, verdicts, key.constraints.exception("repeat")):
                cause = f"{name} can be set only once in this release, and was set {found.where}"
                yield found.finding(node.start, cause, "keep one of the two")
