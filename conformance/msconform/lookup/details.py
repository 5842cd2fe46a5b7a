"""All that the schemas say about a function or key in one release, as labelled lines."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from ..contract import api, calls, demands, late, names, replacements
from ..contract.constraints import Constraints
from ..contract.keys import Key
from ..contract.values import expected_value
from ..engine import wording
from ..text import literal

Details = dict[str, list[str]]

_READS_AS = {
    "text": "the value as Python's str() writes it",
    "digit": '"1" for a true value and "0" for a false one',
    "json": "the value as a text, as Python's json.dumps() writes it",
    "float32": "a float, rounded to 32 bits",
    "gigabytes": "the number before GB as a float, rounded to 32 bits",
    "bytes": "an int: the number before GB times 2 to the 30th, rounded down",
    "path": "the absolute path, with links resolved",
    "lower": "the text in lower case",
    "lists": "the value with each tuple as a list",
}
_ASPECTS = {"default": "its default", "read": "the form that is read back", "refusals": "what it refuses"}


def _signature(function: Key) -> Iterator[str]:
    if function.parameters is None:
        yield "keywords only; an argument by position raises TypeError"
    else:
        yield ", ".join(function.parameters) or "no arguments"


def _keys_below(key: Key) -> Iterator[str]:
    content = Constraints(key.content)
    if key.names_file:
        yield f"the file holds JSON: {demands.of_type(content)}"
    if key.required:
        yield f"{' and '.join(key.required)} must be given; else {content.exception('required')}"
    if key.refuses_unknown_keys:
        yield f"an unknown one raises {content.exception('unknown')}"


def _effects(key: Key) -> Iterator[str]:
    if key.is_ignored:
        yield "none: the value is not stored"
    if key.later_form:
        yield f"it acts only as a list of {key.later_form}"
    for value, effects in demands.effects_by_value(key).items():
        if parts := list(_effect(effects)):
            subject = f"each {value} value" if value in ("accepted", "refused") else value
            yield f"{subject} {'; '.join(parts)}"
    for other, rule in key.affects.items():
        yield f"one value bears on the next ({rule})" if other == key.name else f"changes {other} ({rule})"
    if key.resets:
        yield f"restores the defaults of {', '.join(key.resets)}"


def _effect(effects: Mapping[str, Any]) -> Iterator[str]:
    if "raises" in effects:
        yield f"raises {effects['raises']}"
    yield from (wording.variable(*change) for change in effects.get("env", {}).items())
    yield from (wording.path(*change) for change in effects.get("files", {}).items())
    if effects.get("warns"):
        yield "may give warnings" if effects["warns"] == "any" else wording.warnings_about(effects["warns"])


def _reading(key: Key) -> Iterator[str]:
    if key.read_call:
        yield key.read_call + (f" gives {_READS_AS[key.reads_as]}" if key.reads_as else "")
        for value, effects in demands.effects_by_value(key).items():
            if "reads" in effects:
                yield f"{value} reads as {literal(expected_value(effects['reads']))}"
    if key.live:  # this and per_thread hold the id of the rule that says so
        yield f"the getter returns the stored object, and no copy (exact: {key.live})"
    if key.per_thread:
        yield f"each thread has a value of its own (exact: {key.per_thread})"


def _locking(key: Key) -> Iterator[str]:
    if key.once and not (key.parent and key.parent.once):
        again = "a second call" if key.once == "call" else "a second call with another value"
        yield f"{again} raises {key.constraints.exception('repeat')}"
    if "read" in key.locked_by:
        yield "once it has been read, another value raises TypeError, even if it was never set (exact)"
    for each in late.consequences(key):
        what = "another value" if each.outcome == "TypeError" else "a call"
        what += " for that device" * each.same_device
        outcome = "gives a warning" if each.outcome == "warning" else f"raises {each.outcome}"
        unless = f", unless {' or '.join(each.unless)} came first" if each.unless else ""
        yield f"once {' or '.join(each.devices)} has started, {what} {outcome}{unless} (exact)"
    if devices := late.missed_on(key):
        yield f"once {' or '.join(devices)} has started, it is accepted and comes too late to act"


def _deprecation(key: Key, profile: str) -> Iterator[str]:
    if key.deprecation:
        named = ", ".join((key.name.rpartition(".")[2], *key.deprecation.names))
        yield f"setting it logs a notice that names {named}" if key.deprecation.notice else "in the docs only"
        if key.replacement:
            yield f"use {key.replacement}"
        kept = (entry for entry in replacements.in_release(key.name, profile) if entry.kind == "keep")
        for entry in kept:
            reason = entry.name  # an entry of this kind has no successor to name
            yield f"keep {'it' if entry.is_general else literal(entry.value)}: {reason}"


def _undocumented(key: Key) -> Iterator[str]:
    yield from demands.disputed(key)
    has = {"default": key.has_default, "read": key.read_call, "refusals": True}
    if key.is_undocumented():
        yield "all of it"
    elif aspects := [
        words for aspect, words in _ASPECTS.items() if has[aspect] and key.is_undocumented(aspect)
    ]:
        yield ", ".join(aspects)


def _devices(key: Key) -> Iterator[str]:
    if key.devices:
        yield f"{' and '.join(key.devices)}; skipped with a warning on any other target"
    elif not key.path and key.target != "CPU":
        yield key.target


def of_key(key: Key, profile: str) -> Details:
    constraints = key.constraints
    found = {
        "takes": [] if key.path else _signature(key),
        "type": [demands.of_type(constraints) or ("any object" if key.is_object else "any")]
        if key.path
        else [],
        "values": demands.of_value(constraints),
        "keys": _keys_below(key),
        "default": [literal(key.default)] if key.has_default else [],
        "read with": _reading(key),
        "devices": _devices(key),
        "effects": _effects(key),
        "locking": _locking(key),
        "deprecated": _deprecation(key, profile),
        "exact only": _undocumented(key),
    }
    return {label: lines for label, each in found.items() if (lines := list(each))}


def read_by(getter: str, profile: str) -> list[str]:
    """The names that a getter takes. For a getter without arguments, the keys of the dict that it returns."""
    found = []
    for key in api.keys(profile).values():
        call = calls.parse(key.read_call) if key.read_call and not key.is_left_out else None
        if call and call.function == getter:
            found.append(str(call.args[0]) if call.args else key.path[-1])
    return sorted(set(found))


def constants(profile: str) -> dict[str, str]:
    """The constants of the module context, each with its value as a literal."""
    members = (each for module in names.modules() for each in names.members(module, profile).values())
    return {
        each.path.removeprefix("context."): literal(each.value) for each in members if each.kind == "constant"
    }
