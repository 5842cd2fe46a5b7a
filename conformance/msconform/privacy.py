"""Keep secrets, inherited variables and the user's home folder out of all that is printed or stored."""

from __future__ import annotations

import copy
import functools
import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, Callable, TypeVar, cast
from urllib.parse import quote

from .text import literal, shown
from .worker.wire import CUT

T = TypeVar("T")

_SHORTEST = 8  # a shorter value, such as "1" or "true", says nothing about the user and is all over a report
_SHORTEST_PART = 4  # of a value, beside the place where a text was cut
_VERBATIM = ("names", "ignored", "raised", "missing", "outcome", "aspect", "process", "float", "int")
_HOME = "~"
HIDDEN = "(hidden)"
_SECRET = re.compile(r"passw|secret|token(?!iz|s)|credential|(?<!attr)_(key|pwd|pass|[as]k)$", re.IGNORECASE)
_LOGIN = re.compile(r"://([^\s/:'\"]*)(?::([^\s/'\"]*))?@")


def _spellings(value: str) -> Iterator[str]:
    """A value as it is, and as repr(), ascii(), JSON, printed bytes and a URL spell it."""
    yield from (value, repr(value)[1:-1], ascii(value)[1:-1], json.dumps(value)[1:-1])
    yield from (repr(value.encode(errors="backslashreplace"))[2:-1], quote(value, safe="", errors="replace"))


def is_secret(name: str) -> bool:
    """Whether the name of a variable or key says that its value is a secret."""
    return bool(_SECRET.search(name))


def _parts(name: str, value: str) -> Iterator[str]:
    """A value, and those of its parts that a program may print alone."""
    passwords = [each[2] for each in _LOGIN.finditer(value) if each[2]]
    shortest = _SHORTEST_PART if is_secret(name) else _SHORTEST
    yield from (each for each in (value, *map(str.strip, value.splitlines())) if len(each) >= shortest)
    yield from (each for each in passwords if len(each) >= _SHORTEST_PART)


class Redactor:
    """Replaces the value of a variable by ``${NAME}``, the home folder by ``~``, and any login in a URL.

    `passwords` are values of any type that are hidden too.
    """

    def __init__(self, env: Iterable[tuple[str, str]] = (), passwords: Iterable[object] = ()) -> None:
        self._variables = [(name, part) for name, value in env for part in _parts(name, value)]
        self._passwords = [each for each in passwords if each not in (None, "")]
        self._spared: Callable[[], Iterable[str]] = tuple

    @functools.cached_property
    def _stand_ins(self) -> dict[str, str]:
        values = {value: f"${{{name}}}" for name, value in self._variables}
        values.update(
            {word(each): HIDDEN for each in self._passwords for word in (str, repr, literal, shown)}
        )
        home = os.path.expanduser("~").rstrip("/\\")
        if len(home) > 1:
            values.update({home: _HOME, os.path.realpath(home): _HOME})
        return {spelling: stand_in for value, stand_in in values.items() for spelling in _spellings(value)}

    @functools.cached_property
    def _pattern(self) -> re.Pattern[str]:
        """A very short password counts only as a word by itself."""
        values = sorted(self._stand_ins, key=len, reverse=True)
        parts = (
            re.escape(each) if len(each) >= _SHORTEST_PART else rf"(?<!\w){re.escape(each)}(?!\w)"
            for each in values
        )
        return re.compile("|".join(parts) or "(?!)")

    def sparing(self, texts: Callable[[], Iterable[str]]) -> Redactor:
        """One that leaves a variable's value alone if it is a part of one of these texts."""
        self._pattern  # noqa: B018 (the copies share it)
        other = copy.copy(self)
        other._spared = texts
        return other

    def _is_spared(self, value: str) -> bool:
        return self._stand_ins.get(value) != HIDDEN and any(value in text for text in self._spared())

    def may_change(self, data: object) -> bool:
        """A quick test that spares most observations the work of `redact`."""
        text = json.dumps(data)
        return any(spelling in text for spelling in self._in_json)

    @functools.cached_property
    def _in_json(self) -> list[str]:
        return list({json.dumps(each)[1:-1] for each in (*self._stand_ins, CUT, "://")})

    def variables_in(self, text: str) -> frozenset[str]:
        """The inherited variables whose values a text holds."""
        found = {self._stand_ins[each] for each in self._pattern.findall(text) if not self._is_spared(each)}
        return frozenset(name for name, value in self._variables if self._stand_ins[value] in found - {_HOME})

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
        text = _LOGIN.sub(f"://{HIDDEN}@", text)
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
