"""For each outdated key of a file: what to write instead, and the edits that do it."""

from __future__ import annotations

import ast
import contextlib

from ..analysis.calls import syntax_at
from ..analysis.nodes import UNKNOWN, Node
from ..analysis.statements import Tree
from ..check.edits.keys import rename_key
from ..check.edits.statements import layout
from ..check.events import Call
from ..check.job import Job
from ..contract import replacements
from ..contract.keys import Key
from ..contract.replacements import NONE
from ..files.source import Span
from ..text import literal
from . import wording
from .groups import Group, stated_conditions
from .outdated import Outdated
from .script_in_project import ScriptInProject
from .wording import Advice


def is_outdated(key: Key, node: Node) -> bool:
    """Whether to report a key. A deprecated dict is not reported itself where its entries can be."""
    if key.path and key.children and not key.names_file and node.entries and not node.open:
        return False
    inherits = key.parent and key.parent.path and key.parent.deprecation and not key.parent.names_file
    return bool(key.deprecation or key.is_ignored or inherits)


def _outdated_key(
    call: Call, key: Key, node: Node, path: tuple[str, ...], tree: Tree | None, job: Job
) -> Outdated:
    syntax = syntax_at(call.syntax, path) if path else None
    is_literal = isinstance(syntax, ast.Constant) if call.syntax else node.is_known()
    entry = replacements.find(key.name, job.profile, node.value if is_literal else UNKNOWN) or NONE
    source = "..."
    if tree and syntax and entry.kind != "keep":
        with contextlib.suppress(RecursionError):
            source = layout(tree, syntax).text if syntax.lineno == syntax.end_lineno else ast.unparse(syntax)
    elif path and node.is_known():
        source = literal(node.plain())
    place = tree.place_of(call.syntax) if tree else None
    return Outdated(key, node, path, syntax, place, entry, source, is_literal)


def _outdated_keys(tree: Tree | None, job: Job) -> list[Outdated]:
    found: dict[tuple[Span, Span], Outdated] = {}
    for judged in filter(None, map(job.judged, job.program.events)):
        for key, node, path in judged.written():
            if is_outdated(key, node):
                place = judged.call.span, node.start
                if place not in found:
                    found[place] = _outdated_key(judged.call, key, node, path, tree, job)
                found[place].runs.append(judged)
    return list(found.values())


def _advice_without_edit(old: Outdated, job: Job) -> Advice | None:
    """The advice for a key that must stay or be changed by hand. None if an edit can replace it."""
    entry, judged = old.entry, old.runs[0]
    if not old.path:
        return wording.for_function(old.key, judged.arguments, job.profile)
    if old.call.by_wrapper and entry.kind == "call":
        return wording.keep(
            "it is MindFormers that passes it on, and only a change to its code could replace it"
        )
    if any(each.refusal.path[: len(old.path)] == old.path for each in judged.refused):
        return wording.in_short(old.key)
    if entry is NONE and old.key.replacement and not old.is_literal:
        return wording.by_value(old.key, job.profile)
    if entry.kind == "keep":
        return wording.keep(entry.name)
    if entry.targets and judged.target not in (None, *entry.targets):
        return wording.keep(f"{entry.name} does not replace it on {judged.target}")
    if lacking := [profile for profile in job.profiles if profile not in entry.releases]:
        lack = "it has an effect" if entry.kind == "remove" else f"{entry.name} does not replace it"
        return Advice(f"keep it while you support {lacking[0]}, where {lack}", advisory=True)
    if old.call.guards.version_test and entry.releases.since:
        return Advice(f"keep it if this branch is for releases before {entry.releases.since}", advisory=True)
    if entry.kind == "by-hand":
        return Advice(wording.with_conditions(f"use {entry.name}", stated_conditions(old)))
    return None


def _renamed(old: Outdated) -> Advice:
    name, judged = old.entry.name, old.runs[0]
    siblings = judged.arguments.at(*old.path[:-1])
    conditions = list(stated_conditions(old))
    if siblings and name in siblings.entries:
        return Advice(f"remove it, or {name}: both set the same")
    if siblings and siblings.open:
        conditions.append(f"no other argument is {name}")
    if not (old.call.syntax or judged.key.names_file):
        conditions.append("no code reads the key by its old name")
    text = wording.with_conditions(f"use {name}", conditions)
    return Advice(text, rename_key(old.call, old.path, name, conditions))


def _plan(job: Job) -> dict[tuple[Span, Span], Advice]:
    """The advice for each outdated key. Keys that one new call replaces are planned together."""
    script = ScriptInProject(job.program.module, job.shared) if job.program.module else None
    advice: dict[Outdated, Advice] = {}
    groups: dict[tuple[str, str], list[Outdated]] = {}
    for old in _outdated_keys(script.module.tree if script else None, job):
        if without_edit := _advice_without_edit(old, job):
            advice[old] = without_edit
        elif old.entry.kind == "key":
            advice[old] = _renamed(old)
        else:
            groups.setdefault((old.entry.kind, old.entry.name or old.key.name), []).append(old)
    for group in groups.values():
        advice.update(Group(group, script).advice())
    return {(old.call.span, old.span): each for old, each in advice.items()}


def advice_for(call: Call, node: Node, job: Job) -> Advice:
    """For a key of which `is_outdated` holds."""
    return job.memo(_plan, job)[call.span, node.start]
