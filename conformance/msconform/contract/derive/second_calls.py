"""The cases about a key that show only in a second call, or after something has changed between two.

Most state that two histories end alike, so that they need no expected value.
"""

from __future__ import annotations

import itertools
import json
from collections.abc import Iterable, Sequence
from typing import Any

from .. import DEVICES, api, calls
from ..constraints import type_name
from ..keys import Key
from ..scaffold import SETTINGS_FILE, Scaffold
from ..steps import Data
from ..values import CWD, Between
from .background import TARGET_KEY, State, changing_values, is_leaf, local_choices, settings, takes
from .reuse import once_per_definition
from .samples import Sample, refused_values, usable_samples
from .signatures import UNKNOWN_KEY
from .steps import (
    RESTART,
    SAME,
    Derived,
    attempt,
    bare_case,
    is_disputed,
    quietly,
    selecting,
    setup,
    value_case,
)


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
    is_measured = key.has_default and isinstance(key.default, Between)  # so two processes may differ
    if not (is_leaf(key) and key.parent and key.read_call and refusals.texts) or key.once or is_measured:
        return
    beside = [each for each in key.parent.children.values() if each.name not in state.related(key)]
    others = settings(
        (each, value) for each in beside[:3] if is_leaf(each) for value in changing_values(each)[:1]
    )
    later = [
        *others.texts,
        *(calls.write(api.SET_CONTEXT, mode=mode) for mode in (1, 0)),
        selecting(key.target),
    ]
    steps = _end_alike(setup(key), sorted(reads), later, [*refusals.texts, *later])
    steps[-2] = {**steps[-2], "invalid": refusals.texts}
    yield "refusals-never-come-back", bare_case(key, steps, True, files={**refusals.files, **others.files})


def _other_targets(key: Key, state: State) -> Derived:
    """A value that another target skips never applies, and one that is set survives a visit there."""
    values = changing_values(key) if is_leaf(key) and not key.once else []
    if not values or key.name in state.keys[TARGET_KEY].affects:
        return
    sets = settings((key, each) for each in (values[0], local_choices(key)[-1]))
    (first, second), home, reads = sets.texts, selecting(key.target), state.reads([key.name])
    if not takes(key, "CPU"):
        away, exact = selecting("CPU"), is_disputed(key, values[0])
        steps = _end_alike(setup(key), reads, [], [away, first, first, home, home])
        yield "skipped-value-never-comes-back", bare_case(key, steps, exact, files=sets.files)
        steps = _end_alike(setup(key), reads, [first], [first, away, home], [first, away, second, home])
        yield "survives-another-target", bare_case(key, steps, exact, files=sets.files)


def _all_survive_other_targets(function: Key, state: State) -> Derived:
    moved = state.keys[TARGET_KEY].affects
    own = [
        key.name for key, _ in state.changed("CPU") if key.function == function.name and key.name not in moved
    ]
    start = state.background("CPU", only=own)
    for target in DEVICES[1:] if own else ():
        steps = _end_alike(
            [], state.reads(own), start.texts, [*start.texts, selecting(target), selecting("CPU")]
        )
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


def _transitions(key: Key, state: State) -> Derived:
    """For a key that changes others: going from any value to any other still leaves the rest alone."""
    values = local_choices(key)[:3] if is_leaf(key) and key.affects and not key.once else []
    start, steps = state.background(key.target, keep=state.related(key)), list[Data]()
    for pair in itertools.permutations(values, 2):
        first, second = settings((key, each) for each in pair).texts
        reads = {"snapshot": state.reads(without=state.related(key))}
        steps += [RESTART, *setup(key), *attempt([first, *start.texts]), reads, *attempt([second]), SAME]
    yield from [("changes-keep-the-others", bare_case(key, steps[1:], True, files=start.files))] * bool(steps)


def _warns_as_at_first(key: Key, state: State) -> Derived:
    """For a key that changes others: with the rest away from their defaults, each value does what it did."""
    values = local_choices(key) if is_leaf(key) and key.affects and not key.once else []
    start, steps = state.background(key.target, keep=state.related(key)), list[Data]()
    files = dict(start.files)
    for value in values:
        call, reads, needed = _call_and_read(key, Sample(value, True))
        steps += [RESTART, *setup(key), *attempt(start.texts), call, *reads]
        files.update(needed)
    yield from [("works-after-other-settings", bare_case(key, steps[1:], True, files=files))] * bool(steps)


def _around_a_refusal(holder: Key, state: State) -> Derived:
    """In one call, the entries before a refused one stay and those after it are dropped, whichever it is."""
    leaves = [each for each in holder.children.values() if is_leaf(each) and takes(each, holder.target)]
    leaves = [each for each in leaves if not (Scaffold(each).companions or setup(each))]
    good = [(each, it) for each in filter(_stands_alone, leaves) for it in changing_values(each)[:1]][:3]
    if holder.once or holder.names_file or holder.parameters is not None or len(good) < 2:
        return
    # A wrong type and the target are judged before anything is stored.
    values = [(each, it) for each in leaves for it in refused_values(each)[:1] if each.name != TARGET_KEY]
    unknown = (*holder.absent_children.values(), holder.child(UNKNOWN_KEY, {}))
    refused = {
        "a-refusal": [(key, it) for key, it in values if type_name(it) in key.constraints.python_types],
        "an-unknown-key": [(key, 1) for key in unknown if not key.is_left_out],
    }
    for name, pairs in refused.items():
        steps: list[Data] = []
        for pair in pairs:
            if len(around := [each for each in good if each[0] is not pair[0]][:2]) == 2:
                histories = [_in_one_call(around[:1])], [_in_one_call([around[0], pair, around[1]])]
                steps += [RESTART, *_end_alike([], state.reads(key.name for key, _ in around), *histories)]
        if steps:
            yield f"around-{name}", bare_case(holder, steps[1:], True, files=settings(good).files)


def _follows_the_folder(key: Key, state: State) -> Derived:
    """A relative path starts in the folder that the process works in at that call."""
    for value in changing_values(key)[:1] if key.reads_as == "path" and not key.once else ():
        call, reads, files = _call_and_read(key, Sample(value, True))
        moved = [{**read, "returns": read["returns"].replace(CWD, f"{CWD}/elsewhere")} for read in reads]
        files = {
            "elsewhere": None,
            **files,
            **{f"elsewhere/{name}": content for name, content in files.items()},
        }
        steps = [call, *reads, {**call, "cd": "elsewhere"}, *moved]
        yield "follows-the-working-folder", bare_case(key, steps, files=files)


def _lets_go(key: Key, state: State) -> Derived:
    """An object that the getter handed out is no longer the stored one after a reset."""
    resets = [calls.write(each.name) for each in state.keys.values() if key.function in each.resets]
    start = state.background(key.target, only=[each.name for each in key.walk()])
    if key.live and key.read_call and resets:
        watched = [
            {**quietly(text), "watch": ["results"]} for text in (key.read_call, *resets, *start.texts[-1:])
        ]
        yield "is-let-go-by-a-reset", bare_case(key, [*attempt(start.texts), *watched], True)


def of_a_key(key: Key, state: State) -> Derived:
    yield from _repeated(key)
    yield from _forgets(key)
    yield from _file_is_read_anew(key)
    kinds = _refusal_never_comes_back, _other_targets, _entries_together, _coupled, _transitions
    for kind in (*kinds, _warns_as_at_first, _around_a_refusal, _follows_the_folder, _lets_go):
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


def _work_after_their_successors(function: Key, state: State) -> Derived:
    """A function that is called once does not lock the keys that it succeeds."""
    for target in DEVICES if function.name == api.SET_CONTEXT else ():
        once = [
            key
            for key in state.keys.values()
            if is_leaf(key) and key.lineage()[0].once and key.target == target
        ]
        start = settings(
            (key, each) for key in once if "." in key.function for each in local_choices(key)[:1]
        )
        own = [
            key for key, _ in state.changed(target) if key.function == function.name and _stands_alone(key)
        ]
        steps, files = attempt(start.texts), dict(start.files)
        for key, value in ((one, each) for one in own for each in local_choices(one)[:2]):
            call, reads, needed = _call_and_read(key, Sample(value, True))
            steps += [quietly(call["call"]), *reads]
            files.update(needed)
        if start.texts:
            hooks = sorted({hook for key in once for hook in Scaffold(key).hooks})
            data = bare_case(function, steps, True, files=files, target=target, hooks=hooks)
            yield f"keys-work-after-their-successors-on-{target}", data


def of_a_function(function: Key, state: State) -> Derived:
    yield from _around_a_refusal(function, state)
    yield from _all_survive_other_targets(function, state)
    yield from _work_after_other_settings(function, state)
    yield from _work_after_their_successors(function, state)
