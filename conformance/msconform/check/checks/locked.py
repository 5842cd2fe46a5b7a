"""Find a key that is set to a new value after `get_context` has read it, which MindSpore refuses."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Call
from ..findings import Finding
from ..job import Job
from ..judging import locks
from ..judging.earlier_events import Verdict, blame
from ..registry import check, script


@check(
    "locked",
    Call,
    rules=["locks.reading-freezes-a-key", "device.outranks-the-id-key"],
    example=script(
        'ms.set_context(device_id=0)\nprint(ms.get_context("device_id"))\nms.set_context(device_id=1)'
    ),
)
def locked(call: Call, job: Job) -> Iterator[Finding]:
    """`get_context` has read the device's id or a memory size, which then cannot change."""
    if not (judged := job.judged(call)):  # the call, held against its function's schema
        return
    for name, node in call.keywords.entries.items():
        key = judged.key.children.get(name)
        if key and "read" in key.locked_by:
            # Several paths may lead to this call, each with its own first read of the key, or with none.
            verdicts: list[Verdict] = [
                (read, locks.changes(judged, key, read, job))
                for read in call.before.first(f"get_context.{name}")
            ]
            if found := blame(call, verdicts, "TypeError"):
                cause = f"{name} cannot change once it has been read, as it was {found.where}"
                yield found.finding(node.start, cause, "set it before it is read")
