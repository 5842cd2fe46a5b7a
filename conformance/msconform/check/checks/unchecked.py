"""Input that is seen and cannot be judged."""

from __future__ import annotations

from collections.abc import Iterator

from ..events import Event, Export, Unchecked
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import check, script
from ..tally import values


@check(
    "unchecked",
    Event,
    rules=[],
    example=script("ms.set_context(device_target=args.device)", "--show-unchecked"),
)
def unchecked(event: Event, job: Job) -> Iterator[Finding]:
    """Something could not be judged.

    A file, folder, cell or section is always reported. Single values and calls are only counted, unless
    `--show-unchecked` lists them; those notes do not fail `--strict`.
    """
    if not job.show_unchecked:
        return
    if isinstance(event, Unchecked) and all(each.span != event.span for each in job.program.findings):
        yield Finding(event.span, NOTE, event.cause, event.advice, advisory=True)
    fix = "write it out" if isinstance(event, Export) else "msconform dry-run sees it"
    for subject, node in values(event, job.profile):
        if not node.is_checkable():
            what = (
                "only the type"
                if node.kind
                else "only a part"
                if node.children() or node.options
                else "nothing"
            )
            yield Finding(node.span, NOTE, f"{what} of {subject} is known here", fix, advisory=True)
