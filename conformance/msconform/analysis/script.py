"""A script's syntax tree, and the way from its nodes back to the user's text."""

from __future__ import annotations

import ast
import bisect
import itertools
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from ..errors import InputError
from ..files.source import Span
from .scopes import Scope, bind_module


def parse(path: str, text: str) -> ast.Module:
    """Raises InputError."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes in strings and the like
            return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        python = f"Python {sys.version_info.major}.{sys.version_info.minor}"
        cause = f"not valid {python}: {getattr(error, 'msg', error)}"
        raise InputError(path, cause, getattr(error, "lineno", None)) from None
    except (RecursionError, MemoryError):
        raise InputError(path, "nested deeper than Python's parser allows") from None


@lru_cache(maxsize=8)
def _character_ends(line: str) -> list[int]:
    return list(itertools.accumulate(len(character.encode(errors="replace")) for character in line))


@dataclass
class Script:
    """A file, or the code cells of a notebook with their lines counted through."""

    path: str
    body: list[ast.stmt]
    lines: list[str]
    cells: list[tuple[int, int]] = field(default_factory=lambda: [(0, 0)])  # the lines before it, its number
    magics: dict[int, Any] = field(
        default_factory=dict
    )  # the reader's note on each, by the line of its `pass`

    @cached_property
    def text(self) -> str:
        return "\n".join(self.lines)

    @cached_property
    def scope(self) -> Scope:
        return bind_module(self.body, ":=" in self.text)

    def _column(self, line: int, offset: int) -> int:
        text = self.lines[line - 1]  # ast counts bytes
        return 1 + (offset if text.isascii() else bisect.bisect(_character_ends(text), offset))

    def span(self, node: Any) -> Span:
        before, cell = self.cells[bisect.bisect(self.cells, (node.lineno, -1)) - 1]
        return Span(
            self.path,
            cell,
            node.lineno - before,
            self._column(node.lineno, node.col_offset),
            node.end_lineno - before,
            self._column(node.end_lineno, node.end_col_offset),
        )

    def statements(self) -> Iterator[Span]:
        """Each simple statement, and the head of each compound one."""
        for node in ast.walk(ast.Module(self.body, [])):
            if isinstance(node, ast.stmt):
                span = self.span(node)
                inner = next(
                    (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt)), None
                )
                if inner:
                    yield span._replace(end_line=max(span.line, self.span(inner).line - 1))
                elif not hasattr(node, "cases"):
                    yield span
