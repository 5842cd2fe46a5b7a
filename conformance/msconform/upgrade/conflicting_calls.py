"""Find other calls that make a fix unsafe, such as a second ``set_context(device_id=...)``."""

from __future__ import annotations

import ast
import re

from ..analysis.api_uses import ANY, ApiUse
from ..analysis.calls import items
from ..check.judging.in_force import SET_DEVICE
from ..contract import replacements
from .outdated import ID, Outdated

CURRENT_DEVICE = "get_current_device"  # it sees the id of set_device, and not that of the key


def _names(member: Outdated) -> set[str]:
    """A nested key can also be read, and often set, by a flat name."""
    return {*member.path, *re.findall(r'"(\w+)"', member.key.read_call or "")}


class ConflictingCalls:
    """Of the keys that one function, variable or removal replaces."""

    def __init__(self, members: list[Outdated]) -> None:
        entry = members[0].entry
        self.members = members
        self.function = entry.name if entry.kind == "call" else ""
        self.pins_id = any(member.parameter == ID for member in members)
        self.unread = {name for member in members if not member.entry.still_read for name in _names(member)}
        self._own = {member.path[0] for member in members}
        self._places = {(member.call.syntax, member.path[0]) for member in members}
        self._outranked = {name for member in members for name in _names(member)}
        for name, entries in replacements.table().items():
            if any(
                each.name == self.function and (self.pins_id or each.parameter != ID)
                for each in entries
                if each.kind == "call"
            ):
                self._outranked.add(name.split(".")[1])

    @property
    def subject(self) -> str:
        return "a device" if self.function == SET_DEVICE else " or ".join(sorted(self._own))

    def _is_idle(self, use: ApiUse) -> bool:
        """Whether it writes only other entries of a dict, or another key's default."""
        value = dict(items(use.node)).get(use.key)
        if nested := {member.path[1] for member in self.members if member.path[1:]}:
            return bool(items(value)) and all(name not in (None, *nested) for name, _ in items(value))
        if not isinstance(value, ast.Constant) or use.key in self._own:
            return False
        entry = replacements.find(f"{use.function}.{use.key}", self.members[0].profile, value.value)
        return bool(entry and entry.kind == "remove")

    def include(self, use: ApiUse) -> bool:
        if use.function != self.members[0].key.function:
            return use.function == self.function or (use.function == CURRENT_DEVICE and self.pins_id)
        if use.is_read:
            return bool(self.unread) and use.key in (ANY, *self.unread)
        is_own = (use.node, use.key) in self._places
        return use.key in (ANY, *self._outranked) and not (is_own or self._is_idle(use))
