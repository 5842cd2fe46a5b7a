"""Tell from the text of a script whether it uses a name of MindSpore's that a release lacks.

Nearly every file of a project imports MindSpore and few use such a name, so this parses nothing.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator

from ..contract import imports

_FROM = re.compile(r"from[ \t]+(mindspore[\w.]*)[ \t]+import[ \t]*(\((?:#[^\n]*|[^)#])*|(?:\\\n|[^\n#;])*)")
_PLAIN = re.compile(r"(mindspore[\w.]*)(?:[ \t]+as[ \t]+(\w+))?")
_LISTED = re.compile(r"(\w+|\*)(?:\s+as\s+(\w+))?")


def _imported(text: str) -> Iterator[tuple[str, str]]:
    """Each dotted name, and what the script calls it."""
    for module, listed in _FROM.findall(text):
        yield from ((f"{module}.{name}", alias or name) for name, alias in _LISTED.findall(listed))
    yield from set(_PLAIN.findall(text))


def _written(text: str) -> Iterator[str]:
    for dotted, alias in set(_imported(text)):
        yield dotted
        if alias not in ("", "*") and imports.may_vary_below(dotted):
            yield from (dotted + tail for tail in set(re.findall(rf"{alias}((?:\.\w+)+)", text)))


@functools.lru_cache(maxsize=1 << 14)
def _lacked(dotted: str, profiles: tuple[str, ...]) -> tuple[str, ...]:
    parts = (*imports.parts_that_vary(dotted), *imports.parts_that_vary(dotted, dotted.count(".") + 1))
    return tuple(each.name for each in parts if imports.LACKS in map(each.mark, profiles))


@functools.lru_cache(maxsize=2)
def in_text(text: str, profiles: tuple[str, ...]) -> frozenset[str]:
    """The last parts of the names that one of the releases lacks. Some may stand in a comment."""
    written = _written(text) if profiles and "mindspore" in text else ()
    return frozenset(word for dotted in written for word in _lacked(dotted, profiles))
