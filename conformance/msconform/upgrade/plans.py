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
    """The keys of a deprecated dict each have their own replacement, so they stand for it."""
    if key.path and key.children and not key.names_file and node.entries and not node.open:
        return False
    inherits = key.parent and key.parent.path and key.parent.deprecation and not key.parent.names_file
    return bool(key.deprecation or key.is_ignored or inherits)


def _member(call: Call, key: Key, node: Node, path: tuple[str, ...], tree: Tree | None, job: Job) -> Outdated:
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


def _members(tree: Tree | None, job: Job) -> list[Outdated]:
    found: dict[tuple[Span, Span], Outdated] = {}
    for judged in filter(None, map(job.judged, job.program.events)):
        for key, node, path in judged.written():
            if is_outdated(key, node):
                place = judged.call.span, node.start
                if place not in found:
                    found[place] = _member(judged.call, key, node, path, tree, job)
                found[place].runs.append(judged)
    return list(found.values())


def _settled(member: Outdated, job: Job) -> Advice | None:
    """The advice on a key that no edit is for."""
    entry, judged = member.entry, member.runs[0]
    if not member.path:
        return wording.for_function(member.key, judged.arguments, job.profile)
    if any(each.refusal.path[: len(member.path)] == member.path for each in judged.refused):
        return wording.in_short(member.key)
    if entry is NONE and member.key.replacement and not member.is_literal:
        return wording.by_value(member.key, job.profile)
    if entry.kind == "keep":
        return wording.keep(entry.name)
    if entry.targets and judged.target not in (None, *entry.targets):
        return wording.keep(f"{entry.name} does not replace it on {judged.target}")
    if lacking := [profile for profile in job.profiles if profile not in entry.releases]:
        lack = "it has an effect" if entry.kind == "remove" else f"{entry.name} does not replace it"
        return Advice(f"keep it while you support {lacking[0]}, where {lack}", advisory=True)
    if member.call.guards.version_test and entry.releases.since:
        return Advice(f"keep it if this branch is for releases before {entry.releases.since}", advisory=True)
    if entry.kind == "by-hand":
        return Advice(wording.with_conditions(f"use {entry.name}", stated_conditions(member)))
    return None


def _renamed(member: Outdated) -> Advice:
    name, judged = member.entry.name, member.runs[0]
    siblings = judged.arguments.at(*member.path[:-1])
    conditions = list(stated_conditions(member))
    if siblings and name in siblings.entries:
        return Advice(f"remove it, or {name}: both set the same")
    if siblings and siblings.open:
        conditions.append(f"no other argument is {name}")
    if not (member.call.syntax or judged.key.names_file):
        conditions.append("no code reads the key by its old name")
    text = wording.with_conditions(f"use {name}", conditions)
    return Advice(text, rename_key(member.call, member.path, name, conditions))


def _plan(job: Job) -> dict[tuple[Span, Span], Advice]:
    around = ScriptInProject(job.program.script, job.shared) if job.program.script else None
    advice: dict[Outdated, Advice] = {}
    groups: dict[tuple[str, str], list[Outdated]] = {}
    for member in _members(around.module.tree if around else None, job):
        if settled := _settled(member, job):
            advice[member] = settled
        elif member.entry.kind == "key":
            advice[member] = _renamed(member)
        else:
            groups.setdefault((member.entry.kind, member.entry.name or member.key.name), []).append(member)
    for members in groups.values():
        advice.update(Group(members, around).advice())
    return {(member.call.span, member.span): each for member, each in advice.items()}


def advice_for(call: Call, node: Node, job: Job) -> Advice:
    """For a key of which `is_outdated` holds."""
    return job.memo(_plan, job)[call.span, node.start]
