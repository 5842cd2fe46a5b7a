"""Read JSON with the standard parser, and find every value's place."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Collection
from typing import Any

from ...analysis.nodes import Node
from ...errors import InputError
from ...files.reading import MAX_DEPTH, MAX_VALUES
from ...files.source import Source

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[][{}]|[^][{}",:\s]+')  # in valid JSON; no commas or colons
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}
_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"


def plain(source: Source) -> Any:
    """Raises InputError."""
    if not source.text.strip():
        raise InputError(source.path, "not valid JSON: the file is empty")
    try:
        return json.loads(source.text)
    except json.JSONDecodeError as error:
        lenient = source.text[error.pos : error.pos + 1] in ("/", "#", "]", "}")
        hint = "; JSON has no comments and no trailing commas" if lenient else ""
        raise InputError(source.path, f"not valid JSON: {error.msg}{hint}", error.lineno) from None
    except RecursionError:
        raise InputError(source.path, _TOO_DEEP) from None
    except ValueError:
        raise InputError(source.path, "a number has too many digits") from None


def load(source: Source, only: Collection[str] = ()) -> Node:
    """With `only`, the values of other keys are passed over, and none is counted. Raises InputError."""
    plain(source)
    tokens = _TOKEN.finditer(source.text)
    counter = itertools.count(1)

    def passed_over(token: re.Match[str]) -> Node:
        depth = _NESTING.get(token[0], 0)
        while depth:
            depth += _NESTING.get(next(tokens)[0], 0)
        return Node(None, source.span(*token.span()))

    def node(token: re.Match[str], depth: int) -> Node:
        span = source.span(*token.span())
        if depth > MAX_DEPTH:
            raise InputError(source.path, _TOO_DEEP, span.line)
        if next(counter) > MAX_VALUES and not only:
            raise InputError(source.path, f"more than the limit of {MAX_VALUES} values", span.line)
        if token[0] not in ("[", "{"):
            return Node(json.loads(token[0]), span)
        items: Any = []
        while (item := next(tokens))[0] not in ("]", "}"):
            is_wanted = not only or token[0] == "[" or len(items) % 2 == 0 or items[-1].value in only
            items.append(node(item, depth + 1) if is_wanted else passed_over(item))
        if token[0] == "{":
            pairs = zip(items[::2], items[1::2])
            items = {key.value: value._replace(key_span=key.span) for key, value in pairs}
        return Node(items, source.span(token.start(), item.end()))

    return node(next(tokens), 0)
