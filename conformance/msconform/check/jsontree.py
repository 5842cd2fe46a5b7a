"""Read JSON with the standard parser, and find every value's place."""

from __future__ import annotations

import bisect
import itertools
import json
import re
from dataclasses import replace
from typing import Any

from ..errors import InputError
from ..files.reading import MAX_DEPTH, MAX_VALUES
from .model import Node, Place
from .source import Source

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}]|[^][{}",:\s]+')  # in valid JSON; no commas or colons


def load(source: Source) -> Node:
    """Raises InputError."""
    too_deep = f"nested deeper than the limit of {MAX_DEPTH} levels"
    if not source.text.strip():
        raise InputError(source.path, "not valid JSON: the file is empty")
    try:
        json.loads(source.text)
    except json.JSONDecodeError as error:
        lenient = source.text[error.pos : error.pos + 1] in ("/", "#", "]", "}")
        hint = "; JSON has no comments and no trailing commas" if lenient else ""
        raise InputError(source.path, f"not valid JSON: {error.msg}{hint}", error.lineno) from None
    except RecursionError:
        raise InputError(source.path, too_deep) from None
    except ValueError:
        raise InputError(source.path, "a number has too many digits") from None
    starts = [0, *(match.end() for match in re.finditer("\n", source.text))]
    tokens = _TOKEN.finditer(source.text)
    counter = itertools.count(1)

    def node(token: re.Match[str], depth: int) -> Node:
        line = bisect.bisect(starts, token.start())
        place = Place(source.path, line, token.start() - starts[line - 1] + 1)
        if depth > MAX_DEPTH:
            raise InputError(source.path, too_deep, line)
        if next(counter) > MAX_VALUES:
            raise InputError(source.path, f"more than the limit of {MAX_VALUES} values", line)
        if token[0] not in ("[", "{"):
            return Node(json.loads(token[0]), place)
        items: Any = []
        while (item := next(tokens))[0] not in ("]", "}"):
            items.append(node(item, depth + 1))
        if token[0] == "{":
            pairs = zip(items[::2], items[1::2])
            items = {key.value: replace(value, key_place=key.place) for key, value in pairs}
        return Node(items, place)

    return node(next(tokens), 0)
