"""Expand a word as the shell would, with a gap for each part that only a running shell knows.

A job is judged by several words together, so a variable has a value here only if it has it on every path.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Iterator

from ....launch.words import GAP, Word
from .words import Syntax, Words, is_plain_assignment, text

LOOPS = ("for_statement", "c_style_for_statement", "while_statement")
_BREAK = "\1"  # where the shell splits the value of a variable
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
_VARIABLE = re.compile(r"\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)\}")
_ARITHMETIC = re.compile(r"\$\(\((.*)\)\)|\$\[(.*)\]")
_WHOLE_PATH = re.compile(r"""(\$\(|`)(realpath|readlink -f) +[-\w./${}"]+[)`]""")
_MAX_DEPTH = 6
_MAX_TEXT = 20_000


def around(node: Syntax) -> Iterator[Syntax]:
    while node := node.parent:
        yield node


def holds(outer: Syntax, inner: Syntax) -> bool:
    return bool(outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte)


def function_around(node: Syntax) -> Syntax | None:
    return next((each for each in around(node) if each.type == "function_definition"), None)


def _always_precedes(assignment: Syntax, use: Syntax) -> bool:
    statement = assignment.parent if assignment.parent.type == "declaration_command" else assignment
    block = statement.parent
    if block.type == "list":
        return holds(block, use) and statement == block.children[0]
    arms = (each for each in block.children if each.type in ("elif_clause", "else_clause"))
    return block.type != "pipeline" and holds(block, use) and not any(holds(arm, use) for arm in arms)


class Texts:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._assigned: dict[int, str] = {}  # by where the assignment starts

    def _last_assignment(self, name: str, use: Syntax) -> Syntax | None:
        changes = self._words.changes(name)
        earlier = [each for each in changes if each.parent.end_byte <= use.start_byte]
        if not (earlier and is_plain_assignment(earlier[-1])):
            return None
        assignment = earlier[-1].parent
        if not _always_precedes(assignment, use) or self._words.runs_other_code(assignment, use):
            return None
        # A later change can come first in a loop's next round, and a function runs at any time.
        between = [each for each in around(use) if not holds(each, assignment)]
        others = [each for each in changes if each != earlier[-1]]
        if others and any(each.type == "function_definition" for each in between):
            return None
        loops = [each for each in between if each.type in LOOPS]
        in_other_function = (not holds(function_around(each) or self._words.root, use) for each in others)
        if any(in_other_function) or any(holds(loop, each) for loop in loops for each in others):
            return None
        return assignment

    def variable(self, name: str, use: Syntax, depth: int = 0) -> str:
        assignment = self._last_assignment(name, use) if depth < _MAX_DEPTH else None
        if assignment is None:
            return "python" if re.fullmatch(r"(?i)python(_?(bin|exe|exec|cmd))?", name) else GAP
        if assignment.start_byte not in self._assigned:
            value = self.text(assignment.child_by_field_name("value"), depth + 1)
            self._assigned[assignment.start_byte] = value if len(value) < _MAX_TEXT else GAP
        return self._assigned[assignment.start_byte]

    def number(self, expression: str, use: Syntax, depth: int = 0) -> int | None:
        """Of a number, a variable, or two of those with an operator between."""
        plain = re.sub(r"""[\s"'${}()]""", "", expression) if not re.search(r"\$\{?\d", expression) else ""
        if not (match := re.fullmatch(r"(\w+)(?:([-+*/])(\w+))?", plain)):
            return None
        left, right = (
            each if each.isdigit() else self.variable(each, use, depth)
            for each in (match[1], match[3] or "1")
        )
        if not re.fullmatch(r"(0|[1-9]\d{0,8}) [1-9]\d{0,8}", f"{left} {right}"):
            return None
        return int(_OPERATORS[match[2] or "*"](int(left), int(right)))

    def _expanded(self, node: Syntax, depth: int, is_quoted: bool = False) -> str:
        written = text(node)
        if node.type == "string":
            parts, done = [], node.start_byte + 1
            for part in (each for each in node.named_children if each.type != "string_content"):
                parts += [self._literal(done, part.start_byte), self._expanded(part, depth, True)]
                done = part.end_byte
            return "".join(parts) + self._literal(done, node.end_byte - 1)
        if node.type in ("concatenation", "command_name"):
            return "".join(self._expanded(part, depth) for part in node.children)
        if node.type == "command_substitution" and _WHOLE_PATH.fullmatch(written):
            return self._expanded(node.named_children[0].named_children[-1], depth)
        if node.type == "raw_string":
            return written[1:-1]
        if node.type in ("word", "number") and not node.named_children:
            return re.sub(r"\\(.)", r"\1", re.sub(r"^~|[*?{}]", GAP, written))
        # A quoted expansion may begin with the white space in front of it.
        space, written = written[: len(written) - len(written.lstrip())], written.lstrip()
        if match := _VARIABLE.fullmatch(written):
            value = self.variable(match[1] or match[2], node, depth)
            return space + (value if is_quoted else re.sub(r"\s+", _BREAK, value))
        match = _ARITHMETIC.fullmatch(written)
        number = self.number(match[1] or match[2] or "", node, depth) if match else None
        return space + (GAP if number is None else str(number))

    def _literal(self, start: int, end: int) -> str:
        written = self._words.data[start:end].decode(errors="replace")
        return re.sub(r"""\\([$`"\\])|\\\n""", r"\1", written)

    def text(self, node: Syntax | None, depth: int = 0) -> str:
        """As in an assignment, where nothing is split."""
        return self._expanded(node, depth).replace(_BREAK, " ") if node else ""

    def split(self, node: Syntax) -> list[Word]:
        """As in a command, where one word may become none or several."""
        parts = self._expanded(node, 0).split(_BREAK)
        return [Word(part, self._words.span(node)) for part in parts if part or text(node)[:1] in "\"'"]
