"""Keep the user's home folder and inherited variables out of reports."""

from __future__ import annotations

import copy
import functools
import itertools
import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, cast

from ..contract.cases import Case
from ..worker.wire import CUT
from . import wording

T = TypeVar("T")

_SHORTEST = 8  # a shorter value, such as "1" or "true", says nothing about the user and is all over a report
_SHORTEST_PART = 4  # of a value, beside the place where a text was cut
_VERBATIM = ("names", "ignored", "raised", "missing", "outcome", "aspect", "process", "float", "int")
_HOME = "~"


def _spellings(value: str) -> Iterator[str]:
    """A value as it is, and as repr(), ascii(), JSON and printed bytes spell it."""
    yield from (value, repr(value)[1:-1], ascii(value)[1:-1], json.dumps(value)[1:-1])
    yield repr(os.fsencode(value))[2:-1]


class Redactor:
    """Replaces the home folder by ``~`` and the value of an inherited variable by ``${NAME}``."""

    def __init__(self, env: Mapping[str, str]) -> None:
        self._env = {name: value for name, value in env.items() if len(value) >= _SHORTEST}
        self._case: Case | None = None
        self._values: tuple[str, ...] = ()

    @functools.cached_property
    def _stand_ins(self) -> dict[str, str]:
        values = {value: f"${{{name}}}" for name, value in self._env.items()}
        home = os.path.expanduser("~").rstrip("/\\")
        if len(home) > 1:
            values.update({home: _HOME, os.path.realpath(home): _HOME})
        return {spelling: stand_in for value, stand_in in values.items() for spelling in _spellings(value)}

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True))) or "(?!)")

    def sparing(self, case: Case, *values: str) -> Redactor:
        """One that leaves alone what the case itself spells out, and these values."""
        self._pattern  # noqa: B018 (the copies share it)
        other = copy.copy(self)
        other._case, other._values = case, values
        return other

    def _is_spared(self, value: str) -> bool:
        case = self._case
        if case is None:
            return False
        steps = (f"{step.text} {step.message} {wording.expectation(step.expected)}" for step in case.steps)
        spelt_out = itertools.chain(self._values, (str(case.env), str(case.files)), steps)
        return any(value in text for text in spelt_out)

    def may_change(self, data: object) -> bool:
        """A quick test that spares most observations the work of `redact`."""
        text = json.dumps(data)
        return any(spelling in text for spelling in self._in_json)

    @functools.cached_property
    def _in_json(self) -> list[str]:
        return list({json.dumps(each)[1:-1] for each in (*self._stand_ins, CUT)})

    def variables_in(self, text: str) -> frozenset[str]:
        """The inherited variables whose values a text holds."""
        found = {self._stand_ins[each] for each in self._pattern.findall(text) if not self._is_spared(each)}
        return frozenset(
            name for name, value in self._env.items() if self._stand_ins[value] in found - {_HOME}
        )

    def _around_cut(self, left: str, right: str) -> tuple[str, str]:
        """Take out the start of a value that ends the left side, and the end of one that starts the right."""
        for value, stand_in in self._stand_ins.items():
            if stand_in == _HOME:
                continue
            sizes = range(len(value) - 1, _SHORTEST_PART - 1, -1)
            size = next((n for n in sizes if n <= len(left) and left.endswith(value[:n])), 0)
            if size and not self._is_spared(value[:size]):
                left = left[:-size] + stand_in
            size = next((n for n in sizes if n <= len(right) and right.startswith(value[-n:])), 0)
            if size and not self._is_spared(value[-size:]):
                right = stand_in + right[size:]
        return left, right

    def _text(self, text: str) -> str:
        text = self._pattern.sub(lambda it: it[0] if self._is_spared(it[0]) else self._stand_ins[it[0]], text)
        parts = text.split(CUT)
        for index in {0, len(parts) - 2} if len(parts) > 1 else ():  # we cut at the first mark or the last
            parts[index : index + 2] = self._around_cut(*parts[index : index + 2])
        return CUT.join(parts)

    def redact(self, data: T) -> T:
        """Redact every text in JSON data."""
        if isinstance(data, str):
            return cast(T, self._text(data))
        if isinstance(data, list):
            return cast(T, list(map(self.redact, data)))
        if isinstance(data, dict):
            return cast(T, {name: self._field(name, item) for name, item in data.items()})
        return data

    def _field(self, name: str, item: Any) -> Any:
        if name == "files" and isinstance(item, dict):  # the only keys that can hold a path
            return {self.redact(path): state for path, state in item.items()}
        return item if name in _VERBATIM else self.redact(item)
