"""Read our own YAML formats strictly, and remember the line of every value.

Scalars follow YAML 1.2, so a bare ``ON`` is text. A release keeps its digits: ``2.10`` is not ``2.1``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError
from .reading import read_text
from .yamlbuilder import Builder, Pointer, line_of

_ALWAYS_TEXT = ("since", "before", "until", "profile", "tag", "build")
_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,400})")
_FLOAT = re.compile(r"[-+]?(?:(?:[0-9]+\.[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)")


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Pointer, int]

    def error(self, cause: str, pointer: Sequence[Any] = ()) -> InputError:
        """An error at the line of a value, or of the nearest one around it."""
        pointers = (tuple(pointer[:length]) for length in range(len(pointer), -1, -1))
        return InputError(self.path, cause, next((self.lines[p] for p in pointers if p in self.lines), 1))


class _StrictBuilder(Builder[Any]):
    def __init__(self, path: Path, text: str) -> None:
        super().__init__(path, text)
        self.lines: dict[Pointer, int] = {}

    def value(self, event: Any, pointer: Pointer) -> Any:
        self.lines.setdefault(pointer, line_of(event))
        if getattr(event, "tag", None) not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.error(event, f"the tag {event.tag} is not supported")
        return super().value(event, pointer)

    def key(self, event: Any, pointer: Pointer) -> Any:
        if not isinstance(event, yaml.ScalarEvent):
            raise self.error(event, "a key must be plain text; quote it")
        if first := self.lines.get(pointer):
            raise self.error(event, f"the key {event.value!r} is repeated; it first stands on line {first}")
        self.lines[pointer] = line_of(event)
        return event

    def scalar(self, event: Any, pointer: Pointer) -> Any:
        text = event.value
        is_a_path = pointer[-2:-1] in (("files",), ("replace",))  # a folder can be called "build"
        if event.style or event.tag or (pointer and pointer[-1] in _ALWAYS_TEXT and not is_a_path):
            return text
        if text in _WORDS:
            return _WORDS[text]
        if text == "None":
            raise self.error(event, 'a bare None is ambiguous; write null, or "None" for the text')
        return int(text) if _INTEGER.fullmatch(text) else float(text) if _FLOAT.fullmatch(text) else text

    def sequence(self, event: Any, items: Iterator[Any]) -> Any:
        return list(items)

    def mapping(self, event: Any, pairs: Iterator[tuple[Any, Any]]) -> Any:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key, value in pairs:
            if key.value != "<<" or key.style:
                own[key.value] = value
                continue
            for base in value if isinstance(value, list) else [value]:
                if not isinstance(base, dict):
                    raise self.error(key, "<< merges mappings only")
                merged = {**base, **merged}
        return {**merged, **own}


def load(path: Path) -> Document:
    """Read one YAML document. Raises InputError with the file, line and cause."""
    return parse(path, read_text(path))


def parse(path: Path, text: str) -> Document:
    builder = _StrictBuilder(path, text)
    found = Document(path, None, {})
    for data in builder.documents():
        if data is not None and found.data is not None:
            raise InputError(path, "a second YAML document starts here; keep to one", builder.lines[()])
        if data is not None:
            found = Document(path, data, builder.lines)
        builder.lines = {}
    return found


def is_plain_text(text: str) -> bool:
    """Whether a text stays text when it is written without quotes."""
    return (
        text not in _WORDS and text != "None" and not _INTEGER.fullmatch(text) and not _FLOAT.fullmatch(text)
    )
