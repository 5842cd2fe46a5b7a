"""Known deviations: the cases that an implementation is allowed to fail, each in one stated way."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

import yaml

from ..errors import UsageError
from ..files import formats, yamlfile
from ..files.writing import write_atomically
from .records import Report, Result

FORMAT = 1
NO_REASON = "not explained yet"


class Entry(TypedDict):
    instead: list[str]
    reason: str


@dataclass(frozen=True)
class Known:
    entries: dict[str, Entry] = field(default_factory=dict)  # by case id
    scope: dict[str, str] = field(default_factory=dict)  # the profile and level, where the file states them
    path: Path | None = None

    @classmethod
    def load(cls, path: Path) -> Known:
        """Raises InputError with the file, line and cause."""
        document = yamlfile.load(path)
        formats.check_document("known", document)
        scope = {name: document.data[name] for name in ("profile", "level") if name in document.data}
        return cls(document.data["deviations"] or {}, scope, path)

    def check_scope(self, profile: str, level: str) -> None:
        """A case can fail in one way at one profile or level and in another way at the next."""
        for name, value in (("profile", profile), ("level", level)):
            if self.scope.get(name, value) != value:
                raise UsageError(
                    f"{self.path} is for {name} {self.scope[name]}, and this run is at {value};"
                    f" give --{name} {self.scope[name]}, or keep a file for each"
                )

    def apply(self, result: Result) -> None:
        """Turn the listed failure into ``known``. Anything else that a listed case does is a failure."""
        entry = self.entries.get(result["id"])
        if entry is None or result["outcome"] == "not_applicable":
            return
        if result["outcome"] == "pass":
            result.update({"outcome": "fail", "reason": "this known deviation passes; remove the entry"})
        elif result["instead"] == entry["instead"]:
            result.update({"outcome": "known", "reason": entry["reason"]})
        else:
            listed = "; ".join(entry["instead"])
            result["reason"] = f"this known deviation fails in another way than: {listed}"

    def stale(self, ids: Collection[str]) -> list[str]:
        return sorted(set(self.entries).difference(ids))


def existing(path: Path) -> Known:
    """What a file that is about to be written holds now."""
    return Known.load(path) if path.exists() and (path.is_dir() or path.stat().st_size) else Known()


def write(path: Path, report: Report, ids: Collection[str]) -> int:
    """Write a run's deviations and return their number.

    ``ids`` are the cases that exist. Reasons, and entries for cases that did not run, are kept.
    """
    old = existing(path)
    old.check_scope(report["profile"], report["level"])
    entries = {case: entry for case, entry in old.entries.items() if case in ids}
    for result in report["cases"]:
        if "instead" in result:
            reason = entries[result["id"]]["reason"] if result["id"] in entries else NO_REASON
            entries[result["id"]] = {"instead": list(result["instead"]), "reason": reason}
        elif result["outcome"] != "not_applicable":
            entries.pop(result["id"], None)
    scope = {"profile": report["profile"], "level": report["level"]}
    data = {"format": FORMAT, **scope, "deviations": dict(sorted(entries.items()))}
    write_atomically(path, yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=200))
    return len(entries)


class _Dumper(yaml.SafeDumper):
    """Quotes each text that `yamlfile` would not read back as that text."""


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style = None if yamlfile.is_plain_text(text) and text.isprintable() else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)
