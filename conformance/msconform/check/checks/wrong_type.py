"""Values of the wrong type."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Call
from ..findings import Finding
from ..job import Job
from ..registry import check, script


@check(
    "wrong-type",
    Call,
    rules=["calls.types-are-checked-first", "dataset.tuple-holds-tuples-of-ints", "set_device.device_id"],
    example=script('import os\nms.set_device("Ascend", os.getenv("DEVICE_ID", 0))', "--profile 2.7"),
)
def wrong_type(call: Call, job: Job) -> Iterator[Finding]:
    """A value has a type that the key does not take. The value itself need not be known, only its type."""
    if judged := job.judged(call):
        for refused in judged.refused:
            if refused.refusal.kind == "type":
                yield judged.explained(refused)
