"""Positional arguments that do not fit a function."""

from __future__ import annotations

from collections.abc import Iterator

from ...analysis.nodes import Node
from ...contract import api
from ...contract.keys import Key
from ..events import Call
from ..findings import ERROR, Finding
from ..job import Job
from ..judging import advice
from ..registry import check, script


def _as_keyword(node: Node, function: Key, job: Job) -> str:
    """The first key that has the value among its members, as ``mode=0``."""
    for name, key in function.children.items():
        members = key.constraints.members or ()
        if any(type(member) is type(node.value) and member == node.value for member in members):
            return f"write {name}={advice.written(node, job.program)}"
    return (
        "write ** before the dict" if isinstance(node.value, dict) else "write KEY=VALUE, or ** before a dict"
    )


def _misfits(call: Call, function: Key, job: Job) -> Iterator[Finding]:
    names = function.parameters or ()
    for name in names[: len(call.positional)]:
        if node := call.keywords.at(name):
            yield Finding(node.start, ERROR, f"{call.name} gets {name} twice", "remove one")
    for node in call.positional[len(names) :][:1]:
        if function.parameters is None:
            yield Finding(
                node.span, ERROR, f"{call.name} takes keywords only", _as_keyword(node, function, job)
            )
        else:
            cause = f"{call.name} takes at most {len(names)} arguments"
            yield Finding(node.span, ERROR, cause, f"its parameters are ({', '.join(names)})")


@check("bad-call", Call, rules=["runtime.blocking-leaves-the-key-alone"], example=script("ms.set_context(0)"))
def bad_call(call: Call, job: Job) -> Iterator[Finding]:
    """A function gets more positional arguments than it takes, or one argument twice."""
    if call.positional and (judged := job.judged(call)):
        for finding in _misfits(call, judged.key, job):
            fits = any(not any(_misfits(call, other, job)) for other in api.history(call.name).values())
            yield finding.softened(call.guards.excuse("TypeError") if fits else "")
