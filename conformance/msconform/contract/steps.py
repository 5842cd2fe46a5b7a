"""A step of a case, what it must do, and how the data of a rule file becomes one."""

from __future__ import annotations

import functools
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from . import calls
from .values import ANYTHING, expected_value

Data = Mapping[str, Any]
Kind = Literal["call", "import", "hook", "prepare", "snapshot", "compare", "restart"]

JOBS = "jobs"  # the adapter's module of tiny jobs, and the hook that says it has one
ANY_NAME = "*"  # stands for a warning that need not name anything
ANY_STATE = "any"  # stands for a path that may or may not change
#: What a step can ask of the worker besides its call. Each goes into the request as it is.
OPTIONS = ("setenv", "replace", "cd", "thread", "watch", "subclasses", "empty")


@dataclass(frozen=True)
class Expectation:
    """What a step must do. A change to the environment or the folder that is not listed fails it."""

    returns: Any = ANYTHING
    raises: tuple[str, ...] = ()  # any one of these
    missing: bool = False
    warns: tuple[str, ...] | None = ()  # None: not judged
    deprecates: tuple[str, ...] | None = None
    env: Data = field(default_factory=dict)
    files: Data = field(default_factory=dict)
    any_effects: bool = False  # variables and paths are not judged
    state: Literal["same", "different"] | None = None  # how the reads compare with the last snapshot

    @functools.cached_property
    def as_text(self) -> str:
        """For comparisons, since it tells True from 1."""
        return repr(self)


@dataclass(frozen=True)
class Step:
    kind: Kind
    message: Data  # as the protocol carries it
    expected: Expectation
    call: calls.Call | None = None
    group: tuple[calls.Call, ...] = ()  # the calls of a prepare, snapshot or compare step
    documented: Expectation | None = None  # where the docs say otherwise than the builds
    level: str = "core"
    selects_target: bool = False  # the harness added it, before the case's own steps
    invalid: frozenset[str] = frozenset()  # the calls of a prepare step that other cases expect to be refused
    accepts: bool = False  # it gives the rule's key a valid value, so it shows that the key is there

    @property
    def is_a_job(self) -> bool:
        return bool(self.call and self.call.function.startswith(f"{JOBS}."))

    @property
    def text(self) -> str:
        if self.call:
            return self.call.text
        return f"hook {self.message['hook']}" if self.kind == "hook" else self.kind

    def as_json(self, **more: object) -> str:
        """Its message, with sorted keys. A call is encoded once, though hundreds of groups may hold it."""
        if self.call and {**self.message, **more} == self.call.message:
            return self.call.as_json
        if not self.group:
            return json.dumps({**self.message, **more}, sort_keys=True)
        each = ", ".join([call.as_json for call in self.group])
        frame = json.dumps({**self.message, **more, "each": None}, sort_keys=True)
        return frame.replace('"each": null', f'"each": [{each}]', 1)


def _names(data: str | list[str]) -> tuple[str, ...]:
    return (data,) if isinstance(data, str) else tuple(data)


def _expectation(data: Data, base: Expectation) -> Expectation:
    """The outcome comes from data alone; the effects that it does not mention come from base."""
    warns = base.warns if "warns" not in data else None if data["warns"] == "any" else tuple(data["warns"])
    return Expectation(
        returns=expected_value(data["returns"]) if "returns" in data else ANYTHING,
        raises=_names(data.get("raises", [])),
        missing=data.get("missing", False),
        warns=warns,
        deprecates=tuple(data["deprecates"]) if "deprecates" in data else base.deprecates,
        env=expected_value(data["env"]) if "env" in data else base.env,
        files=expected_value(data["files"]) if "files" in data else base.files,
        any_effects=base.any_effects,
    )


_QUIET = Expectation()
_NOISY = Expectation(warns=None)
_UNJUDGED = Expectation(warns=None, any_effects=True)
RESTART = Step("restart", {"restart": True}, _UNJUDGED)


@functools.cache
def _group(texts: tuple[str, ...]) -> tuple[tuple[calls.Call, ...], list[Data]]:
    parsed = tuple(map(calls.parse, texts))
    return parsed, [call.message for call in parsed]


def _build_step(data: Data, snapshot: Step | None) -> Step:
    options = {name: data[name] for name in OPTIONS if data.get(name)}
    links = [each for each in data.get("replace", {}).values() if isinstance(each, dict)]
    calls.check_stays_inside([data.get("setenv"), data.get("cd"), list(data.get("replace", ())), links])
    level = data.get("level", "core")
    if "restart" in data:
        return RESTART
    if "compare" in data:
        if snapshot is None:
            raise ValueError("compare needs a snapshot before it")
        expected = replace(_UNJUDGED, state=data["compare"])
        return Step("compare", {"each": snapshot.message["each"], **options}, expected, None, snapshot.group)
    if "prepare" in data or "snapshot" in data:
        kind: Kind = "prepare" if "prepare" in data else "snapshot"
        group, messages = _group(tuple(data[kind]))
        invalid = frozenset(data.get("invalid", ()))
        return Step(kind, {"each": messages, **options}, _UNJUDGED, None, group, level=level, invalid=invalid)
    if "job" in data:
        data = {**data, "call": f"{JOBS}.{data['job']}", "effects": "any"}
    call = calls.parse(data["call"]) if "call" in data else None
    message = call.message if call else {"hook": data["hook"]} if "hook" in data else {}
    # Libraries warn as they are imported.
    expected = _expectation(data, _UNJUDGED if data.get("effects") == "any" else _QUIET if call else _NOISY)
    return Step(
        "call" if call else "hook" if message else "import",
        {**message, **options},
        expected,
        call,
        documented=_expectation(data["documented"], expected) if "documented" in data else None,
        level=level,
        accepts=data.get("accepts", False),
    )


_built: dict[object, Step] = {}


def build_step(data: Data, snapshot: Step | None = None) -> Step:
    """``snapshot`` is the last such step before this one. Raises ValueError for a bad call or path.

    Equal data gives the same object, within a release and across releases.
    """
    # By repr, which tells True from 1. The calls of a group are texts, and too many to copy.
    parts = [(name, tuple(it) if name in ("prepare", "snapshot") else repr(it)) for name, it in data.items()]
    identity = (*parts, id(snapshot) if "compare" in data else None)
    if identity not in _built:
        _built[identity] = _build_step(data, snapshot)
    return _built[identity]
