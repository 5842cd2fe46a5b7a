"""The cases as plain JSON, for a runner in any language. `schemas/export.schema.json` describes it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from .. import __version__
from ..contract.cases import Case
from ..contract.contents import Suite
from ..contract.steps import Expectation, Step
from ..contract.values import ANYTHING, Between, Pattern
from ..engine.observation import DEPRECATION
from ..engine.variables import DEVICE_SETUP
from ..worker.wire import encode

FORMAT = 1
INDEX = "index.json"


def _value(value: Any) -> Any:
    """As on the wire, with two more tags."""
    if isinstance(value, Between):
        return {"between": [encode(value.low), encode(value.high)]}
    if isinstance(value, Pattern):
        return {"pattern": value.regex}
    if isinstance(value, dict):
        return {"dict": [[encode(key), _value(item)] for key, item in value.items()]}
    if isinstance(value, (list, tuple)):
        return list(map(_value, value)) if isinstance(value, list) else {"tuple": list(map(_value, value))}
    return encode(value)


def _expectation(expected: Expectation) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if expected.missing or expected.raises:
        found = {"missing": True} if expected.missing else {"raises": list(expected.raises)}
    elif expected.returns != ANYTHING:
        found = {"returns": _value(expected.returns)}
    names = {"warns": expected.warns, "deprecates": expected.deprecates}
    found.update({name: list(value) for name, value in names.items() if value is not None})
    if not expected.any_effects:
        for name, changes in (("env", expected.env), ("files", expected.files)):
            found[name] = {key: _value(change) for key, change in changes.items()}
    return {**found, "state": expected.state} if expected.state else found


def _step(step: Step) -> dict[str, Any]:
    found: dict[str, Any] = {"kind": step.kind, "text": step.text}
    if step.kind not in ("import", "restart"):
        found["request"] = {name: value for name, value in step.message.items() if name != "each"}
    if step.kind in ("prepare", "snapshot"):
        found["calls"] = step.message["each"]
    found["expect"] = _expectation(step.expected)
    if step.documented:
        found["documented"] = _expectation(step.documented)
    return {**found, "accepts": True} if step.accepts else found


def _case(case: Case, suite: Suite) -> dict[str, Any]:
    return {
        "id": case.id,
        "statement": case.rule.statement,
        "source": case.rule.source,
        "level": case.level,
        **{name: sorted(getattr(case, name)) for name in ("devices", "absent", "hooks", "features")},
        "keys": suite.keys_passed[case.id],
        "env": case.env,
        "files": case.files,
        "steps": list(map(_step, case.steps)),
    }


def files(suite: Suite, cases: list[Case]) -> Iterator[tuple[str, str]]:
    """The name and text of a file for each topic, with a case a line, and last the index."""
    topics: dict[str, list[str]] = {}
    for case in cases:
        text = json.dumps(_case(case, suite), separators=(",", ":"))
        topics.setdefault(f"cases/{case.rule.topic}.json", []).append(text)
    yield from ((name, "[\n" + ",\n".join(lines) + "\n]\n") for name, lines in topics.items())
    index = {
        "format": FORMAT,
        "msconform": __version__,
        "profile": suite.profile,
        "level": suite.level,
        "deprecation_pattern": DEPRECATION.pattern,
        "ignored_variables": sorted(DEVICE_SETUP),
        "files": sorted(topics),
    }
    yield INDEX, json.dumps(index, indent=2) + "\n"
