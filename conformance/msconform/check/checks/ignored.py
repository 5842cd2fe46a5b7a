"""Settings that are accepted and have no effect."""

from __future__ import annotations

from collections.abc import Iterator

from ...upgrade.plans import advice_for
from ..events import Call
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import check, script


@check(
    "ignored",
    Call,
    rules=["target.skipped-keys-are-not-validated", "mempool.skipped-in-graph-mode", "mempool.skipped-at-O2"],
    example=script('ms.set_context(device_target="CPU")\nms.set_context(max_device_memory="30GB")'),
)
def ignored(call: Call, job: Job) -> Iterator[Finding]:
    """MindSpore or a wrapper accepts the setting and drops it: always, on this target or in this mode.

    So it is with `graph_kernel_flags` that are no list of flags.
    """
    if not (judged := job.judged(call)):
        return
    if judged.is_for_another_target:
        cause = f"{call.name} is ignored on {judged.target}: it is for {judged.key.target}"
        yield Finding(call.span, NOTE, cause, "remove it")
    for name, reason in judged.skipped.items():
        yield Finding(judged.arguments.entries[name].start, NOTE, f"{name} is ignored {reason}", "remove it")
    for key, node, path in judged.written():
        if cause := key.malformed(node.value):
            yield Finding(node.span, NOTE, cause, "correct it, or MindSpore passes over what it cannot read")
        if key.is_ignored:
            advice = advice_for(call, node, job)
            yield Finding(
                node.start, NOTE, f"{judged.subject(path)} has no effect", advice.text, fix=advice.fix
            )
