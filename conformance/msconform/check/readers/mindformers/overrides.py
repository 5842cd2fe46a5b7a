"""The config that ``run_mindformer.py`` works with, once its flags have changed it."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from ....analysis.nodes import UNKNOWN, Node
from ....launch.options import is_flag
from ....launch.plan import Plan
from ....launch.words import GAP, Word

_TOP_LEVEL = ("run_mode", "use_parallel")
_SWITCHES = {"true": True, "false": False}


def _value(word: Word) -> Any:
    if not word.is_known:
        return UNKNOWN
    return _SWITCHES.get(word.text.lower(), word.text) if word.number is None else word.number


def _with(holder: Node | None, path: Sequence[str], word: Word) -> Node:
    if not path:
        return Node(_value(word), word.span)
    holder = holder or Node({}, word.span)
    return holder._replace(value={**holder.entries, path[0]: _with(holder.at(path[0]), path[1:], word)})


def _changes(plan: Plan) -> Iterator[tuple[str, Word]]:
    yield from (
        (flag[2:], word) for flag, word in plan.given.items() if "." in flag or flag[2:] in _TOP_LEVEL
    )
    options = itertools.dropwhile(lambda word: word.text != "--options", plan.arguments)
    for word in itertools.takewhile(lambda word: not is_flag(word), itertools.islice(options, 1, None)):
        key, _, value = word.text.partition("=")
        yield key, Word(value, word.span)


def overridden(config: Node, plan: Plan) -> Node | None:
    """None if a word that is not known may change anything."""
    pairs = zip((Word("", plan.span), *plan.arguments), plan.arguments)
    if any(
        word.text.startswith(GAP) and not (is_flag(flag) and "=" not in flag.text) for flag, word in pairs
    ):
        return None
    for key, word in _changes(plan):
        if GAP in key:
            return None
        config = _with(config, key.split(".", 8), word)
    return config
