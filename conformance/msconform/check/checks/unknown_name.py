"""Constants and functions that no release has."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...analysis.mindspore_names import api_names
from ...contract import names
from ...files.source import SHELL, Source
from ...text import nearest
from ..events import Lookup
from ..findings import ERROR, Finding
from ..job import Job
from ..judging import missing_names
from ..registry import check, script

_WITH_ATTRIBUTE = re.compile(r"(context|runtime|ParallelMode|device_manager|ms|mindspore)\.(?=(\w+))")
_ALIASED = re.compile(r"import mindspore as (?!ms\b)|mindspore(\.context| import.*context) as (?!context\b)")
_PATCHED = r"\.(\w+) *=[^=]"
_FROM_IMPORT = re.compile(r"from mindspore([\w.]*) import (\([^)]{0,2000}|.*)")


def _concerns(source: Source) -> bool:
    """Whether the text may use a name of the API that some release lacks."""
    text = source.text
    if "mindspore" not in text or source.language == SHELL:
        return False
    written = {f"{module}.{name}" for module, name in _WITH_ATTRIBUTE.findall(text)}
    for module, listed in _FROM_IMPORT.findall(text):
        written |= {f"ms{module}.{name}" for name in re.findall(r"\w+", listed)}
    below = {re.sub(r"^(ms|mindspore)\.", "", each) for each in written}
    return any(map(missing_names.may_be_missing, below)) or bool(_ALIASED.search(text))


def _advice(missing: missing_names.Missing, profile: str) -> str:
    homes = [
        f"mindspore.{module}".rstrip(".")
        for module in names.modules()
        if missing.name in api_names(module) and names.profiles_with(module, missing.name)
    ]
    if homes:
        return f"did you mean {homes[0]}.{missing.name}?"
    choices = [name for name in api_names(missing.module) if name in names.members(missing.module, profile)]
    longer = [name for name in choices if name.lower().startswith(f"{missing.name.lower()}_")]
    close = next(iter(longer), None) or nearest(missing.name, api_names(missing.module), 0.6)
    return f"did you mean {close}?" if close else "check its name"


@check(
    "unknown-name",
    Lookup,
    rules=["device-context.notice-names-the-wrong-module"],
    example=script("ms.set_context(mode=ms.GRAPH)"),
    concerns=_concerns,
)
def unknown_name(lookup: Lookup, job: Job) -> Iterator[Finding]:
    """No release has this constant or function in this module of the context API."""
    missing = missing_names.missing(lookup, job.profile)
    if missing and not missing.known and missing.name not in job.found(_PATCHED):
        finding = Finding(lookup.span, ERROR, missing.cause, _advice(missing, job.profile))
        yield finding.softened(lookup.guards.excuse(lookup.exception))
