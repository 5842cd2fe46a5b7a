"""Derive cases about order: of the keys in one call, and of one call after another."""

from __future__ import annotations

from .. import api, calls
from ..keys import Key
from ..scaffold import Scaffold
from .background import State, changing_values, is_leaf, settings
from .steps import RESTART, SAME, Derived, attempt, bare_case, quietly, setup


def before_the_target(key: Key, state: State) -> Derived:
    """A key for one device is judged by the target of its own call, even one that is named after it."""
    leaf = next((each for each in key.walk() if is_leaf(each) and changing_values(each)), None)
    if not key.devices or key.once or leaf is None:
        return
    arguments, files = Scaffold(leaf).arguments(changing_values(leaf)[0])
    device, cpu = (quietly(calls.write(api.SET_CONTEXT, device_target=each)) for each in (key.target, "CPU"))
    alone = quietly(calls.write(key.function, **arguments))
    snapshot = {"snapshot": state.reads(each.name for each in reversed(leaf.lineage()))}
    for name, start, end in (
        ("before-the-target", cpu, key.target),
        ("before-another-target", device, "CPU"),
    ):
        together = quietly(calls.write(key.function, **arguments, device_target=end))
        in_turn = [device, alone] if end == key.target else [cpu, alone, device]
        steps = [*setup(leaf), *in_turn, snapshot, RESTART, *setup(leaf), start, together, device, SAME]
        yield name, bare_case(key, steps, files=files)


def results_stay(function: Key, state: State) -> Derived:
    """A list or dict that a getter has returned is the caller's: later calls and reads leave it as it is."""
    keys = [key for key in function.walk() if not any(each.live for each in key.lineage())]
    holding = [key for key in keys if key.read_call and key.has_default]
    holding = [key for key in holding if isinstance(key.default, (list, dict)) or "()[" in str(key.read_call)]
    reads = list(dict.fromkeys(str(key.read_call).partition("[")[0] for key in holding))
    changes = settings((key, value) for key in keys if is_leaf(key) for value in changing_values(key)[:2])
    if not reads or not changes.texts or function.once:
        return
    resets = [calls.write(each.name) for each in state.keys.values() if function.name in each.resets]
    watched = {"watch": ["results"]}
    steps = [
        {**quietly(reads[0]), **watched},
        {"prepare": [*reads, *changes.texts, *reads], **watched},
        *attempt(changes.texts[::-1]),
        {"prepare": [*reads, *resets, *reads], **watched},
    ]
    yield "leaves-its-results-alone", bare_case(function, steps, files=changes.files)
