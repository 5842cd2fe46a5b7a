"""Profiles (the releases that the contract tells apart), devices and levels."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .errors import UsageError

PROFILES = ("1.10", "2.0", "2.2", "2.4", "2.5", "2.6", "2.7", "2.10")
DEFAULT_PROFILE = "2.4"
DEVICES = ("CPU", "GPU", "Ascend")
LEVELS = ("core", "exact")

_ORDER = {profile: index for index, profile in enumerate(PROFILES)}


def within(profile: str, since: str | None = None, until: str | None = None) -> bool:
    """Whether a profile lies in an inclusive range, either end of which may be open."""
    return _ORDER[since or PROFILES[0]] <= _ORDER[profile] <= _ORDER[until or PROFILES[-1]]


def _numbers(version: str) -> tuple[int, int]:
    match = re.match(r"v?(\d{1,9})\.(\d{1,9})(?!\d)", version.strip())
    if not match:
        raise UsageError(f"{version!r} is no MindSpore version; the profiles are {', '.join(PROFILES)}")
    return int(match[1]), int(match[2])


def nearest(version: str) -> tuple[str, str | None]:
    """The profile for a version, and a notice if the version's release has no profile of its own."""
    numbers = _numbers(version)
    lower = [profile for profile in PROFILES if _numbers(profile) <= numbers]
    if not lower:
        raise UsageError(f"version {version} is older than the first profile, {PROFILES[0]}")
    profile = lower[-1]
    if _numbers(profile) == numbers:
        return profile, None
    return profile, f"version {version} has no profile of its own; using the nearest lower one, {profile}"


def span(profiles: Iterable[str]) -> str:
    """Profiles as ranges for a reader: ``"1.10 to 2.2, 2.7"``."""
    runs: list[list[str]] = []
    for profile in sorted(set(profiles), key=_ORDER.__getitem__):
        if runs and _ORDER[runs[-1][-1]] == _ORDER[profile] - 1:
            runs[-1].append(profile)
        else:
            runs.append([profile])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)
