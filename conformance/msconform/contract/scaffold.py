"""What a derived case needs around a key, such as an earlier call, a sibling key or a file.

The schemas give these in their x-case- keywords, which state nothing about the API itself.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .keys import Key, for_value

SETTINGS_FILE = "settings.json"


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Scaffold:
    key: Key

    @property
    def setup(self) -> list[str]:
        """The calls that must come before the key is set."""
        return [call for each in self.key.lineage() for call in each.schema.get("x-case-setup", ())]

    @property
    def companions(self) -> dict[str, Any]:
        """The keys to pass beside this one."""
        return dict(self.key.schema.get("x-case-with", {}))

    @property
    def companions_of_unknown(self) -> dict[str, Any]:
        """The keys to pass beside an unknown one below this one."""
        return dict(self.key.content.get("x-case-with-unknown", {}))

    @property
    def files(self) -> dict[str, Any]:
        """The files that the examples name."""
        return dict(self.key.inherited("x-case-files", {}))

    @property
    def hooks(self) -> list[str]:
        return list(self.key.inherited("x-case-hooks", ()))

    @property
    def undone_by(self) -> list[Key]:
        """The keys in the same dict that undo this one."""
        parent = self.key.parent
        return list(parent.walk()) if parent and self.key.schema.get("x-case-alone") else []

    @property
    def refused(self) -> list[Any]:
        """Values of the right type that are refused, where no member or bound suggests any."""
        return list(self.key.schema.get("x-case-refused", ()))

    @property
    def tuples(self) -> list[Any]:
        """Accepted values that JSON cannot spell."""
        return list(map(_as_tuples, self.key.schema.get("x-case-tuples", ())))

    def notes(self, value: Any, accepted: bool) -> Mapping[str, Any]:
        """The ``level``, ``devices`` and ``hooks`` of a value's case, or a reason to ``skip`` it."""
        return for_value(self.key.schema.get("x-case-notes", {}), value, accepted)

    def arguments(self, value: Any, file: str = SETTINGS_FILE) -> tuple[dict[str, Any], dict[str, Any]]:
        """The keyword arguments that give the key a value, and the files that they need."""
        key, files = self.key, self.files
        while key.parent:
            value = {**Scaffold(key).companions, key.path[-1]: value}
            key = key.parent
            if key.names_file:
                files[file], value = json.dumps(value), file
        return value, files

    def unknown_child(self, name: str) -> Key:
        """A key below this one that this release does not have."""
        return self.key.child(name, {"x-case-with": self.companions_of_unknown})
