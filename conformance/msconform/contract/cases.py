"""A case, and how the data of a rule becomes one for a given profile and level."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any

from . import calls
from .keys import Source
from .releases import Range
from .values import ANYTHING, expected_value

Data = Mapping[str, Any]

ANY_NAME = "*"  # stands for a warning that need not name anything


@dataclass(frozen=True)
class Rule:
    id: str
    statement: str
    topic: str
    source: Source
    derived: bool = False
    erratum: Data | None = None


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


@dataclass(frozen=True)
class Step:
    message: Data  # as the protocol carries it; empty for the import
    call: calls.Call | None
    expected: Expectation
    documented: Expectation | None = None  # where the docs say otherwise than the builds
    level: str = "core"

    @property
    def text(self) -> str:
        if self.call:
            return self.call.text
        return f"hook {self.message['hook']}" if self.message else "import"


@dataclass(frozen=True)
class Case:
    id: str
    rule: Rule
    level: str
    steps: tuple[Step, ...]
    env: Mapping[str, str | None]
    files: Data
    devices: frozenset[str]
    absent: frozenset[str]
    hooks: frozenset[str]

    @property
    def watches_import(self) -> bool:
        return bool(self.steps) and not self.steps[0].message

    @functools.cached_property
    def digest(self) -> str:
        """Identifies what the case does, apart from what it expects. An observation holds for one digest."""
        doing = [self.env, self.files, sorted(self.devices), [step.message for step in self.steps]]
        return hashlib.sha256(json.dumps(doing, sort_keys=True).encode()).hexdigest()[:12]


_range = functools.cache(Range.written)


def range_of(data: Data) -> Range:
    """The releases of a rule, case or step. Raises UsageError for one that is not known."""
    return _range(data.get("since"), data.get("before"), data.get("until"))


def applies(data: Data, profile: str, level: str) -> bool:
    """Whether a rule, case or step belongs to a run."""
    in_level = level == "exact" or data.get("level") != "exact"
    return in_level and profile in range_of(data)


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
    )


_QUIET = Expectation()
_NOISY = replace(_QUIET, warns=None)


def build_step(data: Data) -> Step:
    call = calls.parse(data["call"]) if "call" in data else None
    message = dict(call.message) if call else {"hook": data["hook"]} if "hook" in data else {}
    message.update({name: data[name] for name in ("setenv", "thread") if data.get(name)})
    calls.check_stays_inside(data.get("setenv"))
    expected = _expectation(data, _QUIET if call else _NOISY)  # libraries warn as they are imported
    documented = _expectation(data["documented"], expected) if "documented" in data else None
    return Step(message, call, expected, documented, data.get("level", "core"))


@functools.cache
def _selection(target: str) -> Step:
    # A real device reports on its installation when it is first selected.
    return build_step({"call": calls.write("set_context", device_target=target), "warns": "any"})


def build_case(rule: Rule, name: str, data: Data, profile: str, level: str) -> Case:
    """Build a case from its data, in the format of a rule file. Raises ValueError for a bad call or path."""
    steps = [build_step(step) for step in data["steps"] if applies(step, profile, level)]
    target = data.get("target", "CPU")
    if target:
        steps.insert(1 if steps and not steps[0].message else 0, _selection(target))
    if any(not step.message for step in steps[1:]):
        raise ValueError("only the first step can be the import")
    env, files = data.get("env", {}), data.get("files", {})
    calls.check_stays_inside([env, list(files), [item for item in files.values() if isinstance(item, dict)]])
    for parent in (str(parent) for name in files for parent in PurePosixPath(name).parents):
        if files.get(parent) is not None:
            raise ValueError(f"{parent} is not a folder, so no file can be in it")
    return Case(
        id=f"{rule.id}/{name}",
        rule=rule,
        level=data.get("level", "core"),
        steps=tuple(steps),
        env=env,
        files=files,
        devices=frozenset(data.get("devices", ())) | {target or "CPU"},
        absent=frozenset(data.get("absent", ())),
        hooks=frozenset(data.get("hooks", ())) | {s.message["hook"] for s in steps if "hook" in s.message},
    )
