"""Which MindSpore release this copy of the package mimics. Every range is inclusive at both ends."""

from __future__ import annotations

import os
import re
from typing import TypeVar

from ._log import logger

T = TypeVar("T")

VERSIONS = {
    "1.10": "1.10.0",
    "2.0": "2.0.0rc1",
    "2.2": "2.2.14",
    "2.4": "2.4.0",
    "2.5": "2.5.0",
    "2.6": "2.6.0",
    "2.7": "2.7.2",
    "2.10": "2.10.0",
}


def _number(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def _choose(version: str) -> str:
    """The newest profile that is not newer than `version`."""
    match = re.fullmatch(r"(\d+\.\d+)(\.\d[\w.+-]*)?", version)
    older = [profile for profile in VERSIONS if match and _number(profile) <= _number(match[1])]
    if not match or not older:
        raise ValueError(
            f"MSCONTEXT_PROFILE={version!r} is no MindSpore version from 1.10 on. "
            f"The profiles are {', '.join(VERSIONS)}."
        )
    if older[-1] != match[1]:
        logger().warning("MSCONTEXT_PROFILE=%s has no profile of its own; using %s.", version, older[-1])
    return older[-1]


PROFILE = _choose(os.environ.get("MSCONTEXT_PROFILE") or "2.4")
_REACHED = {profile for profile in VERSIONS if _number(profile) <= _number(PROFILE)}


def since(profile: str) -> bool:
    return profile in _REACHED


def until(profile: str) -> bool:
    return profile == PROFILE or not since(profile)


def _within(first: str | None, last: str | None) -> bool:
    return (first is None or since(first)) and (last is None or until(last))


def only(*items: T, since: str | None = None, until: str | None = None) -> tuple[T, ...]:
    """`items` in the given releases, and nothing in the others."""
    return items if _within(since, until) else ()


def require(module: str, *, since: str | None = None, until: str | None = None) -> None:
    """Make the import of `module` fail in the releases that lack it."""
    if not _within(since, until):
        raise ModuleNotFoundError(f"MindSpore {PROFILE} has no counterpart of {module}.", name=module)
