"""Values that an environment variable does not take."""

from __future__ import annotations

from collections.abc import Iterator

from ...analysis.nodes import UNKNOWN, Node
from ...contract import catalogue, variables
from ...contract.constraints import type_name
from ...contract.variables import Variable
from ...text import shown
from ..events import Export, Import, Launch, Opaque
from ..findings import ERROR, NOTE, Finding
from ..job import Job
from ..registry import Example, check


def _objection(export: Export, variable: Variable, node: Node) -> Iterator[Finding]:
    if not (objection := variable.judge(node.value)):
        return
    cause, _, wanted = objection.cause.partition("; ")
    severity = ERROR if objection.kind == "stops-import" else NOTE
    cause = f"{export.name}={shown(node.value)} {cause}"
    finding = Finding(node.span, severity, cause, wanted or "change it, or remove it", related=node.origins)
    imported = any(export.before.first(Import.__name__))
    yield finding.softened(
        "MindSpore is imported already" if imported else "under a version test" * export.guards.version_test
    )


def _lacking(export: Export, variable: Variable, node: Node, job: Job) -> Iterator[Finding]:
    needed = [name for name in variable.needs.get(node.value, ()) if name not in job.found(r"(\w+)")]
    if needed and variable.is_read and not any(export.before.first(Import.__name__)):
        cause = (
            f"{export.name}={node.value} stops the import of MindSpore unless {' and '.join(needed)} is set"
        )
        yield Finding(node.span, NOTE, cause, "set that too")


def _replaced_unread(job: Job) -> set[Export]:
    """The values that are replaced or removed before any program or import could see them."""
    replaced, seen = set(), set()
    for event in job.program.events:
        if isinstance(event, Export):
            earlier = (each for each in event.before.last(f"${event.name}") if isinstance(each, Export))
            replaced |= {
                each for each in earlier if event.guards.condition in (None, *each.guards.conditions())
            }
        elif isinstance(event, (Import, Launch, Opaque)):
            seen |= {each for ways in event.before.lasts.values() for each in ways}
    return replaced - seen


@check(
    "bad-variable",
    Export,
    rules=[
        "logging.bad-values-stop-the-import",
        "logging.size-must-be-a-number",
        "logging.files-need-a-folder",
        "import.parses-the-fault-tolerance-switches",
        "import.needs-a-protobuf-backend",
    ],
    example=Example("run.sh", "export GLOG_v=INFO\npython train.py\n"),
    concerns=catalogue.sets_variable,
)
def bad_variable(export: Export, job: Job) -> Iterator[Finding]:
    """An environment variable gets a value that it does not take.

    It is an error if the import then fails. It is a note if only a later step refuses the value, if the
    value counts as unset, or if only the docs forbid it.
    """
    variable = variables.of(job.profile).get(export.name)
    for node in (export.value.options or [export.value]) if variable and export.value else ():
        if variable and isinstance(node.value, str):
            if export in job.memo(_replaced_unread, job):
                continue
            yield from _objection(export, variable, node)
            yield from _lacking(export, variable, node, job)
        elif node.value is not UNKNOWN or node.kind not in (None, str):
            kind = node.kind.__name__ if node.kind else type_name(node.value)
            cause = f"os.environ takes only a str as {export.name}, not {kind}"
            yield Finding(node.span, ERROR, cause, "wrap it in str(...)")
