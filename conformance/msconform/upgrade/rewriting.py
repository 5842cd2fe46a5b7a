"""The edits that take keys out of their calls, and put the new form and its import in."""

from __future__ import annotations

import ast
import re
from collections import Counter

from ..analysis import idioms, mindspore_names
from ..analysis.scopes import imported
from ..analysis.statements import Place, Tree
from ..check.edits.call_text import CallText, lost_comments
from ..check.edits.statements import layout, replaced
from ..check.findings import Edit
from ..check.judging.in_force import SET_DEVICE
from .outdated import Merge, Outdated, new_form

_NAMES = {mindspore_names.PACKAGE: ("ms", mindspore_names.PACKAGE), "os": ("os",)}


def _is_free(tree: Tree, name: str, package: str) -> bool:
    bindings = [binding for scope in tree.scopes for binding in scope.bindings.get(name, ())]
    if name != package and any(not mindspore_names.is_mindspore(star) for star, _ in tree.script.scope.stars):
        return False  # one of those may bring it
    if name == package:
        return all(binding == package for binding in bindings)
    return not bindings and not tree.mentions(name)


def name_for(tree: Tree, place: Place, package: str) -> tuple[str, Place | None]:
    """The name that a package has at a statement, or can be given there. Then also where to import it."""
    call = getattr(place.statement, "value", None)
    root = idioms.dotted(getattr(call, "func", place.statement)).partition(".")[0]
    if root and place.scope.meaning(ast.Name(root)) == package:
        return root, None
    beside = place
    for outer in tree.around(place):
        is_seen = outer.scope is place.scope or not isinstance(outer.scope.node, ast.ClassDef)
        for node in reversed(outer.block[: outer.position] if is_seen else []):
            for alias, dotted in imported(node) if isinstance(node, (ast.Import, ast.ImportFrom)) else ():
                name = alias.asname or alias.name.partition(".")[0]
                if place.scope.owner(name) is outer.scope and place.scope.meaning(ast.Name(name)) == package:
                    if not re.search(rf"\bdel\b.*\b{name}\b", tree.script.text):
                        return name, None
                elif mindspore_names.is_mindspore(dotted) and not outer.owner:
                    beside = tree.places[node]
    others = (f"{_NAMES[package][0]}_{number}" for number in range(1, 1000))
    free = next((name for name in _NAMES[package] if _is_free(tree, name, package)), None)
    if free == package and beside.owner and tree.mentions(package):
        free = None  # a local import would hide the module's own from the lines above it
    return free or next(name for name in others if name not in tree.script.text), beside


def _import(name: str, package: str) -> str:
    return f"import {package}" + f" as {name}" * (name != package)


def edits(merges: list[Merge], tree: Tree) -> list[Edit] | None:
    """None if a comment would be lost."""
    calls: dict[ast.stmt, list[Outdated]] = {}
    for member in (member for merge in merges for member in merge.members):
        assert member.place
        calls.setdefault(member.place.statement, []).append(member)
    old = {node: CallText(layout(tree, node).text) for node in calls}
    sources = {member: old[node].value(member.path) for node in calls for member in calls[node]}
    added: dict[ast.stmt, list[str]] = {}
    imports: dict[ast.stmt, str] = {}
    for members, anchor in merges:
        assert anchor.place
        if anchor.entry.kind != "remove":
            package = "os" if anchor.entry.kind == "variable" else mindspore_names.PACKAGE
            name, beside = name_for(tree, anchor.place, package)
            imports.update({beside.statement: _import(name, package)} if beside else {})
            added[anchor.place.statement] = [new_form(members, name, sources)]
    found: list[Edit] = []
    emptied: Counter[int] = Counter()
    for node, members in calls.items():
        here, call, new = layout(tree, node), old[node], added.get(node, [])
        for member in members:
            call = call.without(member.path)
        kept = [] if call.is_empty else [call.text]
        comments = lost_comments(old[node], [*kept, *(text for each in added.values() for text in each)])
        if comments and not here.is_alone:
            return None
        # set_context applies the target before its other keys, and the other setters need the target.
        is_first = not kept or (members[0].entry.name == SET_DEVICE)
        statements = [*filter(None, [imports.pop(node, None)]), *(new if is_first else []), *kept]
        place = tree.places[node]
        emptied[id(place.block)] += not statements
        if not (statements or here.is_alone) or (
            place.owner and emptied[id(place.block)] == len(place.block)
        ):
            statements = ["pass"]
        found += replaced(here, statements, [] if is_first else new, comments)
    for node, text in imports.items():
        here = layout(tree, node)
        found.append(Edit(here.start, here.joined([text, ""])))
    return found
