"""What a new form rests on in one script, and what rules it out."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.api_uses import ANY, START
from ..analysis.imports import Module
from ..analysis.lines import gives_up
from ..analysis.statements import Place, Tree, blocks
from ..check.events import Start
from ..check.judging.in_force import SET_DEVICE
from ..contract import api, late
from .conflicting_calls import CURRENT_DEVICE, ConflictingCalls
from .merging import reorders
from .outdated import ID, Merge, Outdated
from .script_in_project import ScriptInProject
from .wording import GIVES_CARDS, NO_INIT

_TEST_FILE = re.compile(r"test_.*|.*_test|conftest")


class Risk(NamedTuple):
    text: str  # it follows "if", or for an obstacle it is a clause of its own
    is_obstacle: bool = False
    is_lasting: bool = False  # an obstacle that no tidying of the script would remove


def _are_apart(tree: Tree, members: list[Outdated], place: Place | None) -> bool:
    """Whether no path takes both the statement and any of the keys."""
    return all(place and each.place and tree.way(each.place).excludes(tree.way(place)) for each in members)


def _may_be_alternatives(tree: Tree, one: Outdated, other: Outdated) -> bool:
    """Whether each stands under a test of its own, as with ``if n == 1`` and a later ``if n > 1``."""
    if not (one.place and other.place):
        return False
    left, right = tree.way(one.place), tree.way(other.place)
    return left.may_skip(right) and right.may_skip(left) and one.call.guards.may_exclude(other.call.guards)


def _cannot_be_avoided(tree: Tree, one: Outdated, others: list[Outdated]) -> bool:
    """Whether a path to one key always takes one of the others too, as when both arms of an `if` have one."""
    certain = [each.place for each in others if each.place]
    for place in certain:  # an `if` joins them once each of its arms has one, or gives up
        outer = next(iter(tree.way(place).places[1:]), None)
        taken = {id(each.block) for each in certain}
        arms = blocks(place.owner) if place.owner and place.arm else []
        if outer and outer not in certain and all(id(arm) in taken or gives_up(arm) for arm in arms):
            certain.append(outer)
    return any(one.place and not tree.way(each).may_skip(tree.way(one.place)) for each in certain)


def _where_it_stands(member: Outdated) -> Iterator[Risk]:
    for call in (judged.call for judged in member.runs):
        start = next(filter(None, call.before.last(Start.__name__)), None)
        if start and (member.entry.name == SET_DEVICE or late.consequences(member.key)):
            cause = f"{member.entry.name} would be too late after init() on {start.span.seen_from(call.span)}"
            yield Risk(cause, is_obstacle=True, is_lasting=member.parameter == ID)
        if call.guards.catches:
            yield Risk("the handler around it need not catch this key's errors")


def _pairs(merges: list[Merge], once: str) -> Iterator[tuple[Merge, Merge]]:
    """Those that may clash. Where a repeat of one value is taken, equal literals cannot."""
    alike: dict[object, list[Merge]] = {}
    for merge in merges:
        may_repeat = once == "value" and all(each.is_literal for each in merge.members)
        alike.setdefault(str(merge.arguments) if may_repeat else merge.anchor, []).append(merge)
    for left, right in itertools.combinations(alike.values(), 2):
        yield from itertools.product(left, right)


def _repeats(merges: list[Merge], once: str, tree: Tree) -> Iterator[Risk]:
    limit = f"{merges[0].anchor.entry.name} takes one {once} in a process"
    for member in (member for merge in merges for member in merge.members):
        nodes = (judged.arguments.at(*member.path) for judged in member.runs)
        values = {repr(node.plain()) for node in nodes if node and node.is_known()}
        if len(member.runs if once == "call" else values) > 1:
            yield Risk(f"{limit}, and this line runs again", is_obstacle=True)
        elif not (member.place and tree.way(member.place).once):
            yield Risk("it runs only once" + " or always with one value" * (once == "value"))
        elif once == "call" and member.span.cell:
            yield Risk("its cell is run only once")
    must_exclude: dict[Outdated, list[Outdated]] = {}
    for one, other in _pairs(merges, once):
        if _are_apart(tree, [one.anchor], other.anchor.place):
            continue
        spans = sorted((one.anchor.span, other.anchor.span))
        lines = " and ".join(span.seen_from(span) for span in spans)
        if once == "value" and one.arguments == other.arguments:
            if not all(each.is_literal for each in (*one.members, *other.members)):
                yield Risk(f"{lines} give the same value")
        elif _may_be_alternatives(tree, one.anchor, other.anchor):
            must_exclude.setdefault(one.anchor, []).append(other.anchor)
            must_exclude.setdefault(other.anchor, []).append(one.anchor)
            yield Risk(f"only one of {lines} runs")
        else:
            yield Risk(f"{limit}, so {lines} must first become one", is_obstacle=True)
    for old, others in must_exclude.items():
        if _cannot_be_avoided(tree, old, others):
            here = old.span.seen_from(old.span)
            yield Risk(f"{limit}, and each path through {here} has a second one", is_obstacle=True)


def _in_script(conflicts: ConflictingCalls, module: Module) -> Iterator[Risk]:
    ids = [member for member in conflicts.members if member.parameter == ID]
    for touch in module.api_uses:
        line = module.script.span(touch.node).seen_from(conflicts.members[0].span)
        if touch.function == START and not _are_apart(module.tree, ids, touch.place):
            yield Risk(f"init() on {line} {GIVES_CARDS}", is_obstacle=True, is_lasting=True)
        if not conflicts.include(touch) or _are_apart(module.tree, conflicts.members, touch.place):
            continue
        if touch.key == ANY:
            yield Risk(f"{line} does not {'read' if touch.is_read else 'set'} {conflicts.subject}")
        elif touch.is_read or touch.function == CURRENT_DEVICE:
            yield Risk(f"{line} would read another value", is_obstacle=True)
        else:
            yield Risk(
                f"{line} sets {touch.key or conflicts.subject} too, so join the two first", is_obstacle=True
            )


def _is_in_entry_script(member: Outdated, module: Module) -> bool:
    """Whether a key is set because its file is run, as far as the file itself and its name show."""
    if not member.place or any(judged.call.guards.root for judged in member.runs):
        return False
    if _TEST_FILE.fullmatch(module.path.stem):
        return module.tree.is_for_main(member.place)
    is_in_package = module.path.with_name("__init__.py").exists()
    return not is_in_package or any(map(module.tree.is_for_main, module.tree.way(member.place).places))


def _in_project(conflicts: ConflictingCalls, around: ScriptInProject) -> Iterator[Risk]:
    module, members, is_device = around.module, conflicts.members, conflicts.function == SET_DEVICE
    touch = f"{'choose' if is_device else 'set or read' if conflicts.unread else 'set'} {conflicts.subject}"
    disturb = touch + " or use MindSpore first" * is_device
    places = [member.place for member in members if member.place]
    if not (around.is_full and all(_is_in_entry_script(member, module) for member in members)):
        yield Risk(f"other code in the process does not {disturb}")
    elif around.runner:
        yield Risk(f"{around.runner} does not run this file in its own process")
    elif not all(map(module.tree.is_for_main, places)) and around.importer:
        yield Risk(f"{around.importer}, which may import this file, does not {disturb}")
    elif where := around.imported_use(conflicts.include):
        yield Risk(f"{where} does not {touch} in this job")
    elif around.lost:
        yield Risk(f"{around.lost} does not {disturb}")
    else:
        if is_device and (use := next(filter(None, map(around.use_before, places)), None)):
            yield Risk(f"{use} does not start the backend before it")
        if not (conflicts.pins_id and around.imported_use(lambda each: each.function == START)):
            return
    if conflicts.pins_id:
        yield Risk(NO_INIT)


def risks(merges: list[Merge], around: ScriptInProject) -> Iterator[Risk]:
    """The costly questions come last, since the first obstacle ends the search."""
    members = [member for merge in merges for member in merge.members]
    entry, conflicts = members[0].entry, ConflictingCalls(members)
    yield from itertools.chain.from_iterable(map(_where_it_stands, members))
    if any(map(reorders, merges)):
        yield Risk("it does not matter when the call's arguments are evaluated")
    if entry.kind == "remove" and entry.is_general:  # the key has no effect
        return
    if entry.kind == "variable":
        yield from _repeats(merges, "value", around.module.tree)
    elif conflicts.function and (once := api.functions(members[0].profile)[conflicts.function].once):
        yield from _repeats(merges, once, around.module.tree)
    yield from _in_script(conflicts, around.module)
    if entry.kind == "variable":
        yield Risk("it comes before the first compilation, and child processes may inherit the variable")
    else:
        yield from _in_project(conflicts, around)
