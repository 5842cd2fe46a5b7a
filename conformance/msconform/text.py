"""Words for messages: text that is safe to print, a value, and what a misspelt word may mean."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any


def printable(text: str) -> str:
    """Escape whatever could move the cursor or change a terminal's state. Line breaks stay."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() or char == "\n" else ascii(char)[1:-1] for char in text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def counted(number: int, noun: str) -> str:
    """Such as ``1 case`` or ``2 cases``."""
    return f"{number} {noun}{'s' * (number != 1)}"


def literal(value: Any) -> str:
    """Python source for a value, which `contract.calls.parse` reads back."""
    if isinstance(value, str):
        text = repr(value)
        return f'"{text[1:-1]}"' if text[0] == "'" and '"' not in value else text
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value).replace("inf", "1e999") if isinstance(value, float) else repr(value)


def shown(value: object) -> str:
    """A user's value for a message. A long one is cut."""
    text = literal(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def near_misses(word: object, choices: Iterable[str], cutoff: float = 0.6, most: int = 3) -> list[str]:
    """The choices that a word resembles, in any letter case, the closest first."""
    import difflib  # only a refusal needs it

    folded = {choice.lower(): choice for choice in choices}
    return [folded[each] for each in difflib.get_close_matches(str(word)[:100].lower(), folded, most, cutoff)]


def nearest(word: object, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    return next(iter(near_misses(word, choices, cutoff, 1)), None)


def choose(value: object, choices: Sequence[object]) -> str:
    """Advice for a value that is none of the choices, such as ``did you mean "O2"?``."""
    if isinstance(value, str):
        # A zero for the letter O, as in "02", resembles every level alike.
        spelt = f"O{value[1:]}" if value[1:] and value[0] == "0" else value
        close = nearest(spelt, (choice for choice in choices if isinstance(choice, str)), 0.6)
        if close and (len(spelt) > 3 or close.lower() == spelt.lower()):
            return f"did you mean {shown(close)}?"
    return f"use {'one of ' * (len(choices) > 1)}{', '.join(map(shown, choices))}"
