"""Values that are refused together, in one call or across several. `schemas/relations.yaml` says which."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from ...analysis.conditions import MAIN
from ...analysis.nodes import Node
from ...contract import api, relations
from ...contract.relations import Condition, Conflict
from ...text import shown
from ..events import Call, Event
from ..findings import ERROR, NOTE, Finding
from ..job import Job
from ..judging import in_force
from ..judging.arguments import Judged
from ..judging.earlier_events import blame, both
from ..judging.in_force import Setting
from ..registry import check, script

_MAX_EARLIER = 16

#: What was set on one way to a call, and whether that meets a conflict's condition. None: it may.
Way = tuple[Setting, "bool | None"]


def _no_multiples(judged: Judged) -> Iterator[Finding]:
    for relation in relations.in_release(judged.profile).multiples:
        if relation.function != judged.key.name or judged.refused:
            continue
        given = {**({} if judged.arguments.open else relation.if_left_out), **judged.arguments.plain()}
        divisor, multiple = given.get(relation.of), given.get(relation.multiple)
        if isinstance(divisor, int) and isinstance(multiple, int) and divisor > 0 and multiple % divisor:
            node = judged.arguments.at(relation.multiple) or judged.arguments
            cause = f"{relation.multiple}, {multiple}, is no multiple of {relation.of}"
            yield Finding(node.span, ERROR, cause, f"use a multiple of {divisor}")


def _last_calls(call: Call, condition: Condition, function: str, job: Job) -> Iterator[Way]:
    """For a function with parameters, whose last call decides. A call that was refused changed nothing."""
    for event in call.before.last(function):
        earlier = job.judged(event)
        if not earlier or earlier.refused or any(_no_multiples(earlier)):
            yield Setting(event), False
        elif condition.test == "called":
            yield Setting(event, earlier.arguments), True
        else:
            node = earlier.arguments.at(condition.key.removeprefix(f"{function}."))
            yield Setting(event, node), in_force.meets(node, condition) if node else None


def _last_values(call: Call, conditions: Sequence[Condition], profile: str) -> Iterator[Way]:
    """For a function that takes keys. A dict that names none of these keys leaves them as they were."""
    keys = [api.keys(profile)[each.key] for each in conditions]
    pending: list[Event] = [call]
    for later in itertools.islice(pending, _MAX_EARLIER):
        for setting in in_force.settings(later, keys[0].function, keys[0].path[0]):
            event, node = setting
            if not (event and node):
                yield setting, False
            elif node.is_known() and not any(node.at(*key.path[1:]) for key in keys):
                pending.append(event)
            else:
                verdicts = [in_force.meets(node, each, key.path[1:]) for each, key in zip(conditions, keys)]
                yield setting, any(verdicts) or (None if None in verdicts else False)


def _refused_by_default(judged: Judged, conflict: Conflict, node: Node, subject: str) -> Iterator[Finding]:
    """Another file may make the setting first, so this is only a note, and only in a script's main part."""
    guards = judged.call.guards
    if guards.excuse(conflict.raises) or not any(each.test.text == MAIN for each in guards.conditions()):
        return
    for condition in conflict.earlier:
        key = api.keys(judged.profile)[condition.key]
        if key.has_default and condition.is_met_by(key.default):
            unset = f"the default, and this file sets no {key.path[-1]} before it"
            yield Finding(
                node.span, NOTE, f"{subject} is refused {conflict.in_words}, {unset}", conflict.advice
            )


def _refused_by_earlier(judged: Judged, conflict: Conflict, job: Job) -> Iterator[Finding]:
    call, keys = judged.call, api.keys(judged.profile)
    path = keys[conflict.refused.key].path
    node = judged.arguments.at(*path)
    if not (node and (judged.accepts(path[0]) if path else not judged.refused)):
        return
    is_met = in_force.meets(node, conflict.refused)
    if is_met is False:
        return
    function = keys[conflict.earlier[0].key].lineage()[0]
    if function.parameters is None:
        ways = list(_last_values(call, conflict.earlier, judged.profile))
    else:
        ways = list(_last_calls(call, conflict.earlier[0], function.name, job))
    written = call.name if not path else f"{path[-1]} {shown(node.value)}" if node.is_known() else ""
    subject = conflict.refused.name or written or f"this {path[-1]}"
    # Two unknown values, or code that only may have made the setting, are too little for a note.
    if any(fails or (is_met and setting.is_written) for setting, fails in ways):
        verdicts = [
            (setting.event, both(fails, is_met) if fails or is_met else False) for setting, fails in ways
        ]
        if found := blame(call, verdicts, conflict.raises):
            cause = f"{subject} is refused {conflict.in_words}, as set {found.where}"
            yield found.finding(node.span if path else call.span, cause, conflict.advice)
    elif is_met and [setting for setting, _ in ways] == [Setting()]:
        yield from _refused_by_default(judged, conflict, node, subject)


@check(
    "conflict",
    Call,
    rules=[*relations.rules_behind("conflicts", "multiples"), "jit-config.boost-needs-O0"],
    example=script(
        'ms.set_context(mode=1)\nms.set_auto_parallel_context(parallel_mode="semi_auto_parallel")',
        "--profile 2.6",
    ),
)
def conflict(call: Call, job: Job) -> Iterator[Finding]:
    """Two values are refused together, in one call or in two, such as PyNative mode and a sharded model."""
    if not (judged := job.judged(call)):
        return
    yield from (judged.explained(refused) for refused in judged.refused if refused.is_conflict)
    for each in relations.in_release(judged.profile).conflicts:
        if api.keys(judged.profile)[each.refused.key].function == judged.key.name:
            yield from _refused_by_earlier(judged, each, job)
    yield from _no_multiples(judged)
