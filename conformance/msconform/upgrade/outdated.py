"""A key that has something to be written instead, and the one statement that several such keys may share."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..analysis.nodes import Node
from ..analysis.statements import Place
from ..check.events import Call
from ..check.judging.arguments import Judged
from ..check.judging.in_force import SET_DEVICE
from ..contract import api, replacements
from ..contract.keys import Key
from ..contract.replacements import Replacement
from ..files.source import Span
from ..text import literal

TARGET, ID = "device_target", "device_id"


@dataclass(eq=False)
class Outdated:
    key: Key
    node: Node
    path: tuple[str, ...]
    syntax: ast.expr | None  # of the value, if it stands in the call itself
    place: Place | None  # of the call, if that is a statement by itself
    entry: Replacement
    source: str  # the value in Python, on one line
    is_literal: bool  # unlike a name, which its author may give another value tomorrow
    runs: list[Judged] = field(default_factory=list)  # its call, for each time that it is seen to run

    @property
    def call(self) -> Call:
        return self.runs[0].call

    @property
    def profile(self) -> str:
        return self.runs[0].profile

    @property
    def span(self) -> Span:
        return self.node.start

    @property
    def parameter(self) -> str | None:
        return self.entry.parameter

    def nearest(self, others: list[Outdated]) -> Outdated:
        return min(others, key=lambda each: abs(each.span.line - self.span.line))


class Merge(NamedTuple):
    """Keys that become one statement."""

    members: list[Outdated]
    anchor: Outdated  # the one beside whose call it goes

    @property
    def arguments(self) -> dict[str | None, str]:
        return {each.parameter: each.source.replace("'", '"') for each in self.members}


def new_form(members: list[Outdated], package: str, sources: Mapping[Outdated, str] | None = None) -> str:
    """Python source for what replaces keys that share a function or variable."""
    entry = members[0].entry
    given = [(each.entry, sources[each] if sources else each.source) for each in members]
    if entry.kind == "variable":
        value = entry.new_value(given[0][1])
        return f"{package}.environ[{literal(entry.name)}] = " + (f"({value})" if "\n" in value else value)
    arguments = {name: value for each, _ in given for name, value in each.others.items()}
    for each, source in given:
        arguments.update(each.arguments(source))
    if entry.name == SET_DEVICE:
        arguments.setdefault(TARGET, f"{package}.get_context({literal(TARGET)})")
    parameters = api.functions(members[0].profile)[entry.name].parameters or ()
    return f"{package}.{replacements.call_source(entry.name, parameters, arguments)}"
