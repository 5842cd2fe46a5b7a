"""A file's text with its own line endings, edited and written back so that all else keeps its bytes."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from ...errors import InputError
from ...files import source
from ...files.reading import BYTE_ORDER_MARK, read_bytes
from ...files.source import Source
from ...files.writing import write_atomically
from ..findings import Edit
from ..readers import jsontree

_BREAK = re.compile(r"\r\n|\r|\n")
_ONLY_A_MAGIC = re.compile(r"\s*%%[^\n]*\s*")


def split_lines(text: str) -> list[str]:
    """With their endings. Unlike str.splitlines, it splits at line feeds alone."""
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _edited(text: str, edits: Iterable[Edit]) -> str:
    """New lines get the ending of the line on which an edit starts."""
    breaks = list(_BREAK.finditer(text))
    starts = [int(text.startswith(BYTE_ORDER_MARK)), *(each.end() for each in breaks), len(text)]
    parts, done = [], 0
    for span, new in sorted(edits, key=lambda edit: edit.span):
        start, end = starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1
        ending = breaks[min(span.line, len(breaks)) - 1][0] if breaks else "\n"
        parts += [text[done:start], new.replace("\n", ending)]
        done = end
    return "".join(parts) + text[done:]


def _edited_notebook(file: Source, text: str, edits: list[Edit]) -> str:
    """Only the strings of the lines that change are written anew. `file` has the same lines as the text."""
    cells = jsontree.load(file, only=("cells", "source")).entries["cells"].value

    def between(start: tuple[int, int], end: tuple[int, int]) -> str:
        whole = "\n".join(file.lines[start[0] - 1 : end[0]])
        return whole[start[1] - 1 : len(whole) - len(file.lines[end[0] - 1]) + end[1] - 1]

    changes = []
    for cell in {edit.span.cell for edit in edits}:
        node = cells[cell - 1].entries["source"]
        old = node.children() or [node]
        new = _edited("".join(each.value for each in old), (edit for edit in edits if edit.span.cell == cell))
        if _ONLY_A_MAGIC.fullmatch(new):  # IPython refuses a cell magic that has no body
            new = new.rstrip("\r\n") + "\npass"
        spelt = {each.value: between(each.span[2:4], each.span[4:]) for each in old}
        lines = split_lines(new) if node.children() else [new]
        strings = [spelt.get(line) or json.dumps(line, ensure_ascii=text.isascii()) for line in lines]
        gap = between(old[0].span[4:], old[1].span[2:4]) if old[1:] else ""
        gap = gap or "," + between(node.span[2:4], old[0].span[2:4])[1:]
        span = old[0].span._replace(end_line=old[-1].span.end_line, end_column=old[-1].span.end_column)
        changes.append(Edit(span, gap.join(strings)))
    return _edited(text, changes)


@dataclass(frozen=True)
class Draft:
    """A file as it would be written."""

    origin: Source
    text: str  # with its byte order mark and its own line endings

    @classmethod
    def of(cls, file: Source) -> Draft:
        """Raises InputError."""
        raw = read_bytes(Path(file.path), source.size_limit(file.language))
        draft = cls(file, raw.decode(file.encoding, errors="replace"))
        if draft.source.text != file.text or draft.text.encode(file.encoding, errors="replace") != raw:
            raise InputError(file.path, f"cannot be fixed: it would not keep its bytes as {file.encoding}")
        return draft

    @property
    def source(self) -> Source:
        return replace(self.origin, text=_BREAK.sub("\n", self.text.removeprefix(BYTE_ORDER_MARK)))

    @property
    def data(self) -> bytes:
        return self.text.encode(self.origin.encoding)

    def edited(self, edits: list[Edit]) -> Draft:
        if self.origin.language == source.NOTEBOOK:
            return replace(self, text=_edited_notebook(self.source, self.text, edits))
        return replace(self, text=_edited(self.text, edits))

    def is_saved(self) -> bool:
        return os.path.isfile(self.origin.path) and Path(self.origin.path).read_bytes() == self.data

    def save(self, old: Draft) -> None:
        """Replace the file in one step. A link to it stays a link. Raises InputError."""
        try:
            write_atomically(Path(self.origin.path), self.data, replacing=old.data)
        except InputError as error:
            raise InputError(self.origin.path, error.cause.replace("written", "fixed", 1)) from None
