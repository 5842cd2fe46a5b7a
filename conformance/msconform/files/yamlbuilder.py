"""Walk a YAML parser's events within limits. A subclass says what to build from them."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Generic, TypeVar

import yaml

from ..errors import InputError
from .reading import MAX_DEPTH, MAX_VALUES

T = TypeVar("T")
Pointer = tuple[Any, ...]  # the keys and indices that lead to a value

# Programs call yaml.safe_load, whose parser is ten times slower than libyaml's. The two disagree about tabs,
# about a question mark or a bare colon in brackets, and about a few rarer spellings.
_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PARSERS_MAY_DIFFER = re.compile(r"[\t\ufeff?]|:[\]},]|[|>][-+\d]*#|%YAML|\\u[dD]")
_LOOK_ALIKES = (
    (r"^ *\t", "indent with spaces, not with a tab"),
    (r"^[^#\n]*\t", "replace the tab with a space"),
    (r"^[^#\n]*[\xa0\u3000]", "replace the no-break or full-width space with a plain one"),
    (r"^[^#\n]*\uff1a", "replace the full-width colon with a plain one and a space"),
    (r"^```", "remove the Markdown fence"),
)


def line_of(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _look_alike(text: str, line: int) -> str:
    """Name a character that editors show as the one YAML wants, on a refused line or the one before."""
    lines = "\n".join(text.split("\n")[max(line - 2, 0) : line])
    return next((f"; {hint}" for pattern, hint in _LOOK_ALIKES if re.search(pattern, lines, re.M)), "")


class Builder(ABC, Generic[T]):
    """Builds from events and not from a loaded tree, so that a limit stops the work as it is passed."""

    def __init__(self, path: Path | str, text: str) -> None:
        self.path = path
        self._text = text
        self._anchors: dict[str, tuple[T, int, int]] = {}  # the value, its size and its depth
        self._anchor_lines: dict[str, int] = {}
        self._count = 0
        self._deepest = 0

    @abstractmethod
    def scalar(self, event: Any, pointer: Pointer) -> T: ...

    @abstractmethod
    def sequence(self, event: Any, items: Iterator[T]) -> T: ...

    @abstractmethod
    def mapping(self, event: Any, pairs: Iterator[tuple[T, T]]) -> T: ...

    def key(self, event: Any, pointer: Pointer) -> T:
        return self.value(event, pointer)

    def alias(self, event: Any, anchored: T) -> T:
        return anchored

    def inside_own_anchor(self, event: Any) -> T | None:
        """What an alias stands for inside the value that it refers to. None refuses such an alias."""
        return None

    def error(self, event: Any, cause: str) -> InputError:
        return InputError(self.path, cause, line_of(event))

    def _spend(self, event: Any, values: int, depth: int) -> None:
        self._count += values
        self._deepest = max(self._deepest, depth)
        if self._count > MAX_VALUES:
            cause = f"more than the limit of {MAX_VALUES} values, counting each alias as a copy"
            raise self.error(event, cause)
        if depth > MAX_DEPTH:
            raise self.error(event, f"nested deeper than the limit of {MAX_DEPTH} levels")

    def _items(self, pointer: Pointer) -> Iterator[T]:
        index = 0
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            yield self.value(event, (*pointer, index))
            index += 1

    def _pairs(self, pointer: Pointer) -> Iterator[tuple[T, T]]:
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            below = (*pointer, getattr(event, "value", None))
            yield self.key(event, below), self.value(self._next(), below)

    def value(self, event: Any, pointer: Pointer) -> T:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self.error(event, f"the alias *{event.anchor} has no anchor that ends before it")
            built, size, depth = self._anchors[event.anchor]
            self._spend(event, size, len(pointer) + depth)
            return self.alias(event, built)
        if first := self._anchor_lines.get(event.anchor):
            cause = f"not valid YAML: the anchor &{event.anchor} is repeated; it first stands on line {first}"
            raise self.error(event, cause)
        if event.anchor:
            self._anchor_lines[event.anchor] = line_of(event)
        count, deepest, self._deepest = self._count, self._deepest, 0
        self._spend(event, 1, len(pointer))
        if event.anchor and (unfinished := self.inside_own_anchor(event)) is not None:
            self._anchors[event.anchor] = (unfinished, 1, 0)
        if isinstance(event, yaml.ScalarEvent):
            built = self.scalar(event, pointer)
        elif isinstance(event, yaml.SequenceStartEvent):
            built = self.sequence(event, self._items(pointer))
        else:
            built = self.mapping(event, self._pairs(pointer))
        if event.anchor:
            self._anchors[event.anchor] = (built, self._count - count, self._deepest - len(pointer))
        self._deepest = max(deepest, self._deepest)
        return built

    def documents(self) -> Iterator[T]:
        """Each document, read only when it is asked for. Raises InputError."""
        try:
            loader = yaml.SafeLoader if _PARSERS_MAY_DIFFER.search(self._text) else _FAST_LOADER
            self._next = loader(self._text).get_event
            while not isinstance(event := self._next(), yaml.StreamEndEvent):
                if isinstance(event, yaml.NodeEvent):
                    self._anchors, self._anchor_lines = {}, {}
                    yield self.value(event, ())
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            cause = f"not valid YAML: {error.problem} {error.context or ''}".rstrip()
            raise InputError(self.path, cause + _look_alike(self._text, line or 1), line) from None
        except yaml.reader.ReaderError as error:
            bad = yaml.reader.Reader.NON_PRINTABLE.search(self._text)
            line = self._text.count("\n", 0, bad.start()) + 1 if bad else None
            raise InputError(self.path, f"not valid YAML: {error.reason}", line) from None
