"""The Markdown page of a run, from its record alone."""

from __future__ import annotations

from typing import Any

from .campaign import MOST_CASES
from .sets import FIRST_TRIES
from .written import SEQUENCES, Catch

_OUTCOMES = ("caught", "missed", "unnoticeable")


def score(record: dict[str, Any]) -> tuple[int, int]:
    """How many mistakes were caught, and how many a caller could notice."""
    caught = sum(counts.get("caught", 0) for counts in record["families"].values())
    return caught, caught + len(record["missed"])


def percent(record: dict[str, Any]) -> str:
    caught, noticeable = score(record)
    return f"{caught * 1000 // noticeable / 10:g}%"


def how_caught(catch: Catch) -> str:
    if "sequences" in catch:
        return f"only by the fuzzer, in sequence {catch['sequences']:,}"
    return f"`{catch['case']}`" if catch else "missed"


def _row(name: str, record: dict[str, Any]) -> str:
    catches = [catch for each, catch in record["written"].items() if each.startswith(f"{name}.")]
    first = FIRST_TRIES.get(name) or ("not measured",) * 2
    today = sum("case" in catch for catch in catches)
    link = f"[`{name}`](../../tools/mistakes/sets/{name}.py)"
    return f"| {link} | {len(catches)} | {first[0]} | {first[1]} | {today} |"


def render(record: dict[str, Any]) -> str:
    caught, noticeable = score(record)
    rows = "\n".join(
        f"| {family.capitalize()} | {' | '.join(str(counts.get(name, 0)) for name in _OUTCOMES)} |"
        for family, counts in sorted(record["families"].items())
    )
    missed = "".join(f"\n- Missed: `{name}`" for name in record["missed"])
    names = dict.fromkeys(name.partition(".")[0] for name in record["written"])
    sets = "\n".join(_row(name, record) for name in names)
    uncaught = "".join(
        f"\n- `{name}`: {how_caught(catch)}"
        for name, catch in record["written"].items()
        if "case" not in catch
    )
    return f"""# Mistakes that a porter might make

Made by `tox -e mistakes`, at profile {record["profile"]} and level `exact`. The cases catch
**{percent(record)}** of the mistakes that a caller could notice: {caught:,} of {noticeable:,}.

A mistake wraps the public functions of an implementation, here the reference, and knows nothing of its
lines. Each kind is applied to each key or function that it fits; where it needs a second key, a seeded choice
takes a neighbour and a key of another function. A mistake counts as noticeable if a few calls written for
it, followed by every read, go differently with it. It counts as caught if one of the {MOST_CASES} likeliest
cases passes without it and fails with it. The kinds are those that the derived cases were designed for, and
the keys and their usual values come from the same schemas, so this measures how completely those kinds are
covered, and no other kind.

| Kind | Caught | Missed | Not noticeable |
| --- | ---: | ---: | ---: |
{rows}
{missed}

## Written blind

A model wrote each of these sets without sight of the cases: the first from upstream's docstrings, and the
others from its source, aiming at how calls bear on one another. Each of the latter has a witness, a script
that goes differently with the mistake. The mistakes are planted one at a time, and each meets all cases of
its profile but those about the import. One that passes them meets {SEQUENCES:,} fuzzed sequences.

After each first try, cases were added for the kinds that it missed, so only that try is a measure. The
sets have one author and one brief, and many of the last set's mistakes resemble one in an earlier set.
Expect a set by someone else to score lower.

| Set | Mistakes | First try: cases | First try: with the fuzzer | Cases today |
| --- | ---: | ---: | ---: | ---: |
{sets}
{uncaught}

`mistakes.json` names the first case that catches each.
"""
