"""Text that is safe to print, wherever it comes from."""

from __future__ import annotations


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
