"""A case, and how the data of a rule becomes one for a given profile and level."""

from __future__ import annotations

import functools
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from . import calls
from .features import features_of
from .releases import Range
from .steps import JOBS, Data, Step, build_step
from .values import CWD

if TYPE_CHECKING:  # a run of cached cases needs no schema
    from .keys import Source


@dataclass(frozen=True)
class Rule:
    id: str
    statement: str
    topic: str
    source: Source
    derived: bool = False
    erratum: Data | None = None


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
    is_variant: bool = False  # it was derived from another case of a written rule

    @property
    def watches_import(self) -> bool:
        return bool(self.steps) and self.steps[0].kind == "import"

    @property
    def compares(self) -> bool:
        return any(step.kind == "compare" for step in self.steps)

    @functools.cached_property
    def features(self) -> frozenset[str]:
        """What its steps ask of the worker."""
        return frozenset(name for step in self.steps for name in features_of(step))

    @functools.cached_property
    def digest(self) -> str:
        """Identifies what the case does, apart from what it expects. An observation holds for one digest."""
        start = json.dumps([self.env, self.files, sorted(self.devices)], sort_keys=True)
        steps = ", ".join(step.as_json() for step in self.steps)
        return hashlib.sha256(f"{start[:-1]}, [{steps}]]".encode()).hexdigest()[:12]

    @property
    def content(self) -> tuple[str, ...]:
        """Equal for two cases, as of two releases, that have the same id, steps and expectations."""
        return self.id, self.digest, *(step.expected.as_text for step in self.steps)


_range = functools.cache(Range.written)


def range_of(data: Data) -> Range:
    """The releases of a rule, case or step. Raises UsageError for one that is not known."""
    return _range(data.get("since"), data.get("before"), data.get("until"))


def applies(data: Data, profile: str, level: str) -> bool:
    """Whether a rule, case or step belongs to a run."""
    in_level = level == "exact" or data.get("level") != "exact"
    return in_level and profile in range_of(data)


@functools.cache
def _selection(target: str) -> Step:
    # A real device reports on its installation when it is first selected.
    step = build_step({"call": calls.write("set_context", device_target=target), "warns": "any"})
    return replace(step, selects_target=True)


def _steps(data: Data, profile: str, level: str) -> list[Step]:
    """The steps that apply. The target is selected first, and again after each restart."""
    selection = [_selection(target)] if (target := data.get("target", "CPU")) else []
    steps: list[Step] = []
    snapshot = None
    for each in data["steps"]:
        if applies(each, profile, level):
            steps.append(step := build_step(each, snapshot))
            snapshot = step if step.kind == "snapshot" else snapshot
            steps += selection if step.kind == "restart" else []
    if any(step.kind == "import" for step in steps[1:]):
        raise ValueError("only the first step can be the import")
    first = int(bool(steps) and steps[0].kind == "import")
    return [*steps[:first], *selection, *steps[first:]]


def build_case(rule: Rule, name: str, data: Data, profile: str, level: str) -> Case:
    """Build a case from its data, in the format of a rule file. Raises ValueError for a bad call or path."""
    steps, target = _steps(data, profile, level), data.get("target", "CPU")
    env, files = data.get("env", {}), data.get("files", {})
    calls.check_stays_inside([env, list(files), [item for item in files.values() if isinstance(item, dict)]])
    if not str(env.get("HOME")).startswith(CWD):
        for call in (call for step in steps for call in (step.call, *step.group) if call and call.names_home):
            raise ValueError(f"{call.text} could leave the case's folder; avoid '~', or set HOME to {CWD}")
    for link in (path for path, item in files.items() if isinstance(item, dict)):
        if not PurePosixPath(files[link]["link"]).parts and f"{link}/.." in str(data["steps"]):
            raise ValueError(f"{link} links to the case's folder, so {link}/.. would leave it")
    for parent in (str(parent) for name in files for parent in PurePosixPath(name).parents):
        if files.get(parent) is not None:
            raise ValueError(f"{parent} is not a folder, so no file can be in it")
    hooks = {*data.get("hooks", ()), *(step.message["hook"] for step in steps if "hook" in step.message)}
    hooks.update(JOBS for step in steps if step.is_a_job)
    return Case(
        id=f"{rule.id}/{name}",
        rule=rule,
        level=data.get("level", "core"),
        steps=tuple(steps),
        env=env,
        files=files,
        devices=frozenset(data.get("devices", ())) | {target or "CPU"},
        absent=frozenset(data.get("absent", ())),
        hooks=frozenset(hooks),
    )
