"""Functions and keys that are deprecated."""

from __future__ import annotations

from collections.abc import Iterator

from ...upgrade.plans import advice_for, is_outdated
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
    """A function or key still works, but is deprecated in the release.

    The note says what to write instead, and `--fix` writes it. Where there is nothing to do, the note says to
    keep it, and does not fail `--strict`.
    """
    if judged := job.judged(call):
        for key, node, path in judged.written():
            if is_outdated(key, node) and not key.is_ignored:
                text, fix, advisory = advice_for(call, node, job)
                cause = f"{judged.subject(path)} is deprecated"
                yield Finding(node.start, NOTE, cause, text, fix=fix, advisory=advisory)
