"""Each kind of mistake, for each key or function that it fits.

A mistake comes with a witness: a few calls in which a caller would notice it, if one can at all.
"""

from __future__ import annotations

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from msconform.contract import api, calls
from msconform.contract.derive.background import State, changing_values, is_leaf, local_choices, takes
from msconform.contract.derive.samples import refused_values
from msconform.contract.derive.steps import setting
from msconform.contract.keys import Key
from msconform.contract.readback import read_back
from msconform.contract.scaffold import Scaffold
from msconform.contract.values import matches
from msconform.contract.verdict import refusals
from msconform.text import literal
from msconform.worker.wire import encode

from .wrappers import CHANGES, PROCESS, SPOILERS, Mistake

_TRIED: dict[type, tuple[Any, ...]] = {
    str: ("Mixed Case ", "$WITNESS", "~", "数据", "40.4GB", "20.4GB"),
    int: (11, 18, 300, 1001),
    float: (0.125, 7.125),
}


class Mutant(NamedTuple):
    family: str
    name: str
    subject: Key  # its cases are tried first
    mistake: Mistake
    witness: list[dict[str, Any]]  # steps, in the format of a rule file
    files: dict[str, Any]


def _message(key: Key, value: Any) -> dict[str, Any]:
    return calls.parse(setting(key, value)[0]["call"]).message


def _default_value(key: Key) -> list[Any]:
    """The value that takes a key back to its default, if there is one."""
    return [
        each for each in local_choices(key) if key.has_default and matches(key.default, read_back(key, each))
    ][:1]


class Catalogue:
    def __init__(self, profile: str) -> None:
        self._state = State(profile)
        self._functions = api.functions(profile)
        self._leaves = [key for key in self._state.keys.values() if is_leaf(key) and local_choices(key)]
        self._victims = [
            key
            for key in self._leaves
            if changing_values(key) and not key.once and not any(each.names_file for each in key.lineage())
        ]

    def _mutant(self, family: str, name: str, key: Key, kind: str, *witness: Any, **more: Any) -> Mutant:
        """A part of the witness is a step, or a key with a value and perhaps the options of its step."""
        steps: list[dict[str, Any]] = []
        files = {}
        for part in witness:
            if isinstance(part, tuple):
                step, needed = setting(part[0], part[1], f"witness-{len(steps)}.json")
                steps += [*({"call": call} for call in Scaffold(part[0]).setup), {**step, **dict(*part[2:])}]
                files.update(needed)
            else:
                steps.append(part)
        function = self._functions[key.function]
        mistake = {
            "kind": kind,
            "function": key.function,
            "path": key.path,
            "parameters": function.parameters or (),
        }
        return Mutant(family, f"{key.name} {name}", key, {**mistake, **more}, steps, files)

    def _pick(self, key: Key, choices: list[Key]) -> Iterator[Key]:
        """A neighbour in the same dict or function, and a key of another function."""
        chance = random.Random(key.name)
        usable = [each for each in choices if each.name != key.name and takes(each, key.target)]
        near = [each for each in usable if each.parent is key.parent]
        for group in (near, [each for each in usable if each.function != key.function]):
            yield from chance.sample(group, min(1, len(group)))

    def _couplings(self, key: Key) -> Iterator[Mutant]:
        value = random.Random(key.name).choice(local_choices(key))
        for victim in self._pick(key, self._victims):
            other = _message(victim, changing_values(victim)[-1])
            name = f"= {literal(value)} also sets {victim.name}"
            yield self._mutant(
                "changes something else",
                name,
                key,
                "also-calls",
                (key, value),
                when=encode(value),
                other=other,
            )
        for victim in self._pick(key, [each for each in self._victims if _default_value(each)]):
            clear, before = _message(victim, *_default_value(victim)), (victim, changing_values(victim)[0])
            yield self._mutant(
                "loses a value", f"clears {victim.name}", key, "also-calls", before, (key, value), other=clear
            )
        for wrong in refused_values(key)[:1] if key in self._victims and _default_value(key) else ():
            clear, before = _message(key, *_default_value(key)), (key, changing_values(key)[0])
            yield self._mutant(
                "loses a value",
                "is cleared by a refusal",
                key,
                "refusal-calls",
                before,
                (key, wrong),
                other=clear,
            )

    def _through_the_getter(self, key: Key) -> Iterator[Mutant]:
        read = calls.parse(key.read_call) if key in self._victims and key.read_call else None
        if not read or not read.args or "then" in read.message:
            return
        getter = {
            "function": read.function,
            "path": ["attr_key"],
            "parameters": ["attr_key"],
            "when": read.args[0],
        }
        before, step = (key, changing_values(key)[0]), {"call": read.text}
        for default in _default_value(key):
            yield self._mutant(
                "loses a value",
                "is cleared by a read",
                key,
                "also-calls",
                before,
                step,
                other=_message(key, default),
                **getter,
            )
        seen = read_back(key, before[1]) if key.per_thread else key.default if key.has_default else None
        if matches(seen, seen):  # not a range
            name = "is shared by threads" if key.per_thread else "reads as its default in other threads"
            yield self._mutant(
                "threads",
                name,
                key,
                "reads-in-threads",
                before,
                {**step, "thread": True},
                value=encode(seen),
                **getter,
            )

    def _storage(self, key: Key) -> Iterator[Mutant]:
        for default in _default_value(key) if changing_values(key) else ():
            value = changing_values(key)[0]
            more = {"when": encode(value), "value": encode(default)}
            yield self._mutant(
                "loses a value",
                "is not stored",
                key,
                "stores-instead",
                (key, value),
                only_in_threads=False,
                **more,
            )
            in_thread = (key, value, {"thread": True})
            yield self._mutant(
                "threads",
                "is lost if a thread sets it",
                key,
                "stores-instead",
                in_thread,
                only_in_threads=True,
                **more,
            )

    def _values(self, key: Key) -> Iterator[Mutant]:
        ordinary: Any = local_choices(key)[0]
        for how, (kind, _) in CHANGES.items():
            for_free_text = how.startswith(("refuses", "expands")) and kind is str
            fits = not (for_free_text and refusals(key.schema, _TRIED[str][0]))
            if kind is type(ordinary) and fits and ("sizes" not in how or str(ordinary).endswith("GB")):
                tried = [
                    *_TRIED[kind],
                    *([f"{ordinary}\n", str(ordinary).swapcase(), ordinary] if kind is str else ()),
                ]
                witness = [
                    part for each in tried for part in ((key, each), *self._reading(key), {"restart": True})
                ]
                family = "texts and paths" if kind is str and "sizes" not in how else "ordinary values"
                yield self._mutant(family, how, key, "changes-the-value", *witness[:-1], how=how)

    def _reading(self, key: Key) -> list[dict[str, Any]]:
        return [{"call": key.read_call}] if key.read_call else []

    def _caller(self, key: Key) -> Iterator[Mutant]:
        values = local_choices(key) if key.path else []
        in_file = any(each.names_file for each in key.lineage()[:-1])
        if values and not in_file and not isinstance(values[0], (bool, type(None))):
            how = "refuses a subclass"
            witness: tuple[Any, ...] = (key, values[0], {"subclasses": True})
            yield self._mutant("subclasses", how, key, "changes-the-value", witness, how=how)
        for held in [each for each in values if each and isinstance(each, (list, dict))][:1]:
            for how in SPOILERS:
                witness = (key, held, {"watch": ["arguments"]})
                yield self._mutant(
                    "arguments", f"{how} its argument", key, "spoils-its-argument", witness, how=how
                )
        if values or not (key.path or key.children):
            how = random.Random(key.name).choice(sorted(PROCESS))
            watch = {"watch": ["process"]}
            call = (key, values[-1], watch) if values else {"call": calls.write(key.name), **watch}
            yield self._mutant("the process", f"changes the {how}", key, "changes-the-process", call, how=how)

    def _resets(self, function: Key) -> Iterator[Mutant]:
        restored = {key.name for name in function.resets for key in self._state.keys[name].walk()}
        reset = {"call": calls.write(function.name)}
        own = [(key, changing_values(key)[0]) for key in self._victims if key.name in restored]
        for times in (1, 2):
            cycle = [own[0], reset] * (times + 1)
            yield self._mutant(
                "resets", f"works only {times} times", function, "works-a-few-times", *cycle, times=times
            )
        for key, value in own:
            if "then" not in (read := calls.parse(key.read_call or "").message):
                more = {"read": read, "other": _message(key, value)}
                yield self._mutant(
                    "resets", f"misses {key.name}", function, "spares-a-key", (key, value), reset, **more
                )
        for key in self._victims:
            if key.name not in restored and takes(key, "CPU") and _default_value(key):
                before, other = (key, changing_values(key)[0]), _message(key, *_default_value(key))
                yield self._mutant(
                    "resets", f"also resets {key.name}", function, "also-calls", before, reset, other=other
                )

    def mutants(self) -> Iterator[Mutant]:
        for key in self._state.keys.values():
            for kind in (self._couplings, self._through_the_getter, self._storage, self._values):
                yield from kind(key) if key in self._leaves else ()
            yield from self._caller(key)
            yield from self._resets(key) if key.resets else ()

    def reads(self) -> list[str]:
        return self._state.reads()
