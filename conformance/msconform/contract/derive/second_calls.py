"""The cases about a key that show only in a second call, or after something has changed between two.

Most state that two histories end alike, so that they need no expected value.
"""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Sequence
from typing import Any

from .. import DEVICES, api, calls
from ..keys import Key
from ..scaffold import SETTINGS_FILE, Scaffold
from ..steps import Data
from .background import State, changing_values, is_leaf, local_choices, settings, takes
from .reuse import once_per_definition
from .samples import Sample, refused_values, usable_samples
from .steps import RESTART, SAME, Derived, attempt, bare_case, is_disputed, quietly, setup, value_case


def _select(target: str) -> str:
    return calls.write(api.SET_CONTEXT, device_target=target)


def _end_alike(start: Sequence[Data], reads: list[str], *histories: Sequence[str]) -> list[Data]:
    """Each history runs in a process of its own, and the reads give the same after each."""
    first, *others = ([*start, *attempt(history)] for history in histories)
    return [*first, {"snapshot": reads}, *(step for each in others for step in (RESTART, *each, SAME))]


def _call_and_read(key: Key, sample: Sample) -> tuple[Data, list[Data], dict[str, Any]]:
    """From a value's own case: its call, the read after that, and its files."""
    data = value_case(key, sample)
    call, *reads = data["steps"][len(setup(key)) :]
    return {**call, "accepts": False}, reads, data["files"]


def _local_samples(key: Key) -> list[Sample]:
    return [
        each
        for each in usable_samples(key)
        if "devices" not in Scaffold(key).notes(each.value, each.accepted)
    ]


@once_per_definition
def _repeated(key: Key) -> Derived:
    """A call warns, refuses and acts as it did the first time. What it wrote is unset in between."""
    if not is_leaf(key) or key.once or not (values := local_choices(key)):
        return
    notices = [each.path[-1] for each in key.lineage()[1:] if each.deprecation and each.deprecation.notice]
    special = [
        each for each in _local_samples(key) if {"warns", "env"} & set(key.effects(each.value, each.accepted))
    ]
    samples = [Sample(values[0], True), *special, *(Sample(each, False) for each in refused_values(key)[:2])]
    steps, files = setup(key), dict[str, Any]()
    for sample in samples:
        call, _, files_now = _call_and_read(key, sample)
        call = {**call, "deprecates": notices} if sample.accepted and not sample.exact else call
        undone = {"setenv": dict.fromkeys(call.get("env", ()))}
        replaced = {"replace": files_now} if files and files_now != files else {}
        steps += [{**call, **undone, **replaced}, {**call, **undone}]
        files = files or files_now
    yield "repeats-alike", bare_case(key, steps, True, files=files)


@once_per_definition
def _forgets(key: Key) -> Derived:
    """After None, a bound or any other special value, the next is stored as in a new process."""
    if not is_leaf(key) or key.once or key.locked_by or key.name in key.affects or not changing_values(key):
        return
    plain = local_choices(key)
    earlier = [each.value for each in _local_samples(key) if each.accepted and each.value not in plain[1:-1]]
    before = settings(((key, each) for each in earlier), "earlier")
    steps, files = setup(key), dict(before.files)
    for value in (changing_values(key)[0], plain[-1]):
        after = settings([(key, value)], f"later-{len(steps)}")
        reads = _call_and_read(key, Sample(value, True))[1]
        steps += [
            step for text in before.texts for step in (*attempt([text]), quietly(after.texts[0]), *reads)
        ]
        files.update(after.files)
    yield "forgets-earlier-values", bare_case(key, steps, True, files=files)


def _refusal_never_comes_back(key: Key, state: State) -> Derived:
    """Not when the target is selected, the mode changes, or the keys beside it are set."""
    reads, refusals = (
        state.reads(state.related(key)),
        settings(((key, it) for it in refused_values(key)), "refused"),
    )
    if not (is_leaf(key) and key.parent and key.read_call and refusals.texts) or key.once:
        return
    beside = [each for each in key.parent.children.values() if each.name not in state.related(key)]
    others = settings(
        (each, value) for each in beside[:3] if is_leaf(each) for value in changing_values(each)[:1]
    )
    later = [
        *others.texts,
        *(calls.write(api.SET_CONTEXT, mode=mode) for mode in (1, 0)),
        _select(key.target),
    ]
    steps = _end_alike(setup(key), sorted(reads), later, [*refusals.texts, *later])
    yield "refusals-never-come-back", bare_case(key, steps, True, files={**refusals.files, **others.files})


def _other_targets(key: Key, state: State) -> Derived:
    """A value that another target skips never applies, and one that is set survives a visit there."""
    values = changing_values(key) if is_leaf(key) and not key.once else []
    if not values or key.name in state.keys[f"{api.SET_CONTEXT}.device_target"].affects:
        return
    sets = settings((key, each) for each in (values[0], local_choices(key)[-1]))
    (first, second), home, reads = sets.texts, _select(key.target), state.reads([key.name])
    if not takes(key, "CPU"):
        away, exact = _select("CPU"), is_disputed(key, values[0])
        steps = _end_alike(setup(key), reads, [], [away, first, first, home, home])
        yield "skipped-value-never-comes-back", bare_case(key, steps, exact, files=sets.files)
        steps = _end_alike(setup(key), reads, [first], [first, away, home], [first, away, second, home])
        yield "survives-another-target", bare_case(key, steps, exact, files=sets.files)


def _all_survive_other_targets(function: Key, state: State) -> Derived:
    moved = state.keys[f"{api.SET_CONTEXT}.device_target"].affects
    own = [
        key.name for key, _ in state.changed("CPU") if key.function == function.name and key.name not in moved
    ]
    start = state.background("CPU", only=own)
    for target in DEVICES[1:] if own else ():
        steps = _end_alike([], state.reads(own), start.texts, [*start.texts, _select(target), _select("CPU")])
        yield (
            f"keys-survive-a-visit-to-{target}",
            bare_case(function, steps, True, files=start.files, devices=[target]),
        )


@once_per_definition
def _file_is_read_anew(holder: Key) -> Derived:
    """The same path is given each time, while the file's content changes and the file comes and goes."""
    entries = [each for each in holder.children.values() if is_leaf(each) and changing_values(each)]
    if not holder.names_file or not entries:
        return
    steps: list[Data] = []
    for key in entries:
        for value in (changing_values(key)[0], local_choices(key)[-1]):
            call, reads, files = _call_and_read(key, Sample(value, True))
            steps += [{**quietly(call["call"]), "replace": files}, *reads]
    refused = {**quietly(call["call"]), "raises": "ValueError"}
    spoilt = (json.dumps({"no_such_key": True}), "{", False)
    steps += [{**refused, "replace": {SETTINGS_FILE: content}} for content in spoilt]
    yield (
        "is-read-anew",
        bare_case(holder, [*setup(holder), *steps, {**quietly(call["call"]), "replace": files}]),
    )


def _in_one_call(pairs: Iterable[tuple[Key, Any]]) -> str:
    """A call that passes all these keys, in this order, with the entries of one dict together."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        place = merged
        for name in key.path[:-1]:
            place = place.setdefault(name, {})
        place[key.path[-1]] = value
    return calls.write(key.callee, **merged)


def _entries_together(holder: Key, state: State) -> Derived:
    """A dict with several entries does what a call for each does, in either order."""
    entries = [each for each in holder.children.values() if is_leaf(each) and not Scaffold(each).companions]
    pairs = [
        (each, changing_values(each)[0]) for each in entries if changing_values(each) and not each.affects
    ]
    if len(pairs) < 2 or not holder.path or holder.once or holder.names_file:
        return
    histories = [
        history
        for order in (pairs, pairs[::-1])
        for history in (settings(order).texts, [_in_one_call(order)], settings([*order, order[0]]).texts)
    ]
    steps = _end_alike(setup(holder), state.reads(key.name for key, _ in pairs), *histories)
    yield "entries-apart-and-together", bare_case(holder, steps, True, files=settings(pairs).files)


def _coupled(key: Key, state: State) -> Derived:
    """Of two keys that bear on each other the later wins: in one call or two, and after a call of either."""
    others = (state.keys.get(name) for name in key.schema.get("x-affects", ()) if name != key.name)
    for other in (each for each in others if each and is_leaf(each) and is_leaf(key) and not key.once):
        steps: list[Data] = []
        start, reads = (
            [*setup(key), *setup(other)],
            sorted(state.reads(state.related(key) | state.related(other))),
        )
        for pairs in itertools.product(
            *([(each, it) for it in local_choices(each)[:3]] for each in (key, other))
        ):
            for order in (pairs, pairs[::-1]):
                first, second = settings(order).texts
                histories = [[first, second], [second, first, second], [first, first, second]]
                histories += [[_in_one_call(order)]] * (key.function == other.function)
                steps += [RESTART, *_end_alike(start, reads, *histories)]
        yield from (
            [(f"in-every-order-with-{other.path[-1]}", bare_case(key, steps[1:], True))] if steps else []
        )


def of_a_key(key: Key, state: State) -> Derived:
    yield from _repeated(key)
    yield from _forgets(key)
    yield from _file_is_read_anew(key)
    for kind in (_refusal_never_comes_back, _other_targets, _entries_together, _coupled):
        yield from kind(key, state)


def _stands_alone(key: Key) -> bool:
    is_tied = key.affects or key.locked_by or key.once or setup(key) or Scaffold(key).undone_by
    return not (is_tied or any(each.names_file for each in key.lineage()))


def _work_after_other_settings(function: Key, state: State) -> Derived:
    """With the other keys away from their defaults, each still warns, refuses and reads back as it should."""
    for target in DEVICES:
        changed = state.changed(target)
        own = [
            (key, value) for key, value in changed if key.function == function.name and key.target == target
        ]
        if not (own := [(key, value) for key, value in own if _stands_alone(key)]):
            continue
        kept = [
            key.name
            for key, value in changed
            if not _stands_alone(key) or key.effects(value, True).get("env")
        ]
        start = state.background(target, keep=kept)
        steps = attempt(start.texts)
        for key, value in own:
            call, reads, _ = _call_and_read(key, Sample(value, True))
            refusals = (_call_and_read(key, Sample(each, False))[0] for each in refused_values(key)[:3])
            steps += [call, *reads, *refusals]
        data = bare_case(function, steps, True, files=start.files, target=target)
        yield f"keys-work-after-other-settings-on-{target}", data


def of_a_function(function: Key, state: State) -> Derived:
    yield from _all_survive_other_targets(function, state)
    yield from _work_after_other_settings(function, state)
