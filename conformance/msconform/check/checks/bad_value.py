"""Values of the right type that are refused."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Call
from ..findings import Finding
from ..job import Job
from ..registry import check, script


@check(
    "bad-value",
    Call,
    rules=[
        "set_context.device_id",
        "set_context.max_device_memory",
        "set_auto_parallel_context.parallel_mode",
    ],
    example=script('ms.set_context(max_device_memory="58G")'),
)
def bad_value(call: Call, job: Job) -> Iterator[Finding]:
    """A value has the right type, but is not among the choices, within the bounds or in the format."""
    if judged := job.judged(call):
        for refused in judged.refused:
            if refused.refusal.kind == "value" and not refused.is_conflict:
                yield judged.explained(refused)
