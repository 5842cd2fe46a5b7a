"""Modules, names and keys that only other releases have."""

from __future__ import annotations

from collections.abc import Iterator

from ...analysis import mindspore_names
from ...contract import api, catalogue, imports, names
from ...contract.releases import PROFILES, span
from ...text import shown
from ..events import Call, Event, Lookup, Read, VaryingName
from ..findings import ERROR, Finding
from ..job import Job
from ..judging import advice, missing_names
from ..registry import check, script


def _function(call: Call, name: str, profile: str) -> Finding:
    is_file = name in catalogue.file_keys()
    missing = f"{name.rpartition('.')[2]} to read this file" if is_file else call.name
    finding = Finding(call.keywords.span, ERROR, f"there is no {missing}", advice.releases(name, profile))
    return finding.softened(call.guards.excuse("AttributeError"))


def _of_getter(read: Read, profile: str) -> Iterator[Finding]:
    node = read.key
    if not (node and isinstance(name := node.value, str)):
        return
    keys = catalogue.keys_read(read.name, name)
    is_here = name in catalogue.readable(profile).get(read.name, ()) or any(
        key.name in api.keys(profile) for key in keys
    )
    if keys and not is_here and any(name in catalogue.readable(each).get(read.name, ()) for each in PROFILES):
        cause = f"{read.name} has no key {shown(name)}"
        finding = Finding(node.span, ERROR, cause, advice.releases(keys[0].name, profile))
        yield finding.softened(read.guards.excuse("ValueError"))


def _of_call(call: Call, job: Job) -> Iterator[Finding]:
    name = catalogue.getters().get(call.name, call.name)
    if name not in api.keys(job.profile):
        yield _function(call, name, job.profile)
    elif isinstance(call, Read):
        yield from _of_getter(call, job.profile)
    elif judged := job.judged(call):
        for node, container, cause, refusal in judged.unknown_keys(in_other_releases=True):
            fix = advice.releases(f"{container and container.name}.{refusal.path[-1]}", job.profile)
            yield Finding(node.start, ERROR, cause, fix).softened(call.guards.excuse(refusal.exception))


def _is_of_the_api(use: VaryingName, profile: str) -> bool:
    """Then its call or its `Lookup` is reported."""
    name = mindspore_names.looked_up(use.dotted)
    lookup = Lookup(use.span, name, use.written, "import") if name else None
    return bool(mindspore_names.function(use.dotted) or (lookup and missing_names.missing(lookup, profile)))


def _of_name(use: VaryingName, profile: str) -> Iterator[Finding]:
    name = imports.missing(use.dotted, profile, use.modules)
    if not name or use.guards.must_fail or _is_of_the_api(use, profile):
        return
    depth = str(name).count(".") + 1
    if depth > use.dotted.count(".") + 1 - use.written:  # otherwise the import of an alias fails first
        is_module = depth <= use.modules
        cause = f"there is no module {name}" if is_module else f"{name.module} has no {name.name}"
        exception = (
            "ModuleNotFoundError" if is_module else "ImportError" if use.is_import else "AttributeError"
        )
        yield Finding(use.span, ERROR, cause, name.history(profile)).softened(use.guards.excuse(exception))


@check(
    "other-release",
    Event,
    rules=["set_context.jit_config", "set_context.memory_offload"],
    example=script('ms.set_context(jit_config={"jit_level": "O1"})', "--profile 2.2"),
)
def other_release(event: Event, job: Job) -> Iterator[Finding]:
    """A module, name or key came later than the release, or was removed before it.

    It is a note under a version test, or where the error is caught.
    """
    if isinstance(event, Call):
        yield from _of_call(event, job)
    elif isinstance(event, VaryingName):
        yield from _of_name(event, job.profile)
    elif (
        isinstance(event, Lookup) and (missing := missing_names.missing(event, job.profile)) and missing.known
    ):
        fix = f"it exists in {span(names.profiles_with(missing.module, missing.name))}"
        yield Finding(event.span, ERROR, missing.cause, fix).softened(event.guards.excuse(event.exception))
