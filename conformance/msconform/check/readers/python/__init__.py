"""Find what a Python script does to MindSpore's settings. It is parsed, and never run."""

from __future__ import annotations

from ...program import Program
from ...source import Source
from .paths import follow
from .script import Script, parse


def read(source: Source) -> Program:
    """Raises InputError."""
    return follow(source, Script(source.path, parse(source.path, source.text).body, source.lines))
