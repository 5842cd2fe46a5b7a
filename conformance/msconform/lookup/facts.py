"""The main facts about a key, and how they change between releases."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract import api, words
from ..contract.keys import Key
from ..contract.releases import PROFILES, version_of
from ..text import literal

_USUAL = {"effect": "stored", "repeats": "allowed", "a read": "changes nothing", "default": "unstated"}


def replacement(key: Key) -> str:
    return f"; use {key.replacement}" if key.replacement else ""


def facts(key: Key) -> dict[str, str]:
    """A key's type, values, default and devices, as far as it has them."""
    found = {
        "type": (words.types(key.constraints) or "any") if key.path else "",
        "values": "; ".join(words.values(key.constraints)),
        "default": literal(key.default) if key.has_default else "",
        "devices": ", ".join(key.devices),
        "effect": "none" if key.is_ignored else "",
        "a read": "locks it" if "read" in key.locked_by else "",
        "repeats": "refused" if key.once and not (key.parent and key.parent.once) else "",
    }
    return {name: text for name, text in found.items() if text}


def changes(old: Key, new: Key) -> list[str]:
    """How the facts of a key differ between two releases."""
    before, after = facts(old), facts(new)
    lines = []
    for name in {**before, **after}:
        if before.get(name) == after.get(name):
            continue
        if name == "values" and "enum" in old.schema and "enum" in new.schema:
            for verb, has, lacks in (("takes", new, old), ("no longer takes", old, new)):
                members = [literal(each) for each in has.schema["enum"] if each not in lacks.schema["enum"]]
                lines += [f"{verb} {', '.join(members)}"] if members else []
        else:
            usual = _USUAL.get(name, "any")
            lines.append(f"{name}: {before.get(name, usual)} -> {after.get(name, usual)}")
    return lines


def history(name: str) -> Iterator[str]:
    """A line for each release in which a key comes, changes, is deprecated or goes."""
    keys = api.history(name)
    for previous, profile in zip((None, *PROFILES), PROFILES):
        old, new = keys.get(previous or ""), keys.get(profile)
        events = changes(old, new) if old and new else ["added"] if new and previous else []
        if new and new.deprecation and not (old and old.deprecation):
            events.append(f"deprecated{replacement(new)}")
        if old and not new:
            events.append(f"removed{replacement(old)}")
        yield from (f"{version_of(profile)}: {event}" for event in events)


def listed(profile: str) -> dict[str, Key]:
    """The keys of a profile, less those that the contract leaves out."""
    return {name: key for name, key in api.keys(profile).items() if not key.is_left_out}
