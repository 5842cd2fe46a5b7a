"""What AutoParallel takes, and the auto-parallel context refuses once the network is compiled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...analysis.nodes import Node
from ...contract.api import SET_PARALLEL, WRAPPER
from ..events import Call
from ..findings import ERROR, Finding
from ..job import Job
from ..judging import advice
from ..judging.arguments import Judged
from ..registry import check, script


def _handed_over(judged: Judged) -> dict[str, Node]:
    """The keys of set_auto_parallel_context that the arguments of a method become."""
    given = judged.arguments.entries
    if judged.key.name == f"{WRAPPER}.comm_fusion" and "config" in given:
        return {"comm_fusion": given["config"]}
    stages = given["stages"].value if "stages" in given else None
    if judged.key.name == f"{WRAPPER}.pipeline" and isinstance(stages, int) and stages > 1:
        scheduler = given.get("scheduler")
        if scheduler and not judged.arguments.open:
            interleave = given.get("interleave", Node(False, scheduler.span))
            entries = {"pipeline_interleave": interleave, "pipeline_scheduler": scheduler}
            return {"pipeline_config": Node(entries, scheduler.span)}
    return {}


@check(
    "refused-later",
    Call,
    rules=["wrapper.fusion-is-checked-late", "wrapper.scheduler-needs-interleaving"],
    example=script(
        'net = ms.parallel.auto_parallel.AutoParallel(Net())\nnet.pipeline(stages=2, scheduler="gpipe")',
        "--profile 2.7",
    ),
)
def refused_later(call: Call, job: Job) -> Iterator[Finding]:
    """A method of `AutoParallel` takes a value that is refused when the network is compiled."""
    judged = job.judged(call)
    if not judged or judged.refused or not (keys := _handed_over(judged)):
        return
    later = job.judged(replace(call, name=SET_PARALLEL, keywords=Node(keys, call.span), positional=()))
    for refusal, node in later.refused if later else ():
        if call.name.endswith(".pipeline"):
            cause, fix = "a scheduler other than 1f1b needs interleaving", "pass interleave=True"
        elif refusal.kind in ("unknown", "required"):
            cause, fix = (
                f"{advice.label(refusal.path)} has a wrong set of keys",
                "see 'msconform explain comm_fusion'",
            )
        else:
            cause, fix = advice.for_value(advice.label(refusal.path), refusal, node, None)
        yield Finding(node.span, ERROR, f"when the network is compiled, {cause}", fix)
