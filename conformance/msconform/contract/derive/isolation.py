"""The cases in which a call must change nothing else, and a value must survive whatever else happens.

They compare the state before and after, so a wrong default or a missing key fails none of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from .. import DEVICES, calls
from ..keys import Key
from ..scaffold import Scaffold
from ..steps import Data
from ..values import Between
from .background import Calls, State, changing_values, choices, is_leaf, local_choices, settings, takes
from .samples import refused_values, slug
from .signatures import UNKNOWN_KEY
from .steps import RESTART, SAME, Derived, attempt, bare_case, is_disputed, level, quietly, setup


def _values_by_need(key: Key) -> Iterator[tuple[str, Sequence[Any], Data]]:
    """The values that the key's own target takes, and then each that needs another device."""
    yield "", local_choices(key)[: 2 if key.once else None], {}
    for sample in choices(key):
        notes = Scaffold(key).notes(sample.value, True)
        if "devices" in notes:
            yield (
                f"-{slug(sample.value)}",
                [sample.value],
                {name: notes[name] for name in ("devices", "hooks") if name in notes},
            )


def _others_stay(
    key: Key, state: State, start: Calls, acts: Calls, refusals: Calls, exact: list[bool], **needs: Any
) -> Data:
    """After each act, and after the refusals, every key that is not related reads as before."""
    opening = [*attempt(start.texts), *setup(key), {"snapshot": state.reads(without=state.related(key))}]
    steps: list[Data] = []
    for text, is_exact in zip(acts.texts, exact):
        if not steps or key.once or key.affects:  # a key with ties to others may refuse a second value
            steps += [RESTART, *opening] if steps else opening
        steps += [{**quietly(text), **level(is_exact)}, SAME]
    steps += [*attempt(refusals.texts, refusals.texts), SAME] if refusals.texts else []
    return bare_case(key, steps, files={**start.files, **acts.files, **refusals.files}, **needs)


def others_stay(key: Key, state: State) -> Derived:
    nothing = Calls([], {})
    if is_leaf(key):
        groups = [
            (name, values, settings((key, each) for each in values), needs)
            for name, values, needs in _values_by_need(key)
        ]
        refusals = settings(((key, each) for each in refused_values(key)), "refused")
    elif not (key.path or key.parameters or key.resets):
        groups = [("", [None], Calls([calls.write(key.callee)], {}), {})]
        refusals = Calls([calls.write(key.callee, **{UNKNOWN_KEY: 1})], {})
    else:
        return
    for name, values, acts, needs in groups:
        if acts.texts:
            start = state.background(key.target, keep=state.related(key) if key.path else ())
            view = key if key.path else key.child("", {})  # a call without keys is related to none
            exact = [is_disputed(key, each) for each in values]
            alone = _others_stay(view, state, nothing, acts, nothing, exact, **needs)
            yield f"changes-nothing-else{name}", alone
            exact = [is_disputed(key, each) or each in key.schema.get("x-conditional", ()) for each in values]
            yield f"keeps-the-others{name}", _others_stay(view, state, start, acts, refusals, exact, **needs)


def _survives(key: Key, start: Calls, reads: list[str], events: Calls, are_invalid: bool = False) -> Data:
    """A read can lock a key, so such a key is read in one process and disturbed in the next."""
    opening = [*setup(key), *map(quietly, start.texts)]
    again = [RESTART, *opening] if key.locked_by else []
    steps = [*opening, {"snapshot": reads}, *again, *attempt(events.texts, events.texts * are_invalid), SAME]
    return bare_case(key, steps, files={**start.files, **events.files})


def value_survives(key: Key, state: State) -> Derived:
    if not is_leaf(key) or not (values := changing_values(key)):
        return
    start, reads = settings([(key, values[0])]), state.reads([key.name])
    refusals = settings(((key, each) for each in refused_values(key)), "refused")
    if refusals.texts:
        data = _survives(key, start, reads, refusals, True)
        exact = is_disputed(key, values[0], *refused_values(key))
        yield "survives-a-refusal", {**data, "level": "exact"} if exact else data
        if exact and not is_disputed(key, values[0]):
            agreed = [(key, each) for each in refused_values(key) if not is_disputed(key, each)]
            yield (
                "survives-an-undisputed-refusal",
                _survives(key, start, reads, settings(agreed, "refused"), True),
            )
    # The cases of other keys cannot tell: they run on the CPU, and their snapshot locks this one.
    if key.locked_by or not takes(key, "CPU"):
        others = state.background(key.target, keep=state.related(key))
        resets = [calls.write(each.name) for each in state.keys.values() if each.resets]
        selection = calls.write("set_context", device_target=key.target)
        texts = [*others.texts, *state.reads(without=state.related(key)), *resets, selection]
        yield "survives-other-calls", _survives(key, start, reads, Calls(texts, others.files))


def survives_every_setting(key: Key, state: State) -> Derived:
    """For a key that the cases of the others cannot watch: a snapshot locks it, or a background undoes it."""
    undone_by = {each.name for each in Scaffold(key).undone_by}
    if not (is_leaf(key) and (key.locked_by or undone_by) and (values := changing_values(key))):
        return
    resets = [each for each in state.keys.values() if each.resets and key.function not in each.resets]
    for target in (each for each in DEVICES if takes(key, each)):
        events = state.every_value(target, keep=state.related(key) | undone_by)
        events.texts.extend(calls.write(each.name) for each in resets)
        for name, start in (("default", Calls([], {})), ("value", settings([(key, values[0])]))):
            data = _survives(key, start, state.reads([key.name]), events)
            yield f"{name}-survives-every-setting-on-{target}", {**data, "target": target}


def reset(function: Key, state: State) -> Derived:
    if not function.resets:
        return
    restored = [key.name for name in function.resets for key in state.keys[name].walk()]
    own = [key.name for name in function.resets for key in state.keys[name].lineage()[0].walk()]
    call = quietly(calls.write(function.name))
    change = state.background("CPU", only=restored)
    cycle = [*attempt(change.texts), call, SAME]
    steps = [{"snapshot": state.reads(restored)}, call, SAME, *cycle * 3]
    yield "works-every-time", bare_case(function, steps, files=change.files)
    steps = [steps[0], *attempt(change.texts), {**call, "thread": True}, SAME]
    yield "works-from-a-thread", bare_case(function, steps, files=change.files, hooks=["thread"])
    start = state.background("CPU")
    steps = [*attempt(start.texts), {"snapshot": state.reads(without=own)}, call, SAME, call, SAME]
    yield "reaches-no-further", bare_case(function, steps, files=start.files)


def reads_change_nothing(function: Key, state: State) -> Derived:
    """Of two reads either may disturb the other, so both orders are tried."""
    own = state.reads(key.name for key in function.walk())
    for target in DEVICES if own and not function.once else ():
        if target == "CPU" or any(key.target == target for key in function.walk()):
            start = state.background(target)
            others = [read for read in state.reads() if read not in own]
            for order, reads in (("", own), ("-backwards", own[::-1])):
                steps = [*attempt(start.texts), {"snapshot": [*others, *reads]}, SAME]
                data = bare_case(function, steps, files=start.files, target=target)
                yield f"reads-change-nothing-on-{target}{order}", data


def reset_trial(state: State) -> Data:
    """Read every key, change them all, and after a restart read the same again."""
    measured = [
        name for name, key in state.keys.items() if key.has_default and isinstance(key.default, Between)
    ]
    changes = Calls([], {})
    for target in DEVICES:
        background = state.background(target)
        changes.texts.extend([calls.write("set_context", device_target=target), *background.texts])
        changes.files.update(background.files)
    steps = [{"snapshot": state.reads(without=measured)}, RESTART, *attempt(changes.texts), RESTART, SAME]
    return {"target": None, "steps": steps, "files": changes.files}
