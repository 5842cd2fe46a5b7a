"""The words of a command, the numbers that they give, and what can be wrong with them."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..files.source import Span

GAP = "\0"  # stands in a word for a part that only a running shell knows


class Word(NamedTuple):
    text: str
    span: Span

    @property
    def is_known(self) -> bool:
        return GAP not in self.text

    @property
    def number(self) -> int | None:
        return int(self.text) if re.fullmatch(r"[-+]?\d{1,9}", self.text) else None


class Count(NamedTuple):
    """A number of processes, and what gives it."""

    number: int
    origin: str  # such as "--worker_num"
    span: Span

    def __str__(self) -> str:
        return f"{self.number} ({self.origin})"


def count_of(word: Word | None, origin: str) -> Count | None:
    return Count(word.number, origin, word.span) if word and word.number is not None else None


class Problem(NamedTuple):
    span: Span
    cause: str
    advice: str
    is_certain: bool = True  # the job cannot work; otherwise it is worth a note
    related: tuple[Span, ...] = ()

    def unless(self, doubt: str) -> Problem:
        """As a note that states a doubt, if there is one."""
        if not (doubt and self.is_certain):
            return self
        return self._replace(cause=f"{self.cause} ({doubt})", is_certain=False)
