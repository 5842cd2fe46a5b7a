"""Find what a Python script does to MindSpore's settings. It is parsed, and never run."""

from __future__ import annotations

from ....analysis.script import Script, parse
from ....files.source import Source
from ..program import Program
from .walker import follow


def read(source: Source, profiles: tuple[str, ...] = ()) -> Program:
    """Raises InputError."""
    return follow(source, Script(source.path, parse(source.path, source.text).body, source.lines), profiles)
