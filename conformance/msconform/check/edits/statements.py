"""Replace a Python statement with others, or with none, and keep the layout and comments around it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import NamedTuple

from ...analysis.statements import Tree
from ...files.source import Span
from ..findings import Edit


class Layout(NamedTuple):
    span: Span
    text: str
    left: str  # what stands on its first line before it
    right: str  # and on its last line after it
    is_alone: bool  # but for a comment

    def joined(self, statements: list[str]) -> str:
        return (f"\n{self.left}" if self.is_alone else "; ").join(statements)

    @property
    def start(self) -> Span:
        return self.span._replace(end_line=self.span.line, end_column=self.span.column)

    @property
    def line_end(self) -> Span:
        line, column = self.span.end_line, self.span.end_column + len(self.right)
        return self.span._replace(line=line, column=column, end_column=column)


def layout(tree: Tree, node: ast.stmt | ast.expr) -> Layout:
    span = tree.script.span(node)
    lines = tree.script.lines[node.lineno - 1 : node.end_lineno]
    left, right = lines[0][: span.column - 1], lines[-1][span.end_column - 1 :]
    whole = "\n".join(lines)
    is_continued = node.lineno > 1 and tree.script.lines[node.lineno - 2].endswith("\\")
    is_alone = not (left.strip() or is_continued) and right.strip()[:1] in ("", "#")
    return Layout(span, whole[len(left) : len(whole) - len(right)], left, right, is_alone)


def replaced(here: Layout, statements: list[str], last: list[str], comments: list[str]) -> Iterator[Edit]:
    """The statements in `last` follow the comment at the end of the line."""
    if statements:
        yield Edit(here.span, here.joined([*comments, *statements, *([] if here.is_alone else last)]))
        yield from (Edit(here.line_end, f"\n{here.left}{each}") for each in last if here.is_alone)
    elif comments or here.right.strip():
        whole = here.span._replace(end_column=here.line_end.column)
        yield Edit(whole, here.joined([*comments, *filter(None, [here.right.strip()])]))
    else:
        yield Edit(here.span._replace(column=1, end_line=here.span.end_line + 1, end_column=1), "")
