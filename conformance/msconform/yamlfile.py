"""Read YAML as people save it, within limits, and remember the line of every value.

Scalars follow YAML 1.2, so a bare ``ON`` is text. A release keeps its digits: ``2.10`` is not ``2.1``.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from .errors import InputError

MAX_BYTES = 4 << 20
MAX_DEPTH = 40
MAX_VALUES = 200_000  # with every alias counted as a copy

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_ALWAYS_TEXT = ("since", "until", "profile", "tag", "build")
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,400})")
_FLOAT = re.compile(r"[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)")

Place = tuple[Any, ...]


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Place, int]

    def error(self, cause: str, place: Sequence[Any] = ()) -> InputError:
        """An error at the line of a value, or of the nearest one around it."""
        places = (tuple(place[:length]) for length in range(len(place), -1, -1))
        return InputError(self.path, cause, next((self.lines[p] for p in places if p in self.lines), 1))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(path, "this is not a regular file")
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from None
    if len(raw) > limit:
        raise InputError(path, f"the file is larger than the limit of {limit >> 20} MiB")
    return raw


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    raw = read_bytes(path, limit)
    try:
        return raw.decode("utf-16" if raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(path, "the file is not UTF-8; save it in that encoding", line) from None


class _Builder:
    """Builds values from the parser's events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.next = _LOADER(text).get_event
        self.lines: dict[Place, int] = {}
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its depth
        self.count = 0
        self.deepest = 0

    @staticmethod
    def line(event: Any) -> int:
        return int(event.start_mark.line) + 1

    def error(self, event: Any, cause: str) -> InputError:
        return InputError(self.path, cause, self.line(event))

    def value(self, event: Any, place: Place) -> Any:
        self.lines.setdefault(place, self.line(event))
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.error(event, f"the alias *{event.anchor} has no finished anchor before it")
            value, size, depth = self.anchors[event.anchor]
            self.spend(event, size, len(place) + depth)
            return value
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.error(event, f"the tag {event.tag} is not supported")
        count, deepest, self.deepest = self.count, self.deepest, 0
        self.spend(event, 1, len(place))
        if isinstance(event, yaml.ScalarEvent):
            value = self.scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := self.next(), yaml.SequenceEndEvent):
                value.append(self.value(item, (*place, len(value))))
        else:
            value = self.mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.count - count, self.deepest - len(place))
        self.deepest = max(deepest, self.deepest)
        return value

    def spend(self, event: Any, values: int, depth: int) -> None:
        self.count += values
        self.deepest = max(self.deepest, depth)
        if self.count > MAX_VALUES:
            raise self.error(event, f"more than {MAX_VALUES} values, counting each alias as a copy")
        if depth > MAX_DEPTH:
            raise self.error(event, f"nested deeper than the limit of {MAX_DEPTH} levels")

    def scalar(self, event: Any, place: Place) -> Any:
        text = event.value
        if event.style or event.tag or (place and place[-1] in _ALWAYS_TEXT):
            return text
        if text in _WORDS:
            return _WORDS[text]
        if text == "None":
            raise self.error(event, 'a bare None is ambiguous; write null, or "None" for the text')
        return int(text) if _INTEGER.fullmatch(text) else float(text) if _FLOAT.fullmatch(text) else text

    def mapping(self, place: Place) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := self.next(), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(event, "a key must be plain text; quote it")
            key = event.value
            if key in own:
                first = self.lines[(*place, key)]
                raise self.error(event, f"the key {key!r} is repeated; it first stands on line {first}")
            self.lines[(*place, key)] = self.line(event)
            value = self.value(self.next(), (*place, key))
            if key != "<<" or event.style:
                own[key] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    raise self.error(event, "<< merges mappings only")
                merged = {**base, **merged}
        return {**merged, **own}

    def document(self) -> Any:
        found: list[Any] = []
        while not isinstance(event := self.next(), yaml.StreamEndEvent):
            if isinstance(event, yaml.NodeEvent):
                value = self.value(event, ())
                if found and value is not None:
                    raise self.error(event, "a second YAML document starts here; keep to one")
                found += [] if value is None else [value]
        return found[0] if found else None


def load(path: Path) -> Document:
    """Read one YAML document. Raises InputError with the file, line and cause."""
    text = read_text(path)
    try:
        builder = _Builder(path, text)
        return Document(path, builder.document(), builder.lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(
            path, f"not valid YAML: {error.problem} {error.context or ''}".rstrip(), line
        ) from None
    except yaml.reader.ReaderError as error:
        bad = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = text.count("\n", 0, bad.start()) + 1 if bad else None
        raise InputError(path, f"not valid YAML: {error.reason}", line) from None


def is_plain_text(text: str) -> bool:
    """Whether a text stays text when it is written without quotes."""
    return (
        text not in _WORDS and text != "None" and not _INTEGER.fullmatch(text) and not _FLOAT.fullmatch(text)
    )
