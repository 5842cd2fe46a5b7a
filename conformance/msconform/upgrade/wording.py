"""The words of advice on an outdated key."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..analysis.nodes import Node
from ..check.findings import Fix
from ..contract import replacements
from ..contract.keys import Key
from ..contract.replacements import NONE, Replacement
from ..text import literal
from .outdated import Outdated

GIVES_CARDS = "gives each rank its own card, but not once set_device has an id"
NO_INIT = f"the job does not call init(), which {GIVES_CARDS}"


class Advice(NamedTuple):
    text: str
    fix: Fix | None = None
    advisory: bool = False  # there is nothing to do


def keep(reason: str) -> Advice:
    return Advice(f"keep it: {reason}", advisory=True)


def in_short(key: Key) -> Advice:
    return Advice(f"use {key.replacement}") if key.replacement else keep(NONE.name)


def for_function(function: Key, arguments: Node, profile: str) -> Advice:
    """An argument's value may give a better reason to keep a function than the function's own entry."""
    given = [(f"{function.name}.{name}", node.value) for name, node in arguments.entries.items()]
    entries = (replacements.find(name, profile, value) for name, value in (*given, (function.name, None)))
    return keep(next((entry for entry in entries if entry and entry.kind == "keep"), NONE).name)


def _action(entry: Replacement) -> str:
    if entry.kind == "variable":
        return f"set {entry.name}={entry.becomes}"
    if entry.kind == "call":
        return f"use ms.{entry.name}({', '.join(entry.arguments('').values())})"
    on = f" on {' or '.join(entry.targets)}" * bool(entry.targets)
    return "leave it out" if entry.kind == "remove" else f"use {entry.name}{on}"


def by_value(key: Key, profile: str) -> Advice:
    """For a value that is not known. Where a key takes True and False, its numbers are left out."""
    entries = replacements.in_release(key.name, profile)
    shown = [entry for entry in entries if isinstance(entry.value, bool)] or entries
    return Advice("; ".join(f"for {literal(entry.value)} {_action(entry)}" for entry in shown))


def instead(form: str, member: Outdated, together: list[Outdated]) -> str:
    """With no form, the key can go."""
    if not form:
        return "remove it" + ", since that is the default" * member.entry.still_read
    if not member.call.syntax:
        return f"use {form} in the code that applies this file"
    others = [each.span.seen_from(member.span) for each in together if each.call.span != member.call.span]
    return f"use {form}" + f", one call for this and {', '.join(dict.fromkeys(others))}" * bool(others)


def ruled_out(form: str, obstacle: str) -> Advice:
    return Advice(f"{form} cannot replace it here: {obstacle}" if form else f"it cannot go: {obstacle}")


def with_conditions(text: str, conditions: Iterable[str]) -> str:
    listed = ", and if ".join(conditions)
    return f"{text}, if {listed}" if listed else text
