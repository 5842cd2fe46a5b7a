"""Types, bounds and sources in words, for every command that speaks of them."""

from __future__ import annotations

from collections.abc import Iterator

from ..text import literal
from .constraints import Constraints
from .keys import Source

_LIMITS = {
    "minimum": "at least {}",
    "exclusiveMinimum": "above {}",
    "maximum": "at most {}",
    "exclusiveMaximum": "below {}",
    "multipleOf": "a multiple of {}",
    "minLength": "at least {} characters long",
    "maxLength": "at most {} characters long",
    "minItems": "a list of {} or more items",
    "maxItems": "a list of at most {} items",
    "minProperties": "a dict of {} or more keys",
    "uniqueItems": "free of repeats",
    "x-ascending": "strictly ascending",
}


def types(constraints: Constraints, *, article: bool = False) -> str:
    """Such as ``bool or int``, or with articles ``a bool or an int``. Empty if any type will do."""
    names = constraints.python_types if constraints.json_types else []
    if article:
        names = [name if name == "None" else f"{'an' if name == 'int' else 'a'} {name}" for name in names]
    return " or ".join(names)


def limit(constraints: Constraints, keyword: str) -> str:
    """What one keyword of the schema demands, such as ``at least 1``. Empty if it has no short wording."""
    return _LIMITS[keyword].format(constraints.schema[keyword]) if keyword in _LIMITS else ""


def values(constraints: Constraints) -> Iterator[str]:
    """A phrase for the members, one for the bounds, and any hints."""
    if constraints.members and constraints.json_types != ["boolean"]:
        yield ", ".join(map(literal, constraints.members))
    if constraints.bounds:
        yield " and ".join(
            limit(constraints, keyword) for keyword in _LIMITS if keyword in constraints.bounds
        )
    if constraints.hint:
        yield constraints.hint
    for part in constraints.parts:
        if not part.is_native_limit:
            yield from values(part)


def source(cited: Source) -> str:
    parts = (cited.get("tag"), cited.get("build"), cited.get("file"), cited.get("symbol"), cited.get("url"))
    return ", ".join(filter(None, parts))
