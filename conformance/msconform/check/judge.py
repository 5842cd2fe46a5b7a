"""Judge one call in one profile."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..contract import api
from ..contract.keys import Key
from ..contract.verdict import Refusal, refusals
from . import advice, catalogue, getters, guards, interplay
from .model import ERROR, NOTE, UNKNOWN, CallSite, Finding, Node
from .narrowing import narrowed


def _bind(call: CallSite, key: Key) -> tuple[Node, list[Finding]]:
    """All arguments by name, and what is wrong with the positional ones."""
    if not call.positional:
        return call.keywords, []
    names = key.parameters or ()
    named = dict(zip(names, call.positional))
    wrong = [
        Finding(node.start, ERROR, "bad-call", f"{call.name} gets {name} twice", "remove one")
        for name, node in call.keywords.entries.items()
        if name in named
    ]
    if len(call.positional) > len(names):
        if key.parameters is not None:
            takes, fix = f"at most {len(names)} arguments", f"its parameters are ({', '.join(names)})"
        else:
            takes, fix = "keywords only", "write KEY=VALUE, or ** before a dict"
        wrong.append(
            Finding(call.positional[len(names)].place, ERROR, "bad-call", f"{call.name} takes {takes}", fix)
        )
    return replace(call.keywords, value={**named, **call.keywords.entries}), wrong


class _Judge:
    def __init__(self, call: CallSite, key: Key, profile: str, device: str | None) -> None:
        self.call, self.key, self.profile, self.device = call, key, profile, device
        arguments, self.misplaced = _bind(call, key)
        self.arguments = interplay.without_unseen(key, arguments, profile)
        self.skipped = interplay.skipped(key, self.arguments, profile, device)

    def refusals(self) -> list[Refusal]:
        schema = self.key.content
        if self.skipped:
            lenient = {name: self.key.children[name].constraints.outer_type().schema for name in self.skipped}
            schema = {**schema, "properties": {**schema["properties"], **lenient}}
        found = refusals(narrowed(schema, self.arguments), self.arguments.plain())
        return [each for each in found if each.kind == "unknown" or each.value is not UNKNOWN]

    def accepting(self, path: tuple[Any, ...]) -> list[str]:
        """The other profiles that have the argument, and refuse nothing on the way to a part of it."""
        found = []
        for profile, key in api.history(self.call.name).items():
            if profile != self.profile:
                refused = [each.path for each in _Judge(self.call, key, profile, self.device).refusals()]
                above = [
                    other for other in refused if other == path or (other and other == path[: len(other)])
                ]
                found += [] if above else [profile]
        return found

    def node(self, path: tuple[Any, ...]) -> Node:
        node = self.arguments
        for part in path:
            if not node.children():  # MindSpore converted it to a list
                break
            node = node.value[part]
        return node

    def key_at(self, path: tuple[Any, ...]) -> Key | None:
        return api.keys(self.profile).get(".".join(map(str, (self.key.name, *path))))

    def subject(self, path: tuple[Any, ...]) -> str:
        return advice.label(path) or ("this file" if self.key.path else self.key.name)

    def unknown(self, refusal: Refusal) -> Iterator[Finding]:
        *above, name = refusal.path
        node, container = self.node(refusal.path), self.key_at(tuple(above))
        if node.implied:
            return
        cause = f"{self.subject(tuple(above))} has no key {advice.label([name]).strip('[]')}"
        if container and name in container.absent_children:
            fix = advice.releases(f"{container.name}.{name}", self.profile)
            finding = Finding(node.start, ERROR, "other-release", cause, fix)
            yield _guarded(finding, self.call, refusal.exception)
        else:
            fix = advice.for_unknown(name, container, self.profile)
            yield Finding(node.start, ERROR, "unknown-key", cause, fix)

    def refused(self, refusal: Refusal) -> Finding:
        node, subject = self.node(refusal.path), self.subject(refusal.path)
        if refusal.kind == "required":
            missing = " and ".join(
                name for name in refusal.constraints.schema["required"] if name not in node.entries
            )
            code, cause, fix = "missing-key", f"{subject} needs {missing}", "add it"
        else:
            cause, fix = advice.for_value(subject, refusal, node, self.key_at(refusal.path))
            is_dict = isinstance(node.value, dict)
            code = "wrong-type" if refusal.kind == "type" else "conflict" if is_dict else "bad-value"
        finding = Finding(node.start if node.entries else node.place, ERROR, code, cause, fix)
        if elsewhere := self.accepting(refusal.path):
            finding = replace(finding, fix=f"{advice.accepted_in(elsewhere)}; {fix}")
            return _guarded(finding, self.call, refusal.exception)
        return finding

    def notes(self, key: Key, node: Node, path: tuple[str, ...]) -> Iterator[Finding]:
        subject, replacement = self.subject(path), key.replacement
        fix = f"use {replacement}" if replacement else "remove it"
        if len(path) == 1 and path[0] in self.skipped:
            yield Finding(
                node.start, NOTE, "ignored", f"{subject} is ignored {self.skipped[path[0]]}", "remove it"
            )
            return
        if node.implied or (key.path and not path):
            pass
        elif key.is_ignored:
            yield Finding(node.start, NOTE, "ignored", f"{subject} has no effect", fix)
        elif key.deprecation:
            fix = fix if replacement else "it has no replacement"
            yield Finding(node.start, NOTE, "deprecated", f"{subject} is deprecated", fix)
        for name, child in node.entries.items():
            if name in key.children:
                yield from self.notes(key.children[name], child, (*path, name))

    def findings(self) -> Iterator[Finding]:
        for finding in self.misplaced:
            fits = any(not _bind(self.call, key)[1] for key in api.history(self.call.name).values())
            yield _guarded(finding, self.call, "TypeError") if fits else finding
        for refusal in self.refusals():
            yield from self.unknown(refusal) if refusal.kind == "unknown" else [self.refused(refusal)]
        yield from interplay.conflicts(self.call, self.arguments, self.profile)
        yield from self.notes(self.key, self.arguments, ())


def _guarded(finding: Finding, call: CallSite, exception: str) -> Finding:
    """What another release accepts is only a note where the script allows for that."""
    if not guards.protects(call.guard, exception):
        return finding
    return advice.softened(
        finding, "under a version test" if call.guard.version_test else "the error is caught"
    )


def _absent(call: CallSite, name: str, profile: str) -> Finding:
    is_file = name in catalogue.file_keys()
    cause = (
        f"there is no {name.rpartition('.')[2]} to read this file" if is_file else f"there is no {call.name}"
    )
    finding = Finding(call.keywords.place, ERROR, "other-release", cause, advice.releases(name, profile))
    return _guarded(finding, call, "AttributeError")


def _findings(call: CallSite, profile: str, device: str | None) -> Iterator[Finding]:
    name = catalogue.getters().get(call.name, call.name)
    key = api.keys(profile).get(name)
    if key is None:
        yield _absent(call, name, profile)
    elif name == call.name:
        yield from _Judge(call, key, profile, device).findings()
    else:
        for finding in getters.findings(call, profile):
            yield _guarded(finding, call, "ValueError") if finding.code == "other-release" else finding


def judge(call: CallSite, profile: str, device: str | None = None) -> list[Finding]:
    """`device` is the target of a call that names none."""
    return [advice.softened(finding, call.unused) for finding in _findings(call, profile, device)]
