"""Settings that come after the backend has started."""

from __future__ import annotations

from collections.abc import Iterator

from ...analysis.nodes import Node
from ...contract import DEVICES, late
from ...contract.keys import Key
from ..events import Call, Event, Opaque, Start, Use
from ..findings import NOTE, Finding
from ..job import Job
from ..judging import advice, in_force, locks
from ..judging.arguments import Judged
from ..judging.earlier_events import blame, both
from ..registry import check, script

_ADVICE = "set it before init()"


def _started(start: Start | Use, key: Key, judged: Judged) -> tuple[str, ...]:
    """The devices that may have started. One that the file does not name is taken to fit the call."""
    known = start.target or in_force.target(start, judged.profile, judged.device)
    if known or judged.target not in (None, "CPU"):
        return (str(known or judged.target),)
    return key.devices or DEVICES


def _on_device(device: str, start: Start | Use, key: Key, judged: Judged) -> bool | None:
    is_for_it = None if judged.target is None else judged.target == device
    verdicts = [
        both(each.after_init or isinstance(start, Use) or None, not each.same_device or is_for_it)
        for each in late.consequences(key)
        if device in each.devices
        and each.outcome != "warning"
        and not any(way for name in each.unless for way in start.before.first(name))
    ]
    return verdicts[0] if verdicts else False


def _is_own_id(node: Node, job: Job) -> bool:
    """init() gives each process its own id, and scripts work that out again from its rank or DEVICE_ID."""
    written = f"{node.symbol} {advice.written(node._replace(span=node.origin or node.span), job.program)}"
    return not node.is_known() and any(
        word in written.lower() for word in ("rank", "$device_id", "get_device_id")
    )


def _raises(start: Event | None, key: Key, judged: Judged, job: Job) -> bool | None:
    if not isinstance(start, (Start, Use)):
        return False
    verdicts = {_on_device(device, start, key, judged) for device in _started(start, key, judged)}
    verdict = verdicts.pop() if len(verdicts) == 1 else None
    if not key.path:  # it may have been called before the start, by code that is not followed
        return both(verdict, not any(start.before.first(Opaque.__name__)) or None)
    return both(verdict, locks.changes(judged, key, start, job))


def _warning(key: Key, node: Node, judged: Judged) -> Iterator[Finding]:
    starts = [way for way in judged.call.before.first(Start.__name__) if isinstance(way, Start)]
    warned = (device for each in late.consequences(key) for device in each.devices)
    for device in sorted({*warned, *late.missed_on(key)}):
        fitting = [(each, True) for each in starts if device in _started(each, key, judged)]
        if judged.target in (None, device) and (found := blame(judged.call, [*fitting, (None, False)], "")):
            name = key.name.rpartition(".")[2]
            cause = f"{name} may have no effect on {device} after init(), which is {found.where}"
            yield Finding(node.start, NOTE, cause, _ADVICE, related=(found.earlier.span,))
            return


@check(
    "too-late",
    Call,
    rules=["late.device-id-is-locked", "late.sizes-are-locked", "device.is-chosen-before-it-starts"],
    example=script('ms.communication.init()\nms.set_context(max_device_memory="30GB")', "--profile 2.2"),
)
def too_late(call: Call, job: Job) -> Iterator[Finding]:
    """A setting comes after `communication.init()` or an operator has started the backend with the old value.

    After another use of MindSpore, such as making a tensor, it is a note, since an operator may have run.
    So is a setting that is accepted after `init()` and comes too late to act, such as `runtime.set_memory`.
    """
    starts = call.before.first(Start.__name__)
    if not any(starts):
        starts = call.before.first(Use.__name__)
    if not (any(starts) and (judged := job.judged(call))):
        return
    given = [
        (key, node) for key, node, path in judged.written() if len(path) == 1 and judged.accepts(path[0])
    ]
    for key, node in (*given, *([] if judged.refused else [(judged.key, judged.arguments)])):
        raised = [each.outcome for each in late.consequences(key) if each.outcome != "warning"]
        if not raised:
            yield from _warning(key, node, judged)
        if not raised or (key.path == ("device_id",) and _is_own_id(node, job)):
            continue
        if found := blame(call, [(each, _raises(each, key, judged, job)) for each in starts], raised[0]):
            what = f"{key.path[-1]} cannot change" if key.path else f"{key.name} is refused"
            if isinstance(use := found.earlier, Use):
                doubt = found.doubt if use.is_operator else "an error if an operator has run by now"
                cause = f"{what} after the first operator, and MindSpore is first used {found.where}"
                yield found._replace(doubt=doubt).finding(node.start, cause, "set it before that")
            else:
                yield found.finding(node.start, f"{what} after init(), which is {found.where}", _ADVICE)
