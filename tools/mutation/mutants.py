"""List the mutants of a package, each under a name that outlives edits elsewhere in its file."""

from __future__ import annotations

import ast
import copy
import itertools
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.operators.operator import Operator
from parso.utils import split_lines

from .operators import Node, callee, every_operator, text

_TOKEN = re.compile(r'\s*(?:"[^"\n]*"|\d+\.\d+|\w+|[-+*/<>=!]+|\S)')
_CONTEXT = 3  # tokens on each side of the change, in an id
_BLOCKS = ("suite", "file_input")


@dataclass(frozen=True)
class Mutant:
    id: str  # FILE:SCOPE: the change in its context
    operator: str
    file: str  # relative to the package
    line: int
    lines: range  # of the statement: the mutant cannot act unless one of them runs
    words: frozenset[str]  # the names and texts near the change, which a likely killer mentions
    span: tuple[int, int]
    replacement: str

    @property
    def place(self) -> str:
        return self.id.partition(": ")[0]

    def apply(self, source: str) -> str:
        return source[: self.span[0]] + self.replacement + source[self.span[1] :]


def _ancestry(node: Node) -> Iterator[Node]:
    while node.parent:
        yield node
        node = node.parent


def _is_annotation(node: Node) -> bool:
    before = node.get_previous_sibling()
    return bool(before == "->" or (before == ":" and node.parent.type in ("tfpdef", "annassign")))


def _is_message(node: Node) -> bool:
    """An argument of an exception or of the logger, or the f-string of a `refusal`."""
    name = callee(node)
    return bool(re.fullmatch(r"\w*Error|error|warning", name)) or (name, node.type) == ("refusal", "fstring")


def _is_executed(node: Node) -> bool:
    return not any(_is_annotation(part) or _is_message(part) for part in _ancestry(node))


def _row(node: Node) -> Node | None:
    """The `Key(...)` that a node is part of."""
    return next((part for part in _ancestry(node) if part.type == "atom_expr" and _row_name(part)), None)


def _row_name(node: Node) -> str:
    match = re.match(r'Key\(\s*"(\w+)"', text(node))
    return match[1] if match else ""


def _scope(node: Node) -> str:
    names = [part.name.value for part in _ancestry(node) if part.type in ("funcdef", "classdef")]
    assignment = node.search_ancestor("expr_stmt")
    if not names and assignment:
        names = [assignment.get_first_leaf().value]
    row = _row(node)
    return ".".join([*reversed(names), *([_row_name(row)] if row else [])]) or "module"


def _statement(node: Node) -> list[Node]:
    """The statement around a node; of a compound statement, the parts outside its blocks."""
    statement = next(part for part in _ancestry(node) if part.parent.type in _BLOCKS)
    if statement.type == "decorated":
        return [*statement.children[:-1], *statement.children[-1].children[:-1]]
    return [part for part in getattr(statement, "children", [statement]) if part.type != "suite"]


def _shared(old: list[str], new: list[str]) -> int:
    """The length of the common beginning."""
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(old, new)))


def _change(before: str, after: str) -> str:
    """Such as ``at_most([4095 => 4096]), uint32_slot``."""
    old, new = (_TOKEN.findall(re.sub(r"(^|\s)# .*", "", code)) for code in (before, after))
    bare_old, bare_new = ([token.strip() for token in tokens] for tokens in (old, new))
    start = _shared(bare_old, bare_new)
    end = _shared(bare_old[start:][::-1], bare_new[start:][::-1])
    left, was, now, right = (
        " ".join("".join(tokens).split())
        for tokens in (
            old[max(0, start - _CONTEXT) : start],
            old[start : len(old) - end][:8],
            new[start : len(new) - end][:8],
            old[len(old) - end :][:_CONTEXT],
        )
    )
    return f"{left} [{was} => {now}] {right}".strip()


def _is_python(code: str) -> bool:
    try:
        ast.parse(code)
    except SyntaxError:
        return False
    return True


def _words(node: Node) -> frozenset[str]:
    nearby = [row] if (row := _row(node)) else _statement(node)
    return frozenset(re.findall(r"\w+", " ".join([_scope(node), *map(text, nearby)])))


def _in_file(file: str, source: str, operators: list[Operator]) -> Iterator[Mutant]:
    starts = [0, *itertools.accumulate(map(len, split_lines(source, keepends=True)))]

    def span(node: Node) -> tuple[int, int]:
        end = starts[node.end_pos[0] - 1] + node.end_pos[1]
        return end - len(node.get_code()), end

    for node in ast_nodes(get_ast(source)):
        for operator in operators:
            for index, ((line, _), _) in enumerate(operator.mutation_positions(node)):
                if not _is_executed(node):
                    continue
                # cosmic-ray's operators change the node that they are given; ours only read its surroundings.
                own = type(operator).__module__.startswith(__package__)
                mutated = operator.mutate(
                    node if own else copy.deepcopy(node, {id(node.parent): node.parent}), index
                )
                replacement = mutated.get_code() if mutated else node.get_first_leaf().prefix.rstrip(" ")
                start, end = span(node)
                first, last = span(list(_ancestry(node))[-1])
                if not _is_python(source[first:start] + replacement + source[end:last]):
                    continue  # such as another operator in place of the star in `def f(*, x)`
                parts = _statement(node)
                first, last = min(span(parts[0])[0], start), max(span(parts[-1])[1], end)
                change = _change(source[first:last], source[first:start] + replacement + source[end:last])
                yield Mutant(
                    id=f"{file}:{_scope(node)}: {change}",
                    operator=type(operator).__name__.partition("_")[0],
                    file=file,
                    line=line,
                    lines=range(parts[0].start_pos[0], parts[-1].get_last_leaf().start_pos[0] + 1),
                    words=_words(node),
                    span=(start, end),
                    replacement=replacement,
                )


def find(package: Path, pattern: str = "*.py") -> list[Mutant]:
    """Every mutant of the files that match, in the order of the source."""
    operators = every_operator()
    seen: Counter[str] = Counter()
    found = []
    for path in sorted(package.rglob(pattern)):
        for mutant in _in_file(path.relative_to(package).as_posix(), path.read_text("utf-8"), operators):
            seen[mutant.id] += 1
            found.append(
                replace(mutant, id=f"{mutant.id} #{seen[mutant.id]}") if seen[mutant.id] > 1 else mutant
            )
    return found
