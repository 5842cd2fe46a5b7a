"""Derive cases with the values that people really pass, such as "58GB" or a path with a space in it.

`values.py` tries the bounds of each key. These cases catch an implementation that is right at the bounds
and wrong in between, or that trims, expands or lowers a text.
"""

from __future__ import annotations

from typing import Any

from ...text import literal
from ..keys import Key
from ..readback import read_back
from ..scaffold import Scaffold
from ..steps import Data
from ..values import CWD, matches
from ..verdict import refusals
from .background import is_leaf, local_choices, settings
from .reuse import once_per_definition
from .samples import Sample, plain_samples
from .steps import RESTART, Derived, bare_case, is_disputed, level, quietly, reading, setup, value_case

_EVERYDAY: dict[str, tuple[Any, ...]] = {
    "integer": (2, 3, 5, 6, 12, 24, 100, 257, 1000, 3001, 65537),
    "number": (0.3, 0.75, 0.0123, 12.5, 1234.5),
    "string": ("6GB", "24GB", "58GB", "59.5GB", "10.25GB", "100GB", "2048GB"),
    "array": ([3, 6, 24], [5, 10, 100, 161]),
}
#: Texts that stay as they are. The case sets J and HOME, so that expanding either shows.
_LITERAL = {
    "mixed-case": "Run.A",
    "spaces": " a  b ",
    "variable": "$J${J}%J%",
    "home": "~",
    "non-ascii": "图é",
    "punctuation": "a,b;{0}%s#'+",
}
_FULL_WIDTH = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}


def _is_accepted(key: Key, value: Any) -> bool:
    return not (
        refusals(key.schema, value) or refusals(key.lineage()[0].schema, Scaffold(key).arguments(value)[0])
    )


def _is_free_text(key: Key) -> bool:
    return key.constraints.json_types in (["string"], ["string", "null"]) and all(
        _is_accepted(key, each) for each in _LITERAL.values()
    )


@once_per_definition
def values_in_turn(key: Key) -> Derived:
    """One case that sets the key to many values in a row, and reads each back.

    It repeats one value and returns to the first. A key that can be set only once gets a restart in between.
    """
    if not is_leaf(key) or key.is_ignored or key.name in key.affects:
        return
    kinds = key.constraints.json_types or ["integer"] * any(
        type(each) is int for each in key.constraints.examples
    )
    everyday = [each for kind in kinds for each in _EVERYDAY.get(kind, ()) if _is_accepted(key, each)]
    everyday = [] if _is_free_text(key) else everyday
    own = local_choices(key)  # the schema's own examples that need no particular device
    # Where the schema spells out what each example reads as, it does not say that of any other value.
    readable = {
        literal(each)
        for each in (own if any("reads" in key.effects(each, True) for each in own) else [*own, *everyday])
    }
    values = everyday if key.once or key.locked_by else [*own, *own[-1:], *everyday, *own[:1]]
    if len(values) < 4:
        return
    sets = settings((key, value) for value in values)
    steps: list[Data] = []
    for text, value in zip(sets.texts, values):
        if not steps or key.once or key.locked_by:
            steps += [RESTART, *setup(key)] if steps else setup(key)
        disputed = is_disputed(key, value)
        steps.append({**quietly(text), **level(disputed)})
        if literal(value) in readable:
            steps += reading(key, read := read_back(key, value), disputed or not matches(read, value))
    exact = all(is_disputed(key, value) for value in values)
    yield "values-in-turn", bare_case(key, steps, exact, files=sets.files)


def _near_misses(key: Key, text: str) -> Derived:
    """One case that tries texts close to a valid one, such as "ON " for "ON". Each must be refused."""
    spaced = (f"{text}\n", f" {text}", f"{text} ")
    others = (text[:-1], f"{text}x", text.upper(), text.lower(), text.translate(_FULL_WIDTH))
    misses = [each for each in dict.fromkeys((*spaced, *others)) if not _is_accepted(key, each)]
    misses = [each for each in misses if "skip" not in Scaffold(key).notes(each, False)]
    tries, cases = (
        settings((key, each) for each in misses),
        [value_case(key, Sample(each, False)) for each in misses],
    )
    steps: list[Data] = setup(key)
    for call, data in zip(tries.texts, cases):
        refusal = next(step for step in data["steps"] if "raises" in step)
        steps += [{**refusal, "call": call, "level": data["level"]}]
        if key.once and not key.lineage()[0].once:  # even a refused call counts as this key's only one
            steps += [RESTART, *setup(key)]
    if cases:
        exact = all(data["level"] == "exact" for data in cases)
        yield "near-misses", {**cases[0], **level(exact), "steps": steps, "files": tries.files}


@once_per_definition
def texts(key: Key) -> Derived:
    """A free text is kept as it is, and one that only resembles a valid text is refused."""
    ordinary = next(
        (each.value for each in plain_samples(key) if isinstance(each.value, str) and each.value), None
    )
    if not is_leaf(key) or key.is_ignored or ordinary is None:
        return
    if _is_free_text(key):
        files, example = Scaffold(key).files, ordinary.removeprefix("./")
        for name, text in {**_LITERAL, "line-break": "a\n"}.items():
            if _is_accepted(key, text) and "skip" not in Scaffold(key).notes(text, True):
                data = value_case(key, Sample(text, True))
                own = {text: files[example]} if example in files else {}
                yield f"literal-{name}", {**data, "files": own, "env": {"J": "j", "HOME": f"{CWD}/home"}}
    else:
        yield from _near_misses(key, ordinary)
