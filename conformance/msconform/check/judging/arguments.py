"""Validate the arguments of one call against one release's schema, even where they are only partly known."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from ...analysis.nodes import UNKNOWN, Node
from ...contract import api, relations
from ...contract.keys import Key
from ...contract.verdict import Refusal, refusals
from ..events import Call
from ..findings import ERROR, Finding
from . import advice, in_force, skipping
from .partly_known import narrowed

Path = tuple[Any, ...]
_MAX_VARIANTS = 32
_MAX_ANSWERS = 10_000
_ANSWERS: dict[tuple[Any, ...], list[Refusal]] = {}  # projects repeat their calls, and releases their schemas


class Refused(NamedTuple):
    refusal: Refusal
    node: Node  # the part that is refused

    @property
    def is_conflict(self) -> bool:
        """Whether the keys of a dict are refused together."""
        return self.refusal.kind == "value" and isinstance(self.node.value, dict)


def _at(node: Node, path: Path) -> Node:
    for part in path:
        if not node.children():  # the path goes into a value that has no parts in the source
            break
        node = node.value[part]
    return node


def _signature(node: Node) -> str:
    """All of a value that its verdict depends on."""
    if not node.children():
        return f"{node.value!r}{node.open}"
    inner = ",".join(map(_signature, node.children()))
    return f"{type(node.value).__name__}{list(node.entries)}({inner}){node.open}"


def _variants(node: Node) -> Iterator[tuple[Path, Node]]:
    """The value with one unknown part made as definite as it can be, and the path to that part."""
    for option in node.options:
        option = option._replace(key_span=node.key_span)
        if node.origin:
            option = option._replace(span=node.span, origin=option.origin or option.span)
        yield from [((), option)] if option.value is not UNKNOWN else _variants(option)
    if node.kind and not node.options:
        yield (), node._replace(value=node.kind())  # any value of the type shows whether the type is taken
    items = node.entries.items() if isinstance(node.value, dict) else enumerate(node.children())
    for name, child in items:
        for path, variant in _variants(child):
            value: Any = dict(node.value) if isinstance(node.value, dict) else list(node.value)
            value[name] = variant
            yield (name, *path), node._replace(value=type(node.value)(value))


def _refuses_the_type(refusal: Refusal) -> bool:
    """Whether every value of this type is refused, as any text is where the choices are all numbers."""
    members = refusal.constraints.members or ()
    texts = {isinstance(member, str) for member in members}
    return refusal.kind == "type" or texts == {not isinstance(refusal.value, str)}


class Judged:
    """One call, judged for one release: which of its arguments are refused, and which are skipped.

    The checks share this object, and each reports its own part of the result. A path leads from the call's
    arguments to a nested entry, as in ``("ascend_config", "precision_mode")``. Where `key` itself has a path,
    the "call" is the content of a JSON file which that key names.
    """

    def __init__(self, call: Call, key: Key, profile: str, device: str | None) -> None:
        self.call, self.key, self.profile, self.device = call, key, profile, device
        self.target = in_force.target(call, profile, device)
        given = call.keywords._replace(value=in_force.arguments(call, profile))
        self.arguments = skipping.without_unchecked(call, given, profile)  # all of them, by name
        self.skipped = skipping.skipped(call, key, profile, self.target)  # by name, the reason

    def _refusals(self, arguments: Node) -> list[Refusal]:
        question = (id(self.key), _signature(arguments), *self.skipped)
        if question not in _ANSWERS:
            if len(_ANSWERS) > _MAX_ANSWERS:
                _ANSWERS.clear()
            schema = self.key.content
            if self.skipped:
                lenient = {
                    name: self.key.children[name].constraints.outer_type().schema for name in self.skipped
                }
                schema = {**schema, "properties": {**schema["properties"], **lenient}}
            _ANSWERS[question] = refusals(narrowed(schema, arguments), arguments.plain())
        return _ANSWERS[question]

    def _refused(self, arguments: Node) -> Iterator[Refused]:
        for refusal in self._refusals(arguments):
            if refusal.kind == "unknown" or refusal.value is not UNKNOWN:
                node = _at(arguments, refusal.path)
                if node.kind is None or refusal.kind == "unknown":
                    yield Refused(refusal, node)
                elif _refuses_the_type(refusal):
                    yield Refused(replace(refusal, kind="type"), node)

    @cached_property
    def refused(self) -> list[Refused]:
        found = list(self._refused(self.arguments))
        for path, variant in itertools.islice(_variants(self.arguments), _MAX_VARIANTS):
            if any(each.node.kind is str and each.refusal.path == path for each in found):
                continue  # a variable's default is wrong for the same reason as its value
            below = (each for each in self._refused(variant) if each.refusal.path[: len(path)] == path)
            found += [each for each in below if each.refusal.path != path or each.refusal.kind != "unknown"]
        return found

    def accepts(self, name: str) -> bool:
        """Whether an argument is given, and nothing in it is refused or skipped."""
        wrong = any(each.refusal.path[:1] == (name,) for each in self.refused)
        return name in self.arguments.entries and name not in self.skipped and not wrong

    @cached_property
    def _elsewhere(self) -> dict[str, set[Path]]:
        """What each other release that has the function refuses."""
        others = {
            profile: key for profile, key in api.history(self.call.name).items() if profile != self.profile
        }
        one_of_each = {id(key): profile for profile, key in others.items()}  # most releases share a schema
        alike = {
            same: Judged(self.call, others[each], each, self.device) for same, each in one_of_each.items()
        }
        return {
            profile: {each.refusal.path for each in alike[id(key)].refused} for profile, key in others.items()
        }

    def accepting(self, path: Path) -> list[str]:
        """The other profiles that refuse nothing on the way to a part of an argument."""
        way = {path, *(path[:length] for length in range(1, len(path)))}
        return [profile for profile, refused in self._elsewhere.items() if way.isdisjoint(refused)]

    def key_at(self, path: Path) -> Key | None:
        return api.keys(self.profile).get(".".join(map(str, (self.key.name, *path))))

    def subject(self, path: Path) -> str:
        return advice.label(path) or ("this file" if self.key.path else self.key.name)

    def written(self) -> Iterator[tuple[Key, Node, Path]]:
        """The function and each known key that the user wrote and that is not skipped."""
        pending: list[tuple[Key, Node, Path]] = [(self.key, self.arguments, ())]
        for key, node, path in pending:
            if not node.implied and (path or not key.path):
                yield key, node, path
            names = [
                name for name in node.entries if name in key.children and (path or name not in self.skipped)
            ]
            pending += [(key.children[name], node.entries[name], (*path, name)) for name in names]

    def default(self, name: str) -> Any:
        return api.keys(self.profile)[name].default

    def unknown_keys(self, in_other_releases: bool) -> Iterator[tuple[Node, Key | None, str, Refusal]]:
        """The keys that this release lacks, each with the key that holds it and the text for a finding.

        With `in_other_releases`, only those that another release has. Without, only those that none has.
        """
        for refusal, node in self.refused:
            if refusal.kind == "unknown" and not node.implied:
                above, name = refusal.path[:-1], refusal.path[-1]
                container = self.key_at(above)
                if in_other_releases == bool(container and name in container.absent_children):
                    cause = f"{self.subject(above)} has no key {advice.label([name]).strip('[]')}"
                    yield node, container, cause, refusal

    def finding(self, refused: Refused, cause: str, fix: str) -> Finding:
        """The error for a refused value. One that another release takes may be guarded against."""
        refusal, node = refused
        cause += f" (from {node.origin.seen_from(node.span)})" if node.origin else ""
        elsewhere = self.accepting(refusal.path)
        fix = f"{advice.accepted_in(elsewhere)}; {fix}" if elsewhere else fix
        finding = Finding(node.start if node.entries else node.span, ERROR, cause, fix, related=node.origins)
        if self.is_for_another_target and (
            refusal.kind == "value"
            or not relations.in_release(self.profile).other_target[self.key.name].checks_types
        ):
            return finding.softened(f"the call is skipped on {self.target}")
        return finding.softened(self.call.guards.excuse(refusal.exception) if elsewhere else "")

    def explained(self, refused: Refused) -> Finding:
        path = refused.refusal.path
        finding = self.finding(refused, *advice.for_value(self.subject(path), *refused, self.key_at(path)))
        return replace(finding, fix=advice.quoting(*refused))

    @property
    def is_for_another_target(self) -> bool:
        """Whether the whole function does nothing on this target."""
        is_other = self.key.target != "CPU" and self.target not in (None, self.key.target)
        return is_other and self.key.name in relations.in_release(self.profile).other_target
