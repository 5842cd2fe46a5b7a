"""The modules and names outside the context API that only some releases have, in words."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator

from ..contract import imports
from ..contract.imports import HAS, LACKS, PUBLIC, UNKNOWN, Name
from ..contract.releases import position, span
from .layout import labelled

_MAX_SHOWN = 5  # a name is also in each module that imports it


def only_in(having: str, lacking: str, with_private: bool) -> list[str]:
    """By module, what one release has and another certainly lacks."""
    marks = (PUBLIC, HAS) if with_private else (PUBLIC,)
    by_module = defaultdict(list)
    for name in imports.every_name():
        if name.mark(having) in marks and imports.missing(str(name), lacking) == name:
            is_replaced = name.successor and position(having) < position(lacking)
            by_module[name.module].append(name.name + f" (use {name.successor})" * bool(is_replaced))
    return [f"{module}: {', '.join(sorted(names))}" for module, names in sorted(by_module.items())]


def _lines(names: list[Name]) -> Iterator[str]:
    name = names[0]
    yield from map(str, names)
    yield from labelled("releases", [span(name.profiles(PUBLIC, HAS))])
    yield from labelled("not known", [span(name.profiles(UNKNOWN))] if UNKNOWN in name.marks else [])
    lacking = [
        each for each in name.profiles(LACKS) if position(each) > position(name.profiles(PUBLIC, HAS)[-1])
    ]
    yield from labelled("since then", [name.history(lacking[0])] if lacking else [])


def explained(written: str) -> list[list[str]]:
    """The lines for each name that ends in these words. Those with the same history stand together."""
    whole = imports.find(f"mindspore.{written.removeprefix('ms.').removeprefix('mindspore.')}")
    found = (
        [whole]
        if whole and "." in written
        else [each for each in imports.every_name() if str(each).endswith(f".{written}")]
    )

    def history(name: Name) -> tuple[str, str]:
        return name.marks.replace(PUBLIC, HAS), name.successor or ""

    found.sort(key=lambda name: (PUBLIC not in name.marks, len(name.module)))
    groups = defaultdict(list)
    for name in found:
        groups[history(name)].append(name)
    return [list(_lines(names[:_MAX_SHOWN])) for names in itertools.islice(groups.values(), _MAX_SHOWN)]
