"""Environment variables that belong to other releases."""

from __future__ import annotations

from collections.abc import Iterator

from ...contract import catalogue, releases, variables
from ..events import Export
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import Example, check


@check(
    "outdated-variable",
    Export,
    rules=["environment.format-mode-was-renamed"],
    example=Example("run.sh", "export MS_ENABLE_FORMAT_MODE=1\n", "--profile 2.4"),
    concerns=catalogue.sets_variable,
)
def outdated_variable(export: Export, job: Job) -> Iterator[Finding]:
    """An environment variable was renamed or retired, or only a later release reads it."""
    variable = variables.of(job.profile).get(export.name)
    if not (variable and export.value) or variable.is_shared or export.guards.version_test:
        return
    fix = f"use {variable.replacement}" if variable.replacement else "remove it"
    if variable.standing == "deprecated":
        yield Finding(
            export.span, NOTE, f"{export.name} is deprecated", fix, advisory=not variable.replacement
        )
    elif variable.standing in ("retired", "not-yet"):
        cause = f"{export.name} has no effect, since it is read only in {releases.span(variable.read_in)}"
        yield Finding(
            export.span, NOTE, cause, fix if variable.standing == "retired" else "upgrade, or remove it"
        )
