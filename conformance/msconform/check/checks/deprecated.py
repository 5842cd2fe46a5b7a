"""Functions and keys that are deprecated."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Call
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import check, script


@check(
    "deprecated",
    Call,
    rules=["deprecation.notice-comes-first"],
    example=script("ms.set_context(max_call_depth=2000)", "--profile 2.7"),
)
def deprecated(call: Call, job: Job) -> Iterator[Finding]:
    """A function or key still works, but is deprecated in the release."""
    if judged := job.judged(call):
        for key, node, path in judged.written():
            if key.deprecation and not key.is_ignored:
                fix = f"use {key.replacement}" if key.replacement else "it has no replacement"
                yield Finding(node.start, NOTE, f"{judged.subject(path)} is deprecated", fix)
