"""The arguments whose values MindSpore does not look at, by the contract's devices and relations."""

from __future__ import annotations

import functools

from ...analysis.nodes import UNKNOWN, Node
from ...contract import api, relations
from ...contract.keys import Key
from ...contract.relations import Condition, Skip
from ..events import Call
from . import in_force
from .earlier_events import both


def _holds(condition: Condition, call: Call, skipped: Key) -> bool | None:
    """Whether a condition holds when the call gets to a key. None if that depends on the way there."""
    argument, *inner = condition.key.removeprefix(f"{skipped.function}.").split(".")
    key = skipped.lineage()[0].children.get(argument)
    default = key.default if key and key.has_default and not inner else None
    verdicts = {
        in_force.meets(each.node, condition, inner) if each.node else condition.is_met_by(default)
        for each in in_force.settings_at(call, argument, skipped.path[0])
    }
    return verdicts.pop() if len(verdicts) == 1 else None


def _skip_of(key: Key, profile: str) -> Skip | None:
    return next((each for each in relations.in_release(profile).skips if each.key == key.name), None)


def is_skipped_by_other_keys(call: Call, key: Key, profile: str) -> bool | None:
    """None if that is not known."""
    skip = _skip_of(key, profile)
    return functools.reduce(both, (_holds(each, call, key) for each in skip.when)) if skip else False


def skipped(call: Call, function: Key, profile: str, target: str | None) -> dict[str, str]:
    """The keywords that are skipped, each with the reason."""
    reasons = {}
    for name in filter(function.children.__contains__, call.keywords.entries):
        key = function.children[name]
        if target and key.devices and target not in key.devices:
            reasons[name] = f"on {target}: it is for {' and '.join(key.devices)}"
        elif (skip := _skip_of(key, profile)) and is_skipped_by_other_keys(call, key, profile):
            reasons[name] = "with this " + " and ".join(each.key.rpartition(".")[2] for each in skip.when)
    return reasons


def without_unchecked(call: Call, arguments: Node, profile: str) -> Node:
    """The arguments, with an unknown value for each entry that the release would take unchecked."""
    for relation in relations.in_release(profile).unchecked:
        key = api.keys(profile)[relation.after.key]
        argument, switch = key.path
        given = arguments.at(argument) if call.name == key.function else None
        if not (given and given.entries):
            continue
        earlier = [each.node for each in in_force.settings(call, key.function, argument) if each.node]
        is_off = any(in_force.meets(each, relation.after, [switch]) for each in earlier)
        entries = dict(given.entries)
        for name, node in given.entries.items():
            if is_off and name in relation.entries:
                entries[name] = Node(UNKNOWN, node.span, node.key_span)
            is_off |= name == switch and bool(in_force.meets(node, relation.after))
        arguments = arguments._replace(value={**arguments.entries, argument: given._replace(value=entries)})
    return arguments
