"""The types of the protocol's messages. `schemas/protocol.schema.json` describes each field.

Python 3.7 has no TypedDict, so the worker imports this module for the type checker only.
"""

from __future__ import annotations

from typing import Any, Literal, TypedDict


class WarningMessage(TypedDict, total=False):
    text: str
    deprecation: bool
    names: list[str]  # added by the engine: the contract's names that the text mentions


class Observation(TypedDict, total=False):
    """What one step did. It has exactly one of returned, raised and missing."""

    returned: Any  # as `wire.encode` gives it
    raised: list[str]
    missing: str
    message: str
    warnings: list[WarningMessage]
    env: dict[str, str | None]
    files: dict[str, str | None]
    arguments: list[str]  # those that changed, if the step watches them
    process: list[str]  # the parts of its state that changed, likewise
    each: list[Observation]  # of the calls of a prepare, snapshot or compare step; the engine folds them
    changed: dict[str, list[Observation]]  # into this: by call, what it gave before and gives now
    ignored: list[str]  # added by the engine: the variables of device set-up that changed


class _End(TypedDict):
    outcome: Literal["crash", "timeout"]
    detail: str


class End(_End, total=False):
    """Why a case did not finish."""

    stderr: str


class _Reply(TypedDict):
    steps: list[Observation]


class Reply(_Reply, total=False):
    end: End


Ready = TypedDict(
    "Ready",
    {
        "protocol": int,
        "name": str,
        "version": str,
        "runtime": str,
        "module": str,
        "profile": str,
        "devices": "list[str]",
        "simulated": "list[str]",
        "hooks": "list[str]",
        "supports": "list[str]",
        "package_version": str,
        "reusable": bool,
        "resets": bool,
        "import": Observation,
    },
    total=False,
)
