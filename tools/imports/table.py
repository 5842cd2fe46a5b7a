"""Join what is known of each release into the table that `msconform.contract.imports` reads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msconform.contract.imports import HAS, LACKS, PUBLIC, UNKNOWN

from .release import Release

Build = Mapping[str, Sequence[str]]  # the names of each module that a real build has imported
_MARKS = {True: HAS, False: LACKS, None: UNKNOWN}


class Table:
    def __init__(self, releases: Mapping[str, Release], builds: Mapping[str, Build]) -> None:
        self._releases = releases
        self._builds = {
            version: {module: set(names) for module, names in build.items()}
            for version, build in builds.items()
        }
        #: What a build has, though its text says otherwise. No text is believed about these.
        self.hidden = {
            (module, name)
            for version, build in self._builds.items()
            for module, names in build.items()
            for name in names
            if not name.startswith("__") and releases[version].has(module, name) is False
        }

    def _has_module(self, version: str, module: str) -> bool | None:
        return module in self._builds.get(version, ()) or self._releases[version].has_module(module)

    def _has(self, version: str, module: str, name: str) -> bool | None:
        release = self._releases[version]
        if not (is_there := self._has_module(version, module)):
            return is_there
        if (names := self._builds.get(version, {}).get(module)) is not None:
            if name in names or f"{module}.{name}" in release.sources:
                return True
            # The text may bind it only where an accelerator's toolkit is installed.
            return None if "__getattr__" in names or release.has(module, name) else False
        found = release.has(module, name)
        return None if found is False and (module, name) in self.hidden else found

    def _successor(self, module: str, name: str, marks: str) -> str | None:
        """What the last release with a name says to use instead, if the next one has that."""
        last = max(marks.rfind(HAS), marks.rfind(PUBLIC))
        if LACKS not in marks[last:]:
            return None
        before, after = (list(self._releases)[index] for index in (last, marks.index(LACKS, last)))
        for advised in self._releases[before].advice(module, name):
            for home in ("", "mindspore.", "mindspore.ops.", "mindspore.nn.", f"{module}."):
                holder, _, own = f"{home}{advised}".rpartition(".")
                if holder.startswith("mindspore") and self._has(after, holder, own):
                    return f"{holder}.{own}"
        return None

    def _entry(self, module: str) -> dict[str, Any]:
        exists = "".join(_MARKS[self._has_module(version, module)] for version in self._releases)
        names = {name for each in self._releases.values() for name in each.names(module).sure}
        names.update(*(build.get(module, ()) for build in self._builds.values()))
        public = {
            version: set(each.exported(module) or ())
            if "._" not in module and module in each.packages
            else ()
            for version, each in self._releases.items()
        }
        groups, successors = defaultdict(list), {}
        for name in sorted(name for name in names if not name.startswith("__")):
            found = {version: self._has(version, module, name) for version in self._releases}
            marks = "".join(
                PUBLIC if has and name in public[it] else _MARKS[has] for it, has in found.items()
            )
            if any(found.values()) and (HAS, LACKS) in zip(exists, marks):
                groups[marks].append(name)
                successors[name] = self._successor(module, name, marks)
        entry = {
            "exists": exists if LACKS in exists and HAS in exists else "",
            "names": {marks: " ".join(group) for marks, group in groups.items()},
            "successors": {name: successor for name, successor in successors.items() if successor},
        }
        return {field: value for field, value in entry.items() if value}

    def entries(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """By module. One that is the same in all releases has none."""
        modules = {module for each in self._releases.values() for module in each.sources}
        for module in sorted(modules.union(*self._builds.values())):
            if entry := self._entry(module):
                yield module, entry
