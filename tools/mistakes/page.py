"""The Markdown page of a run, from its record alone."""

from __future__ import annotations

from typing import Any

from .campaign import MOST_CASES

_OUTCOMES = ("caught", "missed", "unnoticeable")


def score(record: dict[str, Any]) -> tuple[int, int]:
    """How many mistakes were caught, and how many a caller could notice."""
    caught = sum(counts.get("caught", 0) for counts in record["families"].values())
    return caught, caught + len(record["missed"])


def percent(record: dict[str, Any]) -> str:
    caught, noticeable = score(record)
    return f"{caught * 1000 // noticeable / 10:g}%"


def render(record: dict[str, Any]) -> str:
    caught, noticeable = score(record)
    rows = "\n".join(
        f"| {family.capitalize()} | {' | '.join(str(counts.get(name, 0)) for name in _OUTCOMES)} |"
        for family, counts in sorted(record["families"].items())
    )
    missed = "".join(f"\n- Missed: `{name}`" for name in record["missed"])
    blind = "\n".join(
        f"| `{name}` | {f'`{case}`' if case else 'missed'} |" for name, case in record["blind"].items()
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

## Written from the docs alone

A model wrote the mistakes in `tools/mistakes/blind.py` from upstream's docstrings, without sight of the
cases. Some cases were then written for those that it showed to be missed, so this is no independent measure.

| Mistake | First case found to catch it |
| --- | --- |
{blind}
"""
