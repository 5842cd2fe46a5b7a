"""Constants and functions that no release has."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...contract import names
from .. import catalogue, lookups
from ..events import Lookup
from ..findings import ERROR, Finding
from ..job import Job
from ..registry import check, script

_API = re.compile(
    r"\b(context|runtime|device_context|ParallelMode)\b|\b(ms|mindspore)\.([A-Z_]{3}|(set|get|reset)_)"
)


def _advice(missing: lookups.Missing, profile: str) -> str:
    homes = [
        f"mindspore.{module}".rstrip(".")
        for module in names.modules()
        if missing.name in lookups.api_names(module) and names.profiles_with(module, missing.name)
    ]
    if homes:
        return f"did you mean {homes[0]}.{missing.name}?"
    choices = [
        name for name in lookups.api_names(missing.module) if name in names.members(missing.module, profile)
    ]
    longer = [name for name in choices if name.lower().startswith(f"{missing.name.lower()}_")]
    close = next(iter(longer), None) or catalogue.nearest(
        missing.name, lookups.api_names(missing.module), 0.6
    )
    return f"did you mean {close}?" if close else "check its name"


@check(
    "unknown-name",
    Lookup,
    rules=["device-context.notice-names-the-wrong-module"],
    example=script("ms.set_context(mode=ms.GRAPH)"),
    concerns=lambda text: "mindspore" in text and bool(_API.search(text)),
)
def unknown_name(lookup: Lookup, job: Job) -> Iterator[Finding]:
    """No release has this constant or function in this module of the context API."""
    missing = lookups.missing(lookup, job.profile)
    if missing and not missing.known and not re.search(rf"\.{missing.name} *=[^=]", job.program.source.text):
        finding = Finding(lookup.span, ERROR, missing.cause, _advice(missing, job.profile))
        yield finding.softened(lookup.guards.excuse(lookup.exception))
