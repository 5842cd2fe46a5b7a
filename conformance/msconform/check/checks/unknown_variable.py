"""Misspelt names of environment variables."""

from __future__ import annotations

from collections.abc import Iterator

from ...contract import catalogue, variables
from ..events import Export
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import Example, check


@check(
    "unknown-variable",
    Export,
    rules=[],
    example=Example("run.sh", "export MS_COMPILE_CACHE_PATH=./cache\n"),
    concerns=catalogue.sets_variable,
)
def unknown_variable(export: Export, job: Job) -> Iterator[Finding]:
    """An environment variable has no effect, since its name is a misspelling of one of MindSpore's."""
    variable = variables.of(job.profile).get(export.name)
    if variable:
        meant = variable.replacement if variable.standing == "never" else None
    else:
        meant = job.memo(variables.meant, export.name, job.profile)
    if meant and export.value and export.name not in job.found(r"\$\{?(\w+)"):
        yield Finding(
            export.span, NOTE, f"MindSpore reads no variable {export.name}", f"did you mean {meant}?"
        )
