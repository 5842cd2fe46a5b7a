"""Judge a command's flags as argparse would, for `msrun` and for a script."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple

from ..text import nearest, shown
from .words import GAP, Problem, Word

_NEGATIVE_NUMBER = re.compile(r"-\d*\.?\d+")


@dataclass(frozen=True, eq=False)
class Option:
    """One option, which may have several flags. Its value is judged only if it has `convert`."""

    convert: Callable[[str], Any] | None = None
    wanted: str = ""
    choices: Sequence[Any] | None = None

    def takes(self, value: str) -> bool:
        try:
            converted = self.convert(value) if self.convert else value
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return False
        return self.choices is None or converted in self.choices


def is_flag(word: Word) -> bool:
    return word.text.startswith("-") and word.text != "-" and not _NEGATIVE_NUMBER.fullmatch(word.text)


def flags(words: Sequence[Word]) -> Iterator[tuple[Word, Word | None]]:
    """Each flag, with what stands after its ``=`` or else with the next word."""
    for word, following in zip(words, (*words[1:], None)):
        if word.text == "--":
            return
        if is_flag(word):
            flag, equals, value = word.text.partition("=")
            yield Word(flag, word.span), Word(value, word.span) if equals else following


class Parser(NamedTuple):
    owner: str  # such as "msrun" or "train.py"
    options: Mapping[str, Option]  # by flag
    abbreviates: bool = True

    def meant(self, flag: str) -> list[str]:
        """The flags that a word may stand for. argparse takes the beginning of one too."""
        if flag in self.options:
            return [flag]
        longer = [each for each in self.options if each.startswith(flag)]
        if flag.startswith("--"):
            return longer * self.abbreviates
        return (longer or [each for each in self.options if each == flag[:2]])[:1]

    def _unknown(self, flag: Word) -> Problem:
        close = nearest(flag.text, self.options, 0.75)
        advice = f"did you mean {close}?" if close else "remove it"
        return Problem(flag.span, f"{self.owner} has no option {flag.text[:60]}", advice)

    def problems(self, words: Sequence[Word]) -> Iterator[Problem]:
        for flag, value in flags(words):
            if GAP in flag.text or " " in flag.text:  # with a space it is a value
                continue
            meant = self.meant(flag.text)
            if not meant:
                yield self._unknown(flag)
            elif len({self.options[each] for each in meant}) > 1:
                cause = f"{flag.text} may be {' or '.join(meant[:3])} of {self.owner}"
                yield Problem(flag.span, cause, "write it out")
            elif meant[0].startswith(flag.text) and value and value.is_known:
                option = self.options[meant[0]]
                if option.convert and not option.takes(value.text):
                    cause = f"{self.owner} does not take {shown(value.text)} for {meant[0]}"
                    yield Problem(value.span, cause, f"give {option.wanted}")
