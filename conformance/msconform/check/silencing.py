"""The comments that silence findings: ``# msconform: ignore`` and ``# msconform: ignore[CODE, ...]``."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..files.source import YAML, Source, Span
from ..text import choose, shown
from . import registry
from .findings import NOTE, Finding

_COMMENT = re.compile(r"#\s*msconform:\s*ignore\b(?: ?\[([^\]]*)\]?)?")
_QUOTE_OR_HASH = re.compile(r"""'[^']*'|"[^"]*"|#""")
_EVERY_CODE = "*"


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _nested_lines(lines: list[str], number: int) -> Iterator[int]:
    """The lines of YAML that belong to the key on this one."""
    own = lines[number - 1]
    for later in range(number + 1, len(lines) + 1) if not own.lstrip().startswith("#") else ():
        line = lines[later - 1]
        if line.strip()[:1] not in ("", "#") and _indent(line) <= _indent(own):
            return
        yield later


class Silencers:
    def __init__(self) -> None:
        self._codes: dict[tuple[str, int, int], set[str]] = defaultdict(set)  # by path, cell and line

    def read(self, source: Source) -> Iterator[Finding]:
        """Take in the comments of a file or cell. It yields a note for each code that does not exist."""
        lines = source.lines if source.has_silencer else []
        for number, line in enumerate(lines, 1):
            start = next(
                (each.start() for each in _QUOTE_OR_HASH.finditer(line) if each[0] == "#"), len(line)
            )
            if not (comment := _COMMENT.search(line, start)):
                continue
            codes = {_EVERY_CODE} if comment[1] is None else set(re.findall(r"[^\s,]+", comment[1]))
            for each in (number, *(_nested_lines(lines, number) if source.language == YAML else ())):
                self._codes[source.path, source.cell, each] |= codes
            span = Span(source.path, source.cell, number, comment.start() + 1, number, comment.end() + 1)
            for code in sorted(codes - {_EVERY_CODE, *registry.checks()}):
                cause = f"there is no code {shown(code)}, so it silences nothing"
                yield Finding(span, NOTE, cause, choose(code, list(registry.checks())), "unchecked")

    def widen(self, statements: Iterable[Span]) -> None:
        """A comment on any line of a statement covers all its lines."""
        for span in statements:
            lines = [(span.path, span.cell, line) for line in range(span.line, span.end_line + 1)]
            if codes := {code for line in lines for code in self._codes.get(line, ())}:
                self._codes.update(dict.fromkeys(lines, codes))

    def hide(self, finding: Finding) -> bool:
        return not {finding.code, _EVERY_CODE}.isdisjoint(self._codes.get(finding.span[:3], ()))
