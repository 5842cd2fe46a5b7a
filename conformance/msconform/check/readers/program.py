"""What a reader is asked, and what it answers."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Callable

from ...analysis.imports import Module
from ...files.source import Source, Span
from ..events import Event
from ..findings import Finding

if TYPE_CHECKING:
    from ...analysis.script import Script


@dataclass(frozen=True)
class Request:
    profiles: tuple[str, ...]
    named: bool  # the user asked for this very file
    dialect: str
    config_keys: Mapping[str, str]  # as in [tool.msconform.config-keys]
    load: Callable[[str], Source]  # for a file that this one includes
    ranks: int | None = None  # of a job whose launcher does not show them
    #: Those for which a missing module or name is reported. Old releases lack too much to list it unasked.
    profiles_for_names: tuple[str, ...] = ()


@dataclass
class Program:
    """What one file holds."""

    source: Source
    events: list[Event] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # the reader's own, each with its code
    statements: list[Span] = field(default_factory=list)  # given only where a comment may silence one
    cells: list[Source] = field(default_factory=list)  # of a notebook
    script: Script | None = None  # in Python: the syntax tree and its names

    @cached_property
    def _by_number(self) -> dict[int, Source]:
        return {cell.cell: cell for cell in self.cells}

    @cached_property
    def module(self) -> Module | None:
        """The script with the places of its statements, which only edits and doubts about an error need."""
        return Module(Path(os.path.realpath(self.script.path)), self.script) if self.script else None

    def text_of(self, span: Span) -> Source:
        """The file, or the cell, that a span is in."""
        return self._by_number.get(span.cell, self.source)
