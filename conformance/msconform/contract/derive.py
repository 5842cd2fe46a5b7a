"""Derive cases from the API schemas, in the format of a rule file."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ..profiles import DEVICES
from . import api, calls
from .api import Key
from .cases import Data, Rule
from .readback import read_back
from .samples import Sample, samples, slug
from .values import literal, matches
from .verdict import Refusal, refusals, treatment

Derived = Iterator[tuple[str, Data]]  # a case's name and data

_FILE = "settings.json"
_UNKNOWN = "no_such_key"
_USUAL = {
    "type": ["TypeError"],
    "required": ["KeyError", "ValueError"],
    "keyword": ["ValueError", "TypeError"],
}
_EFFECTS = ("env", "files", "warns", "documented")


def rule_for(key: Key) -> Rule:
    return Rule(key.name, key.schema["description"], key.topic, key.inherited("x-source"), derived=True)


def _level(exact: bool) -> Data:
    return {"level": "exact" if exact else "core"}


def _arguments(key: Key, value: Any) -> tuple[dict[str, Any], dict[str, str]]:
    """The keyword arguments that give a key a value, and the files that they need."""
    files = dict(key.inherited("x-files", {}))
    while key.parent:
        value = {**key.schema.get("x-with", {}), key.path[-1]: value}
        key = key.parent
        if "x-file" in key.schema:
            files[_FILE], value = json.dumps(value), _FILE
    return value, files


def _case(key: Key, steps: list[Data], exact: bool, **more: Any) -> Data:
    setup = [{"call": call} for each in key.lineage() for call in each.schema.get("x-setup", ())]
    target = key.inherited("x-devices", [key.inherited("x-target", "CPU")])[0]
    shared = {
        "target": target,
        "hooks": key.inherited("x-hooks", []),
        **_level(exact or key.is_undocumented()),
    }
    return {**shared, "steps": setup + steps, **more}


def _setting(key: Key, value: Any) -> tuple[dict[str, Any], dict[str, str]]:
    """The step that sets a key, and its files."""
    arguments, files = _arguments(key, value)
    return {"call": calls.write(key.function, **arguments)}, files


def _reading(key: Key, value: Any, exact: bool) -> list[Data]:
    """The step that reads a key, if it has a getter."""
    call = key.read_call()
    return [{"call": call, "returns": value, **_level(exact or key.is_undocumented("read"))}] if call else []


def _reading_default(key: Key) -> list[Data]:
    return _reading(key, key.schema["x-default"], True) if "x-default" in key.schema else []


def _judge(key: Key, sample: Sample) -> Refusal | None:
    """The verdict of jsonschema on a sample, which must be the one that the annotations promise."""
    found = refusals(key.schema, sample.value)
    if not found:
        found = refusals(key.lineage()[0].schema, _arguments(key, sample.value)[0])
    if bool(found) == sample.accepted:
        verb = "refuses" if found else "accepts"
        raise AssertionError(f"the schema of {key.name} {verb} {sample.value!r}, against its annotations")
    return found[0] if found else None


def _notes(key: Key, sample: Sample) -> Data:
    """What ``x-expect`` adds for a sample."""
    notes = key.schema.get("x-expect", {})
    return {
        **notes.get("accepted" if sample.accepted else "refused", {}),
        **notes.get(literal(sample.value), {}),
    }


def _raising(exception: str, kind: str, exact: bool) -> Data:
    """Where the builds raise something unusual, level core also takes what the docs would suggest."""
    usual = _USUAL.get(kind, ["ValueError"])
    if exact or exception in usual:
        return {"raises": exception}
    return {"raises": exception, "documented": {"raises": usual}}


def _value_case(key: Key, sample: Sample) -> Data:
    refusal, notes = _judge(key, sample), _notes(key, sample)
    step, files = _setting(key, sample.value)
    stores = not (refusal or key.schema.get("x-ignored") or treatment(key.schema, sample.value) == "nothing")
    exact = (
        sample.exact or notes.get("level") == "exact" or key.is_undocumented("refusals" if refusal else "key")
    )
    if refusal:
        step.update(_raising(notes.get("raises", refusal.exception), refusal.kind, exact))
    step.update({name: notes[name] for name in _EFFECTS if name in notes})
    if stores or "reads" in notes:
        read = notes["reads"] if "reads" in notes else read_back(key.schema, sample.value)
        reading = _reading(key, read, not matches(read, sample.value))
    else:
        reading = _reading_default(key)
    needs = {name: notes[name] for name in ("devices", "hooks") if name in notes}
    return _case(key, [step, *reading], exact, files=files, **needs)


def _usable(key: Key) -> list[Sample]:
    in_file = any("x-file" in each.schema for each in key.lineage()[:-1])
    return [
        sample
        for sample in samples(key.schema)
        if not _notes(key, sample).get("skip") and not (in_file and isinstance(sample.value, tuple))
    ]


def _overwrites(key: Key, accepted: list[Sample]) -> Derived:
    """Setting the default proves little, so set it after another value."""
    if key.inherited("x-once") or key.schema.get("x-ignored") or "x-default" not in key.schema:
        return
    plain = [sample for sample in accepted if not sample.exact and set(_notes(key, sample)) <= {"reads"}]
    cases = [_value_case(key, sample) for sample in plain[:4]]
    reads = [case for case in cases if "returns" in case["steps"][-1] and not case["files"]]
    default = [case for case in reads if matches(case["steps"][-1]["returns"], key.schema["x-default"])]
    other = [case for case in reads if case not in default]
    if default and other:
        steps = [*other[0]["steps"][:-1], *default[0]["steps"][-2:]]
        yield "back-to-default", {**default[0], "steps": steps}


def _gates(key: Key, ordinary: Sample) -> Derived:
    name = key.path[-1]
    for device in DEVICES if "x-devices" in key.schema else ():
        if device not in key.schema["x-devices"]:
            step, files = _setting(key, ordinary.value)
            steps: list[Data] = [step, *_reading_default(key)]
            steps = [{**each, "warns": [name]} if name in each["call"] else each for each in steps]
            yield f"ignored-on-{device}", _case(key, steps, False, files=files, target=device)
        elif device != key.schema["x-devices"][0]:
            yield f"applies-on-{device}", {**_value_case(key, ordinary), "target": device}


def _notices(key: Key, ordinary: Sample) -> Derived:
    def with_notice(names: list[str], exact: bool) -> Data:
        case = _value_case(key, ordinary)
        setting = _setting(key, ordinary.value)[0]["call"]
        *before, last = case["steps"][
            : max(i for i, s in enumerate(case["steps"]) if s["call"] == setting) + 1
        ]
        return {
            **case,
            "steps": [*before, {**last, "deprecates": names}],
            **_level(exact or key.is_undocumented()),
        }

    def notice(each: Key) -> Any:
        return each.schema.get("x-deprecated", {"notice": False}).get("notice", True)

    if notice(key):
        yield "deprecation", with_notice([key.path[-1]], False)
        if isinstance(notice(key), list):
            yield "replacement", with_notice(notice(key), True)
    elif not any(map(notice, key.lineage())):
        yield "deprecation", with_notice([], True)


def _key_cases(key: Key) -> Derived:
    if _reading_default(key):
        exact = key.is_undocumented("read", "default") or "x-reads-as" in key.schema
        yield "default", _case(key, [{**_reading_default(key)[0], **_level(exact)}], exact)
    usable = _usable(key)
    for sample in usable:
        yield slug(sample.value), _value_case(key, sample)
    accepted = [sample for sample in usable if sample.accepted]
    if accepted:
        yield from _overwrites(key, accepted)
        yield from _gates(key, accepted[0])
        yield from _notices(key, accepted[0])


def _unknown(container: Key, name: str, value: Any, exact: bool) -> Data:
    child = container.child(name, {"x-with": container.content.get("x-with-unknown", {})})
    (refusal, *_) = refusals(container.content, {**child.schema["x-with"], name: value})
    assert refusal.kind == "unknown", (container.name, refusal)
    step, files = _setting(child, value)
    raising = _raising(
        refusal.exception, "unknown" if container.path else "keyword", exact or container.is_undocumented()
    )
    return _case(container, [{**step, **raising}], exact, files=files)


def _function_cases(function: Key) -> Derived:
    names = function.schema.get("x-positional")
    if names is None:
        yield (
            "positional",
            _case(function, [{"call": calls.write(function.name, 0), "raises": "TypeError"}], True),
        )
    elif names:
        key = function.child(names[0], function.schema["properties"][names[0]])
        ordinary = next(sample for sample in _usable(key) if sample.accepted)
        case, (arguments, _) = _value_case(key, ordinary), _arguments(key, ordinary.value)
        by_keyword = calls.write(function.name, **arguments)
        by_position = calls.write(function.name, *(arguments[name] for name in names if name in arguments))
        steps = [
            {**step, "call": by_position} if step["call"] == by_keyword else step for step in case["steps"]
        ]
        yield "positional", {**case, "steps": steps}


def derive(profile: str) -> Iterator[tuple[Rule, str, Data]]:
    """Every derived case of a profile, at level exact, as its rule, name and data."""
    for key in api.keys(profile).values():
        if key.schema.get("x-left-out"):
            continue
        rule = rule_for(key)
        for name, data in _key_cases(key) if key.path else _function_cases(key):
            yield rule, name, data
        if key.content.get("additionalProperties") is not False:
            continue
        yield rule, "unknown-key", _unknown(key, _UNKNOWN, 1, False)
        for name, schema in key.content.get("x-absent", {}).items():
            if not (schema.get("x-lingers") or schema.get("x-left-out")):
                value = next(sample.value for sample in samples(schema) if sample.accepted)
                yield rule_for(key.child(name, schema)), "absent", _unknown(key, name, value, True)
    for function in api.absent_functions(profile).values():
        steps = [{"call": function.name, "missing": True}]
        yield rule_for(function), "absent", {"level": "exact", "target": None, "steps": steps}
