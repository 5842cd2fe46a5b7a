"""Merge the files that a config names under ``base_config``, as MindFormers does."""

from __future__ import annotations

import os
from typing import Any, Callable

from ....analysis.nodes import Node
from ....errors import InputError

KEY = "base_config"
MAX_BASES = 100


def _over(base: Node, over: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return over
    own = {
        key: _over(base.value[key], node) if key in base.value else node for key, node in over.value.items()
    }
    return over._replace(value={**base.value, **own}, open=base.open or over.open)


def merged(config: Node, load: Callable[[str], Node]) -> Node:
    """A later base replaces whole sections of an earlier one; the file is then merged in key by key."""
    opened: list[str] = []

    def resolve(config: Node, chain: tuple[str, ...]) -> Node:
        named = config.at(KEY)
        bases: dict[Any, Node] = {}
        is_open = False
        for item in (named.children() or [named]) if named else ():
            if not isinstance(item.value, str) or not item.value or os.path.isabs(item.value):
                is_open = True
                continue  # an absolute path is one of the machine that the job runs on
            here = item.span
            path = os.path.normpath(os.path.join(os.path.dirname(here.path), item.value))
            opened.append(path)
            if path in chain or len(opened) > MAX_BASES:
                cause = "includes itself" if path in chain else f"passes the limit of {MAX_BASES} bases"
                raise InputError(here.path, f"{KEY} {item.value!r} {cause}", here.line)
            try:
                base = load(path)
            except InputError as error:
                raise InputError(here.path, f"{KEY} cannot be read: {error}", here.line) from None
            bases.update(resolve(base, (*chain, path)).entries)
        return _over(Node(bases, config.span, open=is_open), config)

    return resolve(config, (os.path.normpath(config.span.path),))
