"""A shell script's syntax tree, and the values of its words."""

from __future__ import annotations

import bisect
import functools
import re
from collections.abc import Iterator
from typing import Any

import tree_sitter
import tree_sitter_bash

from ....analysis.nodes import UNKNOWN, Node
from ....errors import UsageError
from ....files.source import Source, Span
from ....launch.plan import VARIABLES

Syntax = Any  # a node of tree-sitter, whose types differ between the versions that we support
_EXPANSION = re.compile(r"\$\{?(\w+)(?:\}?|:?[-=]([\w.,]*)\})")
_RUNS_OTHER_CODE = re.compile(rb"(?:^|[;&|({]|\b(?:then|do|else))[ \t]*(?:source|\.|eval)[ \t]", re.MULTILINE)
_MAX_ALIASES = 4
_MAX_NAMES = 200  # that are followed; each costs a search of the whole text


@functools.cache
def _parser() -> tree_sitter.Parser:
    try:
        return tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    except ValueError as error:
        cause = f"the installed tree-sitter and tree-sitter-bash do not go together ({error})"
        raise UsageError(f"{cause}; install msconform again, which chooses a pair that does") from None


def text(node: Syntax) -> str:
    return str(node.text.decode(errors="replace"))


def walk(root: Syntax) -> Iterator[Syntax]:
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def _is_plain_read(mention: Syntax) -> bool:
    parent = mention.parent
    if mention.type == "comment" or parent.type == "simple_expansion":
        return True
    if any(each.type == "arithmetic_expansion" for each in (parent, parent.parent) if each):
        return not re.search(r"\+\+|--|(?<![=!<>])=(?!=)", text(parent))
    if parent.type == "binary_expression" and text(parent.children[1]) in ("<", "<=", ">", ">=", "=="):
        return True
    if mention.type == "string_content" and re.match(r"echo|printf +[^-]", text(parent.parent)):
        return True
    if parent.type == "expansion":
        return not (mention.next_sibling and mention.next_sibling.type in ("=", ":="))
    return bool(parent.type == "declaration_command" and text(parent).startswith(("export", "readonly")))


def is_plain_assignment(mention: Syntax) -> bool:
    """One in front of a command is for that command alone, and ``declare -i`` makes one arithmetic."""
    assignment = mention.parent
    if assignment.type != "variable_assignment" or getattr(mention.next_sibling, "type", "") != "=":
        return False
    return assignment.parent.type != "command" and not re.match(r"\w+ +-\w*[ilun]", text(assignment.parent))


class Words:
    def __init__(self, source: Source) -> None:
        self.path = source.path
        self.data = data = source.text.encode(errors="replace")
        self.lines = data.split(b"\n")
        self.root = _parser().parse(data + b"\n").root_node
        self._other_code = [match.end() for match in _RUNS_OTHER_CODE.finditer(data)]
        self._changes: dict[str, list[Syntax]] = {}

    def _place(self, row: int, offset: int) -> tuple[int, int]:
        line = self.lines[row] if row < len(self.lines) else b""
        return row + 1, 1 + (offset if line.isascii() else len(line[:offset].decode(errors="ignore")))

    def span(self, node: Syntax) -> Span:
        return Span(self.path, 0, *self._place(*node.start_point), *self._place(*node.end_point))

    def changes(self, name: str) -> list[Syntax]:
        """The mentions of a name that are no plain reads.

        Much can change a variable: `let`, `read`, `printf -v`, `((...))` or a loop.
        """
        if name not in self._changes:
            is_followed = len(self._changes) < _MAX_NAMES or name in VARIABLES
            mentions = re.finditer(rb"(?<!\w)%b\b" % name.encode(), self.data) if is_followed else ()
            nodes = (self.root.descendant_for_byte_range(*match.span()) for match in mentions)
            self._changes[name] = [node for node in nodes if not _is_plain_read(node)]
        return self._changes[name]

    def runs_other_code(self, first: Syntax, second: Syntax) -> bool:
        """Whether a file is sourced between the two, which may change any variable."""
        places = self._other_code
        return bisect.bisect(places, first.end_byte - 1) < bisect.bisect(places, second.start_byte)

    def _only_value(self, name: str) -> Syntax | None:
        """What is assigned to a name, if all its other mentions are plain reads."""
        changes = self.changes(name)
        is_assigned = len(changes) == 1 and is_plain_assignment(changes[0])
        return changes[0].parent.child_by_field_name("value") if is_assigned else None

    def value(self, node: Syntax, tested: frozenset[str], aliases: int = 0) -> Node:
        """`tested` are the names whose values decide whether this point is reached."""
        written, unknown = text(node), Node(UNKNOWN, self.span(node))
        if node.type in ("word", "number") and not node.named_children and "~" not in written:
            return unknown._replace(value=re.sub(r"\\(.)", r"\1", written))
        if node.type == "raw_string":
            return unknown._replace(value=written[1:-1])
        if node.type == "string" and not re.search(r"[$`\\]", written):
            return unknown._replace(value=written[1:-1])
        if node.type == "concatenation":
            parts = [self.value(part, tested, aliases).value for part in node.children]
            return unknown if UNKNOWN in parts else unknown._replace(value="".join(parts))
        if not (expansion := _EXPANSION.fullmatch(written.strip('"'))):
            return unknown
        name, default = expansion.groups()
        unknown = unknown._replace(symbol=f"${name}")
        if default:
            return unknown._replace(options=(unknown, Node(default, unknown.span)))
        assigned = (
            None if name in tested or aliases >= _MAX_ALIASES or name.isdigit() else self._only_value(name)
        )
        if assigned is None or assigned.end_byte > node.start_byte:
            return unknown
        if self.runs_other_code(assigned, node):
            return unknown
        bound = self.value(assigned, tested, aliases + 1)
        return (
            bound._replace(span=unknown.span, origin=bound.origin or bound.span) if bound.value else unknown
        )
