"""Labelled, wrapped lines for the terminal."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable

from ..contract.releases import resolve
from ..text import one_line


def wrapped(text: str, first: str, indent: int) -> str:
    width = min(shutil.get_terminal_size((110, 0)).columns, 110)
    return textwrap.fill(
        one_line(text),
        width,
        initial_indent=first,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def labelled(label: str, items: Iterable[str]) -> list[str]:
    """Items under one label, one to a line."""
    return [wrapped(item, f"  {'' if index else label:<11}", 15) for index, item in enumerate(items)]


def profile_for(version: str) -> str:
    """The profile of a version, with any notice on stderr."""
    profile, notice = resolve(version)
    if notice:
        print(f"note: {notice}", file=sys.stderr)
    return profile
