"""Known deviations: the cases that an implementation is allowed to fail, each in one stated way."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable, TypedDict

from ..contract import releases
from ..errors import UsageError
from . import migrations
from .records import Result

NO_REASON = "not explained yet"


class Entry(TypedDict):
    instead: list[str]
    reason: str


def lines_of(instead: str | list[str]) -> list[str]:
    return [instead] if isinstance(instead, str) else instead


@dataclass(frozen=True)
class Known:
    entries: dict[str, Entry] = field(default_factory=dict)  # by case id
    scope: dict[str, str] = field(default_factory=dict)  # the profile and level, where the file states them
    path: Path | None = None
    data: dict[str, Any] = field(default_factory=dict)  # the file as it is written

    @classmethod
    def load(cls, path: Path) -> Known:
        """Raises InputError with the file, line and cause."""
        from ..files import formats, yamlfile  # slow to import, and most runs have no such file

        document = yamlfile.load(path)
        formats.check_document("known", document)
        scope = {name: document.data[name] for name in ("profile", "level") if name in document.data}
        if "profile" in scope:
            try:
                scope["profile"] = releases.PROFILES[releases.position(scope["profile"])]
            except KeyError:
                raise document.error(
                    f"{scope['profile']} is not the name of a profile", ["profile"]
                ) from None
        entries = dict(document.data.get("deviations") or {})
        for name, cause in (document.data.get("causes") or {}).items():
            for case, instead in cause["cases"].items():
                if case in entries:
                    raise document.error(f"{case} is listed twice", ["causes", name, "cases", case])
                entries[case] = Entry(instead=lines_of(instead), reason=cause["reason"])
        return cls(entries, scope, path, document.data)

    @property
    def profile(self) -> str | None:
        return self.scope.get("profile")

    def check_scope(self, profile: str, level: str) -> None:
        """A case can fail in one way at one profile or level and in another way at the next."""
        for name, value in (("profile", profile), ("level", level)):
            if self.scope.get(name, value) != value:
                raise UsageError(
                    f"{self.path} is for {name} {self.scope[name]}, and this run is at {value};"
                    f" give --{name} {self.scope[name]}, or keep a file for each"
                )

    def apply(
        self, result: Result, redacted: Sequence[str] = (), redact: Callable[[list[str]], list[str]] = list
    ) -> None:
        """Turn the listed failure into ``known``. Anything else that a listed case does is a failure.

        ``redacted`` is the same failure with every inherited value taken out, for `migrations.old_pins`.
        The entry is put through `redact` too, since an older one may hold what is now taken out.
        """
        entry = self.entries.get(result["id"])
        if entry is None or result["outcome"] == "not_applicable":
            return
        if result["outcome"] == "pass":
            result.update({"outcome": "fail", "reason": "this known deviation passes; remove the entry"})
        elif any(
            pin in (entry["instead"], redact(entry["instead"]))
            for pin in (result["instead"], *migrations.old_pins(result, list(redacted)))
        ):
            result.update({"outcome": "known", "reason": entry["reason"]})
        else:
            listed = "; ".join(redact(entry["instead"]))
            result["reason"] = f"this known deviation fails in another way than: {listed}"

    def stale(self, ids: Collection[str]) -> list[str]:
        return sorted(set(self.entries).difference(ids))


def existing(path: Path) -> Known:
    """What a file that is about to be written holds now."""
    return Known.load(path) if path.exists() and (path.is_dir() or path.stat().st_size) else Known()
