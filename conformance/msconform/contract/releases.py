"""The releases of MindSpore that the contract knows, and ranges of them. A profile is a release's name."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ..errors import UsageError

# fmt: off
VERSIONS = (
    "1.10.0", "1.10.1",
    "2.0.0rc1", "2.0.0",
    "2.1.0", "2.1.1",
    "2.2.0", "2.2.1", "2.2.10", "2.2.11", "2.2.12", "2.2.13", "2.2.14",
    "2.3.0", "2.3.1",
    "2.4.0", "2.4.1", "2.4.10",
    "2.5.0",
    "2.6.0",
    "2.7.0", "2.7.1", "2.7.2",
    "2.8.0",
    "2.9.0",
    "2.10.0",
)
# fmt: on
#: These releases go by a short name. Every other goes by its version.
SHORT_NAMES = {
    "1.10.0": "1.10",
    "2.0.0rc1": "2.0",
    "2.2.14": "2.2",
    "2.4.0": "2.4",
    "2.5.0": "2.5",
    "2.6.0": "2.6",
    "2.7.2": "2.7",
    "2.10.0": "2.10",
}
PROFILES = tuple(SHORT_NAMES.get(version, version) for version in VERSIONS)
DEFAULT_PROFILE = "2.4"

_POSITIONS = {name: position for names in (VERSIONS, PROFILES) for position, name in enumerate(names)}
_VERSION = re.compile(r"v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9}))?(?!\d)")


def position(name: str) -> int:
    """Where a profile or a known version stands among the releases."""
    return _POSITIONS[name]


def version_of(profile: str) -> str:
    return VERSIONS[position(profile)]


def _series(name: str) -> list[str]:
    """The known versions that a name such as ``2.4`` or ``2.4.1`` covers."""
    found = [version for version in VERSIONS if version == name or version.startswith(f"{name}.")]
    if not found:
        raise UsageError(f"{name} is no known release; the releases are {', '.join(VERSIONS)}")
    return found


@dataclass(frozen=True)
class Range:
    """The releases from ``since`` up to, but without, ``before``. Each is a full version or None."""

    since: str | None = None
    before: str | None = None

    def __post_init__(self) -> None:
        for version in filter(None, (self.since, self.before)):
            if version not in VERSIONS:
                raise UsageError(f"{version} is no known release; the releases are {', '.join(VERSIONS)}")

    @classmethod
    def written(cls, since: str | None = None, before: str | None = None, until: str | None = None) -> Range:
        """A range as a rule file states it: ``until`` is inclusive, and ``2.4`` covers every 2.4.x."""
        if before and until:
            raise UsageError("give before or until, not both")
        if until:
            before = (*VERSIONS, None)[position(_series(until)[-1]) + 1]
        return cls(since and _series(since)[0], before and _series(before)[0])

    def __contains__(self, profile: str) -> bool:
        first = position(self.since) if self.since else 0
        return first <= position(profile) < (position(self.before) if self.before else len(VERSIONS))

    def profiles(self) -> tuple[str, ...]:
        return tuple(profile for profile in PROFILES if profile in self)


def alike(profile: str, boundaries: Iterable[str]) -> tuple[str, ...]:
    """The profiles that none of these versions, at which something changes, separates from this one."""
    ordered = sorted(boundaries, key=position)
    reached = [version for version in ordered if position(version) <= position(profile)]
    return Range(reached[-1] if reached else None, (*ordered, None)[len(reached)]).profiles()


def numbers(version: str) -> tuple[int, ...]:
    match = _VERSION.match(version)
    if not match:
        raise UsageError(
            f"{version!r} is no MindSpore version; give one from {VERSIONS[0]} to {VERSIONS[-1]},"
            f" such as {DEFAULT_PROFILE} or 2.3.1"
        )
    return tuple(int(part) for part in match.groups() if part)


def resolve(version: str) -> tuple[str, str | None]:
    """The profile for any version, with a notice unless that is a release which the contract knows."""
    name = version.strip().removeprefix("v").replace("-rc", "rc")
    if name in _POSITIONS:
        return PROFILES[position(name)], None
    parts = numbers(version.strip())
    same = [known for known in VERSIONS if numbers(known)[: len(parts)] == parts]
    lower = same or [known for known in VERSIONS if numbers(known) < parts]
    if not lower:
        raise UsageError(f"version {version} is older than the first known release, {VERSIONS[0]}")
    profile = PROFILES[position(lower[-1])]
    if same and re.fullmatch(r"\d+\.\d+", name):
        return profile, f"{name} is taken as {lower[-1]}, the last of that series" if len(same) > 1 else None
    why = "the release of that number" if same else "the nearest lower one"
    return profile, f"version {version} is not a known release; it is taken as {lower[-1]}, {why}"


def is_release(version: str) -> bool:
    """Whether a package's version is that of a known release, or of a build that leads up to one."""
    match = _VERSION.match(version)
    return bool(match and match[3]) and numbers(version) in map(numbers, VERSIONS)


def named(profiles: Iterable[str]) -> str:
    """Profiles or versions under the names given, with neighbours joined: ``"1.10 to 2.2, 2.7"``."""
    runs: list[list[str]] = []
    for name in sorted(set(profiles), key=position):
        if runs and position(runs[-1][-1]) == position(name) - 1:
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


def span(profiles: Iterable[str]) -> str:
    """Where something holds. Versions are in full, since a short name would pass for its whole series."""
    return named(map(version_of, profiles))
