"""Which MindSpore release this copy of the package mimics.

A range runs from `since` up to, but without, `before`. Both are versions that `VERSIONS` lists.
"""

from __future__ import annotations

import os
import re
from typing import TypeVar

from ._startup.log import logger

T = TypeVar("T")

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
_BY_SHORT_NAME = {
    "1.10": "1.10.0",
    "2.0": "2.0.0rc1",
    "2.2": "2.2.14",
    "2.4": "2.4.0",
    "2.5": "2.5.0",
    "2.6": "2.6.0",
    "2.7": "2.7.2",
    "2.10": "2.10.0",
}


def _numbers(version: str) -> tuple[int, ...]:
    match = re.fullmatch(r"v?(\d{1,9})\.(\d{1,9})(?:\.(\d{1,9})(?!\d)[\w.+-]*)?", version)
    return tuple(int(part) for part in match.groups() if part) if match else ()


def _choose(name: str) -> str:
    """The version for a name. One that is not known gets the last with its numbers, or else the one below."""
    version = _BY_SHORT_NAME.get(name, name.replace("-rc", "rc"))
    if version in VERSIONS:
        return version
    numbers = _numbers(name)
    lower = [known for known in VERSIONS if numbers and _numbers(known)[: len(numbers)] <= numbers]
    if not lower:
        raise ValueError(f"MSCONTEXT_PROFILE={name!r} is no MindSpore version from 1.10 on, such as 2.3.1.")
    version = lower.pop()
    if not version.startswith(f"{name}.") or any(known.startswith(f"{name}.") for known in lower):
        logger().warning("MSCONTEXT_PROFILE=%s names no one release that is known; using %s.", name, version)
    return version


VERSION = _choose(os.environ.get("MSCONTEXT_PROFILE") or "2.4")
PROFILE = {version: name for name, version in _BY_SHORT_NAME.items()}.get(VERSION, VERSION)
_REACHED = {version: index <= VERSIONS.index(VERSION) for index, version in enumerate(VERSIONS)}


def since(version: str) -> bool:
    """Whether this release is `version` or a later one. KeyError for a version that is not known."""
    return _REACHED[version]


def before(version: str) -> bool:
    return not _REACHED[version]


def within(since: str | None, before: str | None) -> bool:
    """Both ends are always looked up, so that a misspelt one fails in every release."""
    return (since is None or _REACHED[since]) & (before is None or not _REACHED[before])


def only(*items: T, since: str | None = None, before: str | None = None) -> tuple[T, ...]:
    """`items` in the given releases, and nothing in the others."""
    return items if within(since, before) else ()


def require(module: str, *, since: str | None = None, before: str | None = None) -> None:
    """Make the import of `module` fail in the releases that lack it."""
    if not within(since, before):
        raise ModuleNotFoundError(f"MindSpore {PROFILE} has no counterpart of {module}.", name=module)
