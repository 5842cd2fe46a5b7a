"""Derive cases from `schemas/relations.yaml`, so that what `check` takes for true is tried on every build."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any

from .. import api, calls, relations
from ..keys import Key
from ..readback import read_back
from ..relations import Condition, Conflict
from ..scaffold import Scaffold
from ..steps import Data
from .background import local_choices, settings
from .steps import (
    RESTART,
    SAME,
    attempt,
    bare_case,
    quietly,
    reading,
    reading_default,
    selecting,
    setting,
    setup,
)

Derived = Iterator[tuple[Key, str, Data]]  # the key that a case is about, its name and its data

_WRONG_TYPE: list[Any] = []  # no argument that these relations name takes a list


def _call(key: Key, value: Any) -> str:
    return str(setting(key, value)[0]["call"])


def _ways_to_meet(condition: Condition, profile: str) -> dict[str, str]:
    """The calls that meet a condition, by a word for each. There is none in a release without the key."""
    key = api.keys(profile).get(condition.key)
    if key is None:
        return {}
    if condition.test == "called":
        examples = {name: key.children[name].constraints.examples or [True] for name in key.required}
        return {"call": calls.write(key.name, **{name: values[0] for name, values in examples.items()})}
    if condition.test == "is-like":
        return {type(condition.values[0]).__name__: _call(key, condition.values[0])}
    return {str(value): _call(key, value) for value in condition.values}


def _ways_out(key: Key) -> list[str]:
    """The calls that may end a state in which another key is refused or skipped: each value of this one."""
    return [_call(key, value) for value in local_choices(key)[::-1]] if key.path else []


def _lifting(conflict: Conflict, keys: Mapping[str, Key]) -> dict[str, str]:
    """The calls after which a conflict is over, by a word for each."""
    conditions = [each for each in conflict.earlier if each.key != conflict.refused.key and each.test == "is"]
    values = (
        (keys[each.key], it)
        for each in conditions
        for it in local_choices(keys[each.key])
        if not each.is_met_by(it)
    )
    return {f"lifted-by-{value}": _call(key, value) for key, value in itertools.islice(values, 2)}


def _conflict(conflict: Conflict, profile: str) -> Derived:
    """In a release that has the keys and not the conflict, the same calls must succeed."""
    keys, holds = api.keys(profile), conflict in relations.in_release(profile).conflicts
    for earlier in conflict.earlier:
        pairs = itertools.product(
            *(_ways_to_meet(each, profile).items() for each in (earlier, conflict.refused))
        )
        for (first, first_call), (second, second_call) in pairs:
            key = keys[conflict.refused.key]
            last = {**quietly(second_call), **({"raises": conflict.raises} if holds else {})}
            steps = [*setup(key), *setup(keys[earlier.key]), quietly(first_call), last]
            yield key, f"{conflict.id}-{first}-then-{second}", bare_case(key, steps, exact=True)
            if holds and (ways_out := _ways_out(keys[earlier.key])) and key.read_call:
                *before, refusal = steps
                after = attempt(ways_out)
                steps = [*before, *after, {"snapshot": [key.read_call]}, RESTART, *before, refusal, refusal]
                name = f"{conflict.id}-{first}-then-{second}-never-comes-back"
                yield key, name, bare_case(key, [*steps, *after, SAME], exact=True)
            for word, call in _lifting(conflict, keys).items() if holds else ():
                steps = [
                    *setup(key),
                    *setup(keys[earlier.key]),
                    *map(quietly, (first_call, call, second_call)),
                ]
                yield key, f"{conflict.id}-{first}-{word}-then-{second}", bare_case(key, steps, exact=True)


def _multiple(relation: relations.Multiple, function: Key) -> Derived:
    divisor, multiple = relation.if_left_out[relation.of], relation.if_left_out[relation.multiple]
    tries = [
        ({relation.multiple: divisor + 1}, True),
        ({relation.of: multiple + 1}, True),
        ({relation.of: multiple + 1, relation.multiple: 2 * (multiple + 1)}, False),
    ]
    steps = [
        {**quietly(calls.write(function.name, **arguments)), **({"raises": "ValueError"} if refused else {})}
        for arguments, refused in tries
    ]
    yield function, relation.id, bare_case(function, steps, exact=True)
    if function.once:
        again = [steps[-1], {**steps[0], "raises": function.constraints.exception("repeat")}]
        yield function, f"{relation.id}-in-a-second-call", bare_case(function, again, exact=True)


def _skip(skip: relations.Skip, profile: str) -> Derived:
    """The key is skipped when all conditions hold, and stored when an ``is-not`` among them does not."""
    keys = api.keys(profile)
    key = keys[skip.key]
    value = key.constraints.examples[0]
    meeting = [quietly(_call(keys[each.key], each.values[0])) for each in skip.when if each.test == "is"]
    skipped = {"call": _call(key, value), "warns": [key.path[-1]]}
    yield key, skip.id, bare_case(key, [*meeting, skipped, *reading_default(key)], exact=True)
    ways_out = [call for each in skip.when if each.key in keys for call in _ways_out(keys[each.key])]
    steps = [*meeting, *[skipped] * (1 if key.once else 2), *attempt(ways_out), *reading_default(key)]
    yield key, f"{skip.id}-never-comes-back", bare_case(key, steps, exact=True)
    for exception in (each for each in skip.when if each.test == "is-not"):
        for word, call in _ways_to_meet(exception._replace(test="is"), profile).items():
            read = reading(key, read_back(key, value, True), True)
            steps = [*meeting, quietly(call), quietly(_call(key, value)), *read]
            yield key, f"{skip.id}-but-not-with-{word}", bare_case(key, steps, exact=True)


def _unchecked(relation: relations.Unchecked, switch: Key) -> Derived:
    container, turned = switch.lineage()[-2], {switch.path[-1]: relation.after.values[0]}
    wrong = dict.fromkeys(relation.entries, _WRONG_TYPE)
    steps = [quietly(_call(container, {**turned, **wrong})), quietly(_call(container, wrong))]
    yield container, relation.id, bare_case(container, steps, exact=True)


def _other_target(relation: relations.OtherTarget, function: Key) -> Derived:
    outcome = {"raises": "TypeError"} if relation.checks_types else {"warns": ["*"]}
    steps = [{"call": f"{function.name}({_WRONG_TYPE})", **outcome}]
    yield function, relation.id, bare_case(function, steps, exact=True, target="CPU", hooks=[])
    for key in (each for each in function.children.values() if len(local_choices(each)) > 1):
        first, second = settings((key, value) for value in local_choices(key)[:2]).texts
        again = {"call": second, **({"raises": key.constraints.exception("repeat")} if key.once else {})}
        twice = [quietly(first), quietly(selecting("CPU")), again]
        yield function, f"{relation.id}-only-at-first", bare_case(key, twice, True, files=Scaffold(key).files)
        return


def _outranking(relation: relations.Outranking, winner: Key, loser: Key) -> Derived:
    won, lost = relation.winner.values[0], relation.loser.values[0]
    steps = [quietly(_call(winner, won)), quietly(_call(loser, lost)), *reading(loser, won, True)]
    yield loser, relation.id, bare_case(loser, steps, exact=True, **relation.needs)


def cases(profile: str) -> Derived:
    keys, found = api.keys(profile), relations.in_release(profile)
    for conflict in relations.all_conflicts():
        yield from _conflict(conflict, profile)
    for multiple in (each for each in found.multiples if each.function in keys):
        yield from _multiple(multiple, keys[multiple.function])
    for skip in found.skips:
        yield from _skip(skip, profile)
    for unchecked in found.unchecked:
        yield from _unchecked(unchecked, keys[unchecked.after.key])
    for function in (name for name in found.other_target if name in keys):
        yield from _other_target(found.other_target[function], keys[function])
    for outranking in found.outranks:
        yield from _outranking(outranking, keys[outranking.winner.key], keys[outranking.loser.key])
