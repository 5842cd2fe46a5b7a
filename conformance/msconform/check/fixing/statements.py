"""The edits that take keys out of their calls, and put the new form and its import in."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..findings import Edit
from ..nodes import Span
from ..readers.python import idioms, names
from ..readers.python.scopes import imported
from ..state import SET_DEVICE
from .arguments import CallText, lost_comments
from .outdated import Merge, Outdated, new_form
from .tree import Place, Tree

_NAMES = {names.PACKAGE: ("ms", names.PACKAGE), "os": ("os",)}


class Layout(NamedTuple):
    span: Span
    text: str
    left: str  # what stands on its first line before it
    right: str  # and on its last line after it
    is_alone: bool  # but for a comment

    def joined(self, statements: list[str]) -> str:
        return (f"\n{self.left}" if self.is_alone else "; ").join(statements)

    @property
    def start(self) -> Span:
        return self.span._replace(end_line=self.span.line, end_column=self.span.column)

    @property
    def line_end(self) -> Span:
        line, column = self.span.end_line, self.span.end_column + len(self.right)
        return self.span._replace(line=line, column=column, end_column=column)


def layout(tree: Tree, node: ast.stmt | ast.expr) -> Layout:
    span = tree.script.span(node)
    lines = tree.script.lines[node.lineno - 1 : node.end_lineno]
    left, right = lines[0][: span.column - 1], lines[-1][span.end_column - 1 :]
    whole = "\n".join(lines)
    is_continued = node.lineno > 1 and tree.script.lines[node.lineno - 2].endswith("\\")
    is_alone = not (left.strip() or is_continued) and right.strip()[:1] in ("", "#")
    return Layout(span, whole[len(left) : len(whole) - len(right)], left, right, is_alone)


def _is_free(tree: Tree, name: str, package: str) -> bool:
    bindings = [binding for scope in tree.scopes for binding in scope.bindings.get(name, ())]
    if name != package and any(not names.is_mindspore(star) for star, _ in tree.script.scope.stars):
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
                elif names.is_mindspore(dotted) and not outer.owner:
                    beside = tree.places[node]
    others = (f"{_NAMES[package][0]}_{number}" for number in range(1, 1000))
    free = next((name for name in _NAMES[package] if _is_free(tree, name, package)), None)
    if free == package and beside.owner and tree.mentions(package):
        free = None  # a local import would hide the module's own from the lines above it
    return free or next(name for name in others if name not in tree.script.text), beside


def _import(name: str, package: str) -> str:
    return f"import {package}" + f" as {name}" * (name != package)


def _replaced(here: Layout, statements: list[str], last: list[str], comments: list[str]) -> Iterator[Edit]:
    """The statements in `last` follow the comment at the end of the line."""
    if statements:
        yield Edit(here.span, here.joined([*comments, *statements, *([] if here.is_alone else last)]))
        yield from (Edit(here.line_end, f"\n{here.left}{each}") for each in last if here.is_alone)
    elif comments or here.right.strip():
        whole = here.span._replace(end_column=here.line_end.column)
        yield Edit(whole, here.joined([*comments, *filter(None, [here.right.strip()])]))
    else:
        yield Edit(here.span._replace(column=1, end_line=here.span.end_line + 1, end_column=1), "")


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
            package = "os" if anchor.entry.kind == "variable" else names.PACKAGE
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
        found += _replaced(here, statements, [] if is_first else new, comments)
    for node, text in imports.items():
        here = layout(tree, node)
        found.append(Edit(here.start, here.joined([text, ""])))
    return found
