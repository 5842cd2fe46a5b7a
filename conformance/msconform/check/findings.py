"""What a check reports."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..files.source import Span
from .events import Event

ERROR = "error"
NOTE = "note"


class Edit(NamedTuple):
    """Text that replaces a span. An empty span inserts it."""

    span: Span
    text: str


class Fix(NamedTuple):
    """Edits that together carry out a finding's advice. Several findings may share one."""

    edits: tuple[Edit, ...]
    conditions: tuple[str, ...] = ()  # under which it keeps the program's behaviour; a safe fix has none
    is_local: bool = False  # it changes one word, so that it can be applied together with others
    keys: frozenset[Span] = frozenset()  # where the keys stand that it changes


@dataclass(frozen=True)
class Finding:
    span: Span
    severity: str
    cause: str
    advice: str
    code: str = ""  # a check's findings get the check's own
    related: tuple[Span, ...] = ()  # other places that have a part in it
    fix: Fix | None = None
    advisory: bool = False  # a note that does not fail --strict
    event: Event | None = field(default=None, compare=False, repr=False)  # which the check was looking at

    def softened(self, reason: str) -> Finding:
        """An error as a note, if there is a reason why it does no harm."""
        if not reason or self.severity != ERROR:
            return self
        return replace(self, severity=NOTE, cause=f"{self.cause} (no error here: {reason})")


Findings = dict[Finding, list[str]]  # with the profiles in which each holds


def add(findings: Findings, new: Iterable[Finding], profiles: Iterable[str]) -> None:
    for finding in new:
        held = findings.setdefault(finding, [])
        held += [profile for profile in profiles if profile not in held]
