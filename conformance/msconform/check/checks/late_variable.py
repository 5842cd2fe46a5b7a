"""Environment variables that are set after the import that reads them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...contract import catalogue, variables
from ..events import Export, Import
from ..findings import NOTE, Finding
from ..job import Job
from ..registry import check, script

_STARTS_PROGRAMS = re.compile(r"\bsubprocess\b|\bmultiprocessing\b|\bos\.(system|popen|exec|spawn)")


def _has_other_readers(name: str, text: str) -> bool:
    """A program that the script starts sees the new value, and so does the script's own look-up."""
    quoted = rf"""\\?["']{name}\\?["']"""
    return bool(
        _STARTS_PROGRAMS.search(text) or re.search(rf"(getenv|\.get)\({quoted}|\[{quoted}\](?! *=[^=])", text)
    )


@check(
    "late-variable",
    Export,
    rules=["import.reads-the-device-id", "logging.is-set-up-at-import"],
    example=script('import os\nos.environ["GLOG_v"] = "3"'),
    concerns=catalogue.sets_variable,
)
def late_variable(export: Export, job: Job) -> Iterator[Finding]:
    """A script sets an environment variable after `import mindspore`, which is the only time that it is read.

    A script that reads the variable itself, or starts other programs, gets no note.
    """
    variable = variables.of(job.profile).get(export.name)
    imported = next(filter(None, export.before.first(Import.__name__)), None)
    is_late = imported and export.value and variable and variable.is_read and variable.stages == ("import",)
    for_others = variable and variable.is_shared and export.name != "DEVICE_ID"
    if (
        imported
        and is_late
        and not for_others
        and not job.memo(_has_other_readers, export.name, job.program.source.text)
    ):
        cause = (
            f"{export.name} comes too late: the import on {imported.span.seen_from(export.span)} has read it"
        )
        yield Finding(export.span, NOTE, cause, "set it before that import", related=(imported.span,))
