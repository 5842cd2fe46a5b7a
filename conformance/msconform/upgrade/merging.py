"""Which keys of a function can become one call, and where that call goes."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator

from ..analysis import idioms, mindspore_names
from ..analysis.calls import items
from ..analysis.statements import Place, is_pure
from ..check.judging.in_force import SET_DEVICE
from .outdated import ID, TARGET, Merge, Outdated


def _lets_pass(place: Place, moved: Outdated) -> bool:
    """Whether the value of a key is the same before and after a statement."""
    node, scope = place.statement, place.scope
    if isinstance(node, ast.Assign):
        needed = {part.id for part in ast.walk(moved.syntax or node) if isinstance(part, ast.Name)}
        is_apart = all(isinstance(each, ast.Name) and each.id not in needed for each in node.targets)
        return is_apart and is_pure(node.value, scope)
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    call = node.value
    is_setting = mindspore_names.function(scope.meaning(call.func) or "") == moved.call.name
    given = (*call.args, *(value for _, value in items(call)))
    return (is_setting or idioms.dotted(call.func) == "print") and all(is_pure(each, scope) for each in given)


def _can_move(member: Outdated, anchor: Outdated) -> bool:
    if member.call.span == anchor.call.span:
        return True
    if not (member.place and anchor.place):
        return False
    first, last = sorted((member.place.position, anchor.place.position))
    crossed = [member.place._replace(position=position) for position in range(first, last + 1)]
    if member.parameter == TARGET:  # no key that depends on the target may come before it
        given = (name for place in crossed for name, _ in items(getattr(place.statement, "value", None)))
        keys = member.key.lineage()[0].children
        if any(name not in keys or keys[name].devices for name in given):
            return False
    # The anchor's own arguments may do anything, as long as it stays where it is and follows the others.
    skipped = anchor.place.position if anchor.place.position == last and member.is_literal else None
    return all(_lets_pass(place, member) for place in crossed if place.position != skipped)


def _merge(members: list[Outdated]) -> Merge | None:
    if len({member.parameter for member in members}) < len(members):
        return None
    anchors = [*(each for each in members if each.parameter == TARGET), members[-1]]
    anchor = next((each for each in anchors if all(_can_move(other, each) for other in members)), None)
    return Merge(members, anchor) if anchor else None


def merges(members: Iterable[Outdated]) -> Iterator[Merge]:
    """The keys of one block together if that can be done, and otherwise those of each call."""
    blocks: dict[object, list[Outdated]] = {}
    for member in members:
        blocks.setdefault(id(member.place.block) if member.place else member.call.span, []).append(member)
    for block in blocks.values():
        if merged := _merge(block):
            yield merged
            continue
        calls: dict[object, list[Outdated]] = {}
        for member in block:
            calls.setdefault(member.call.span, []).append(member)
        for call in calls.values():
            merged = _merge(call)
            yield from [merged] if merged else (Merge([each], each) for each in call)


def reorders(merge: Merge) -> bool:
    """Whether an argument with side effects would be evaluated at another point than before."""
    anchor = merge.anchor
    if not anchor.place:
        return False
    scope, given = anchor.place.scope, items(anchor.call.syntax)
    if all(is_pure(value, scope) for _, value in given):
        return False
    is_device = anchor.entry.name == SET_DEVICE
    if not is_device and all(each.is_literal for each in merge.members):  # the rest of the call stays first
        return False
    constant = (
        isinstance(each, ast.Constant) or mindspore_names.is_mindspore(scope.meaning(each) or "")
        for _, each in given
    )
    live = [name for (name, _), is_constant in zip(given, constant) if not is_constant]
    moved = {each.path for each in merge.members if each.entry.kind != "remove"}
    is_in_order = len(live) < 2 or (is_device and live[-1] == ID)
    return not (is_in_order and all((name,) in moved for name in live))
