"""Required keys and arguments that are not given."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Call
from ..findings import Finding
from ..job import Job
from ..registry import check, script


@check(
    "missing-key",
    Call,
    rules=["device.needs-a-target", "pipeline.config-needs-both-keys"],
    example=script('ms.set_auto_parallel_context(pipeline_config={"pipeline_interleave": True})'),
)
def missing_key(call: Call, job: Job) -> Iterator[Finding]:
    """A call lacks a required argument, or a dict lacks a required key."""
    if judged := job.judged(call):
        for refused in judged.refused:
            refusal, node = refused
            if refusal.kind == "required":
                missing = [
                    name for name in refusal.constraints.schema["required"] if name not in node.entries
                ]
                cause = f"{judged.subject(refusal.path)} needs {' and '.join(missing)}"
                yield judged.finding(refused, cause, "add it")
