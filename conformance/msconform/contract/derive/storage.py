"""The cases about where a value is kept: at all, for every thread, and apart from the caller's objects."""

from __future__ import annotations

from typing import Any

from .. import calls
from ..keys import Key
from ..readback import read_back
from ..scaffold import Scaffold
from ..steps import Data
from ..values import matches
from .background import State, changing_values, is_leaf, local_choices, settings
from .steps import DIFFERENT, RESTART, SAME, Derived, attempt, bare_case, is_disputed, quietly, setup


def _own_reads(key: Key, state: State) -> list[str]:
    """A nested key may show under its flat name, or in the dict that holds it."""
    return state.reads(each.name for each in reversed(key.lineage()))


def _is_read_privately(key: Key) -> bool:
    """Whether the docs give no reason to think that any getter shows the key."""
    getter = key.lineage()[0].getter
    in_file = any(each.names_file for each in key.lineage())
    return in_file or not getter or not (key.read_call or "").startswith(getter)


def is_stored(key: Key, state: State) -> Derived:
    """The docs seldom say in which form a value reads back, but it must read as something else."""
    values = changing_values(key)[:2] if is_leaf(key) else []
    if not values or not key.has_default:
        return
    sets, snapshot = settings((key, each) for each in values), {"snapshot": _own_reads(key, state)}
    steps: list[Data] = [*setup(key), snapshot]
    for text in sets.texts:
        steps += (
            [RESTART, *setup(key)] if key.locked_by or key.once or len(steps) > len(setup(key)) + 1 else []
        )
        steps += [quietly(text), DIFFERENT, snapshot]
    # By the docs, the only other value of a switch may be its default.
    may_be_default = isinstance(key.default, bool) and "default" in key.schema.get("x-exact", ())
    exact = _is_read_privately(key) or may_be_default or is_disputed(key, *values)
    yield "is-stored", bare_case(key, steps[:-1], exact, files=sets.files)


def _entry_read(key: Key) -> str | None:
    """For an entry of a dict: the call by which the docs have it read, which is that of the whole dict."""
    holder, getter = key.parent, key.lineage()[0].getter
    if not (holder and getter and len(holder.path) == 1) or (key.read_call or "").endswith("]"):
        return None
    return f'{getter}("{holder.path[0]}")["{key.path[-1]}"]'


def reads_back(key: Key) -> Derived:
    """A value reads back as it was given, or in the form that the builds give it. Nothing else will do."""
    values = (changing_values(key) or local_choices(key))[:2] if is_leaf(key) and not key.is_ignored else []
    entry = _entry_read(key)
    if not values or not key.read_call or key.is_undocumented() or (_is_read_privately(key) and not entry):
        return
    if entry and key.parent and not key.parent.read_call:
        yield from _shows_somewhere(key, [entry, key.read_call])
        return
    reads: list[Data] = [
        {"call": entry or key.read_call, "returns": value if entry else read_back(key, value)}
        for value in values
    ]
    differs = [not matches(read["returns"], value) for read, value in zip(reads, values)]
    if not (any(differs) or entry or key.is_undocumented("read")):
        return  # each value's own case reads it back
    sets, steps = settings((key, each) for each in values), list[Data]()
    for text, read, value, is_converted in zip(sets.texts, reads, values, differs):
        steps += [RESTART] if steps else []
        steps += [
            *setup(key),
            quietly(text),
            {**read, "documented": {"returns": value}} if is_converted else read,
        ]
    yield "reads-back", bare_case(key, steps, files=sets.files)


def _shows_somewhere(key: Key, reads: list[str]) -> Derived:
    """The builds cannot read the dict that holds this entry, so it may show to either of two reads."""
    sets = settings((key, each) for each in local_choices(key)[:2])
    if len(sets.texts) == 2:
        first, second = ([*setup(key), quietly(text)] for text in sets.texts)
        steps = [*first, {"snapshot": reads}, RESTART, *second, DIFFERENT]
        yield "reads-back", bare_case(key, steps, files=sets.files)


def threads(key: Key, state: State) -> Derived:
    """What one thread sets, another reads: first the main thread sets, and then a new one."""
    if not is_leaf(key) or not (values := changing_values(key)):
        return
    sets, compare = settings([(key, values[0])]), DIFFERENT if key.per_thread else SAME
    call = quietly(sets.texts[0])
    steps = [
        *(*setup(key), call, {"snapshot": _own_reads(key, state)}, {**compare, "thread": True}),
        *(RESTART, *setup(key), {**call, "thread": True}, compare),
    ]
    hooks = [*Scaffold(key).hooks, "thread"]
    name = "is-per-thread" if key.per_thread else "is-shared-between-threads"
    exact = bool(key.per_thread) or is_disputed(key, values[0])
    yield name, bare_case(key, steps, exact, files=sets.files, hooks=hooks)


def copies(key: Key, state: State) -> Derived:
    """Emptying a list or dict that was passed, or one that was returned, changes no setting."""
    value = next((each for each in local_choices(key) if each and isinstance(each, (list, dict))), None)
    passed = [key, *(child for name, child in key.children.items() if name in (value or ()))]
    below = [each for each in passed if not each.live]
    if value is None or not (reads := state.reads(each.name for each in below)):
        return
    sets = settings([(key, value)])
    opening = [*setup(key), quietly(sets.texts[0]), {"snapshot": reads}]
    steps = [*opening, RESTART, *setup(key), {**quietly(sets.texts[0]), "empty": True}, SAME]
    yield "copies-its-argument", bare_case(key, steps, True, files=sets.files)
    if key.read_call and key.reads_as != "json" and not any(each.live for each in key.lineage()):
        steps = [*opening, quietly(f"{key.read_call}.clear()"), SAME]
        yield "returns-a-copy", bare_case(key, steps, True, files=sets.files)


def several_keys(function: Key, state: State) -> Derived:
    """One call with many keys does what a call for each does."""
    pairs = [
        (key, value)
        for key, value in state.changed("CPU")
        if key.parent is function and not key.is_undocumented() and not key.affects and not setup(key)
    ]
    if len(pairs) < 2:
        return
    sets = settings(pairs)
    snapshot = {"snapshot": state.reads(key.name for key, _ in pairs)}
    for order, ordered in (("", pairs), ("-backwards", pairs[::-1])):
        arguments: dict[str, Any] = {key.path[-1]: value for key, value in ordered}
        steps = [
            *attempt(sets.texts),
            snapshot,
            RESTART,
            quietly(calls.write(function.name, **arguments)),
            SAME,
        ]
        yield f"many-keys-in-one-call{order}", bare_case(function, steps, files=sets.files)
