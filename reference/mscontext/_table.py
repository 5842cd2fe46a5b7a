"""A table of keys: the machinery that every context API shares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from typing import Any

from . import _release as release
from . import _state as state
from ._checks import Check, refusal

NO_DEFAULT: Any = object()


class Key:
    """One row of a table.

    `kind` is the declared type, checked for every argument of a call before any is applied. A value then
    passes through `checks`, and the result is stored in `slot`, which is the key's own name unless given.
    A key without checks cannot be set. A key with neither `default` nor `read` cannot be read.
    """

    def __init__(
        self,
        name: str,
        kind: type = object,
        default: Any = NO_DEFAULT,
        *checks: Check,
        read: Callable[[str], Any] | None = None,
        slot: str | None = None,
        devices: tuple[str, ...] = (),
        since: str | None = None,
        before: str | None = None,
    ) -> None:
        self.name = name
        self.kind = kind
        self.default = default
        self.checks = checks
        self.read = read
        self.slot = slot or name
        self.devices = devices
        self.exists = release.within(since, before)


class Table:
    """The rows that exist in this release, over a dict of values that several tables may share."""

    def __init__(self, title: str, values: dict[str, Any], *rows: Key) -> None:
        self.title = title
        self.values = values
        self.rows: dict[str, Key] = {}
        for row in (each for each in rows if each.exists):
            assert row.name not in self.rows, f"the ranges of two rows of {row.name} overlap"
            self.rows[row.name] = row
        self.kinds = {name: row.kind for name, row in self.rows.items() if row.kind is not object}
        self.writable = {name: row for name, row in self.rows.items() if row.checks}
        self.readable = {
            name: row for name, row in self.rows.items() if row.read or row.default is not NO_DEFAULT
        }
        self.reset()
        state.tracked(values)

    def reset(self) -> None:
        for row in self.rows.values():
            if row.default is not NO_DEFAULT:
                self.values[row.slot] = deepcopy(row.default)

    def check_types(self, settings: Mapping[str, Any]) -> None:
        kinds = self.kinds
        for name in settings:
            if name in kinds and not isinstance(settings[name], kinds[name]) and settings[name] is not None:
                raise refusal(TypeError, name, f"of type {kinds[name].__name__}", settings[name])

    def write(self, name: str, value: Any) -> None:
        row = self.writable.get(name)
        if row is None:
            raise self._unknown(name, "set", self.writable)
        for check in row.checks:
            value = check(name, value)
        self.values[row.slot] = value

    def update(self, settings: Mapping[str, Any]) -> None:
        """Apply `settings` in the caller's order. An error leaves the earlier ones applied."""
        self.check_types(settings)
        for name, value in settings.items():
            self.write(name, value)

    def in_table_order(self, settings: Mapping[str, Any]) -> list[str]:
        """The keys of `settings` in the order of the rows. An unknown one is refused before any is used."""
        for name in settings:
            if name not in self.writable:
                raise self._unknown(name, "set", self.writable)
        return [name for name in self.writable if name in settings]

    def read(self, name: str) -> Any:
        row = self.readable.get(name)
        if row is None:
            # Rule: fuzz.tuple-is-no-key
            if isinstance(name, tuple) and len(name) != 1:  # upstream formats its message with %
                raise refusal(TypeError, "attr_key", "of type str", name)
            raise self._unknown(name, "read", self.readable)
        return row.read(name) if row.read else self.values[row.slot]

    def _unknown(self, name: object, verb: str, known: Iterable[str]) -> ValueError:
        from difflib import get_close_matches  # only errors need it

        hint = "".join(f" Did you mean {near!r}?" for near in get_close_matches(str(name), list(known), 1))
        return ValueError(f"{self.title} of MindSpore {release.PROFILE} cannot {verb} {name!r}.{hint}")
