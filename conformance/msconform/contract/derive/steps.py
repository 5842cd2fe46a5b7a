"""The parts that derived cases are made of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .. import calls
from ..api import SET_CONTEXT
from ..cases import Rule
from ..keys import Key
from ..readback import read_back
from ..scaffold import SETTINGS_FILE, Scaffold
from ..steps import Data
from ..values import matches
from ..verdict import Refusal, refusals
from .samples import Sample

Derived = Iterator[tuple[str, Data]]  # a case's name and data

SAME: Data = {"compare": "same"}
DIFFERENT: Data = {"compare": "different"}
RESTART: Data = {"restart": True}

_USUAL = {
    "type": ["TypeError"],
    "required": ["KeyError", "ValueError"],
    "keyword": ["ValueError", "TypeError"],
}
_STEP_EFFECTS = ("env", "files", "warns", "documented")


def rule_for(key: Key) -> Rule:
    return Rule(key.name, key.description, key.topic, key.source, derived=True)


def level(exact: bool) -> Data:
    return {"level": "exact" if exact else "core"}


def is_disputed(key: Key, *values: Any) -> bool:
    """Whether the docs and the builds disagree on taking any of these values."""
    return "x-disputed" in key.schema and not all(refusals(key.schema["x-disputed"], each) for each in values)


def setup(key: Key) -> list[Data]:
    """The steps that must come before a key is set."""
    return [{"call": call} for call in Scaffold(key).setup]


def bare_case(key: Key, steps: Sequence[Data], exact: bool = False, **more: Any) -> Data:
    """A case about a key, on its target."""
    shared = {"target": key.target, "hooks": Scaffold(key).hooks, **level(exact or key.is_undocumented())}
    return {**shared, "steps": steps, **more}


def case(key: Key, steps: list[Data], exact: bool, **more: Any) -> Data:
    """The same, after the key's set-up."""
    return bare_case(key, [*setup(key), *steps], exact, **more)


def quietly(call: str) -> Data:
    """A call that must succeed. Its warnings and effects are another case's business."""
    return {"call": call, "effects": "any"}


def selecting(target: str) -> str:
    return calls.write(SET_CONTEXT, device_target=target)


def attempt(texts: Sequence[str], invalid: Sequence[str] = ()) -> list[Data]:
    """Calls that may fail. Those that are ``invalid`` ought to."""
    return [{"prepare": texts, **({"invalid": invalid} if invalid else {})}] if texts else []


def setting(key: Key, value: Any, file: str = SETTINGS_FILE) -> tuple[dict[str, Any], dict[str, Any]]:
    """The step that sets a key, and its files."""
    arguments, files = Scaffold(key).arguments(value, file)
    return {"call": calls.write(key.callee, **arguments)}, files


def reading(key: Key, value: Any, exact: bool) -> list[Data]:
    """The step that reads a key, if it has a getter."""
    if not key.read_call:
        return []
    return [{"call": key.read_call, "returns": value, **level(exact or key.is_undocumented("read"))}]


def reading_default(key: Key) -> list[Data]:
    return reading(key, key.default, True) if key.has_default else []


def raising(exception: str, kind: str, exact: bool) -> Data:
    """Where the builds raise something unusual, level core also takes what the docs would suggest."""
    usual = _USUAL.get(kind, ["ValueError"])
    if exact or exception in usual:
        return {"raises": exception}
    return {"raises": exception, "documented": {"raises": usual}}


def _refusal(key: Key, sample: Sample) -> Refusal | None:
    """The verdict of jsonschema on a sample, which must be the one that the annotations promise."""
    found = refusals(key.schema, sample.value)
    if not found:
        found = refusals(key.lineage()[0].schema, Scaffold(key).arguments(sample.value)[0])
    if bool(found) == sample.accepted:
        verb = "refuses" if found else "accepts"
        raise AssertionError(f"the schema of {key.name} {verb} {sample.value!r}, against its annotations")
    return found[0] if found else None


def value_case(key: Key, sample: Sample) -> Data:
    """Set a key to a sample, and read it back."""
    refusal, effects = _refusal(key, sample), key.effects(sample.value, sample.accepted)
    notes = Scaffold(key).notes(sample.value, sample.accepted)
    step, files = setting(key, sample.value)
    stores = not (refusal or key.is_ignored or key.constraints.treatment(sample.value) == "nothing")
    exact = sample.exact or notes.get("level") == "exact" or is_disputed(key, sample.value)
    exact = exact or key.is_undocumented("refusals" if refusal else "key")
    step["accepts"] = not refusal
    if refusal:
        step.update(raising(effects.get("raises", refusal.exception), refusal.kind, exact))
    step.update({name: effects[name] for name in _STEP_EFFECTS if name in effects})
    if stores or "reads" in effects:
        read = read_back(key, sample.value, sample.accepted)
        after = reading(key, read, not matches(read, sample.value))
    else:
        after = reading_default(key)
    needs = {name: notes[name] for name in ("devices", "hooks") if name in notes}
    return case(key, [step, *after], exact, files=files, **needs)
