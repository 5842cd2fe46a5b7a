"""Where a statement stands in its script, and the one way on which it is reached."""

from __future__ import annotations

import ast
import bisect
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from typing import Any, NamedTuple

from . import idioms, mindspore_names
from .scopes import BLOCKS, FUNCTIONS, Scope
from .script import Script

DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
_DEFERRED = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_PURE_FUNCTIONS = ("builtins.bool", "builtins.float", "builtins.int", "builtins.len", "builtins.str")
_PURE_PREFIXES = ("os.getenv", "os.environ.get", "os.path.")
_PURE_METHODS = ("endswith", "format", "get", "lower", "startswith", "strip", "upper")


class Place(NamedTuple):
    owner: ast.AST | None  # the statement or clause around it; None at the top level
    block: list[ast.stmt]
    position: int
    scope: Scope

    @property
    def statement(self) -> ast.stmt:
        return self.block[self.position]

    @property
    def arm(self) -> int:
        """A number for the arm of the if or match that is right around it. Otherwise 0."""
        if isinstance(self.owner, ast.If):
            return id(self.block)
        return id(self.statement) if hasattr(self.owner, "cases") else 0


def blocks(node: ast.AST) -> list[list[ast.stmt]]:
    return [block for name in BLOCKS if isinstance(block := getattr(node, name, None), list)]


def expressions(node: ast.AST) -> list[ast.AST]:
    """The parts of a statement without the statements in it."""
    fields = (value for name, value in ast.iter_fields(node) if name not in BLOCKS)
    parts = (each for value in fields for each in (value if isinstance(value, list) else [value]))
    return [part for part in parts if isinstance(part, ast.AST)]


def own_nodes(statement: ast.AST) -> list[ast.AST]:
    """Every node in its `expressions`."""
    return [part for each in expressions(statement) for part in ast.walk(each)]


def holds(node: ast.stmt | ast.expr, line: int) -> bool:
    return node.lineno <= line <= (node.end_lineno or node.lineno)


def is_main_test(node: ast.AST | None) -> bool:
    test = node.test if isinstance(node, ast.If) else None
    if not (isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)):
        return False
    sides = [getattr(side, "id", getattr(side, "value", None)) for side in (test.left, *test.comparators)]
    return sides in (["__name__", "__main__"], ["__main__", "__name__"])


def is_pure(node: ast.AST, scope: Scope) -> bool:
    """Whether evaluating it changes nothing, and gives the same under any setting of MindSpore."""
    for part in ast.walk(node):
        if isinstance(part, (ast.NamedExpr, ast.Await, ast.Yield, ast.YieldFrom, *_DEFERRED)):
            return False
        if isinstance(part, ast.Call):
            meaning = scope.meaning(part.func) or ""
            is_method = isinstance(part.func, ast.Attribute) and not mindspore_names.is_mindspore(meaning)
            if not (
                meaning in (*_PURE_FUNCTIONS, "builtins.dict")
                or meaning.startswith(_PURE_PREFIXES)
                or (is_method and idioms.last_name(part.func) in _PURE_METHODS)
            ):
                return False
    return True


class Way(NamedTuple):
    """The places that lead to a statement, innermost first: through its blocks and its functions' callers."""

    places: list[Place]
    once: bool  # nothing in the script can run it twice

    def may_skip(self, other: Way) -> bool:
        """Whether it goes through an arm that the other does not."""
        return bool({place.arm for place in self.places} - {0, *(place.arm for place in other.places)})

    def excludes(self, other: Way) -> bool:
        """Whether the two go through different arms of one if or match."""
        arms = {id(place.owner): place.arm for place in self.places if place.arm}
        return any(arms.get(id(place.owner), place.arm) != place.arm for place in other.places)


class Tree:
    def __init__(self, script: Script) -> None:
        self.script = script
        self.mentions = cache(self._mentions)
        self._way = cache(self._way_to)
        self.places: dict[ast.AST, Place] = {}
        pending: list[tuple[ast.AST | None, list[ast.stmt], Scope]] = [(None, script.body, script.scope)]
        for owner, block, scope in pending:
            for position, node in enumerate(block):
                self.places[node] = Place(owner, block, position, scope)
                if hasattr(node, "body") or hasattr(node, "cases"):
                    pending += [(node, inner, scope.inner.get(node, scope)) for inner in blocks(node)]

    @cached_property
    def _by_call(self) -> dict[ast.AST, Place]:
        return {node.value: place for node, place in self.places.items() if isinstance(node, ast.Expr)}

    @cached_property
    def scopes(self) -> set[Scope]:
        return {place.scope for place in self.places.values()}

    def place_of(self, call: ast.Call | None) -> Place | None:
        """The place of a call that is a statement by itself."""
        return self._by_call.get(call) if call else None

    def _lines_with(self, word: str) -> Iterator[int]:
        text, line, done = self.script.text, 1, 0
        for match in re.finditer(rf"{re.escape(word)}\b", text) if word in text else ():
            line, done = line + text.count("\n", done, match.start()), match.start()
            yield line

    def parts_near(self, words: Iterable[str]) -> Iterator[tuple[Place, list[ast.AST]]]:
        """The nodes of each statement whose own lines have one of the words. Walking all would be slow."""
        lines = sorted(line for word in words for line in self._lines_with(word))
        for node, place in self.places.items() if lines else ():
            head = next(iter(getattr(node, "decorator_list", ())), getattr(node, "pattern", node))
            position = bisect.bisect_left(lines, getattr(head, "lineno", 0))
            inner = getattr(node, "body", None)
            last = inner[0].lineno if inner else getattr(node, "end_lineno", 0)
            if position < len(lines) and lines[position] <= last:
                yield place, own_nodes(node)

    def _mentions(self, name: str) -> list[tuple[ast.Name, Place]]:
        near = ((part, place) for place, parts in self.parts_near([name]) for part in parts)
        return [(part, place) for part, place in near if isinstance(part, ast.Name) and part.id == name]

    def around(self, place: Place) -> Iterator[Place]:
        """The place itself, and that of each statement around it."""
        yield place
        while place.owner:
            place = self.places[place.owner]
            yield place

    def at_line(self, line: int) -> list[Place]:
        """The statement at a line and those around it, innermost first, within their function or class."""
        found: list[Place] = []
        inner = self.script.body
        while node := next((each for each in inner if holds(each, line)), None):
            if found and isinstance(found[0].statement, DEFINITIONS):
                found.clear()
            found.insert(0, self.places[node])
            parts: list[Any] = [each for block in blocks(node) for each in block]
            # A handler or a case is no statement, and stands for those in it.
            inner = [it for each in parts for it in ([each] if isinstance(each, ast.stmt) else each.body)]
        return found

    def is_for_main(self, place: Place) -> bool:
        """Whether it stands under ``if __name__ == "__main__"``, so that no importer can reach it."""
        return any(
            is_main_test(each.owner) and each.block is getattr(each.owner, "body")  # noqa: B009
            for each in self.around(place)
        )

    def _only_caller(self, function: ast.AST) -> Place | None:
        scope = self.places[function].scope
        if not isinstance(function, ast.FunctionDef) or function.decorator_list:
            return None
        mentions = self.mentions(function.name)
        if isinstance(scope.node, ast.ClassDef) or len(mentions) != 1:
            return None
        name, place = mentions[0]
        if not isinstance(place.statement, (ast.Expr, ast.Assign, ast.Return)):
            return None
        parts = list(ast.walk(place.statement))
        is_called = any(isinstance(part, ast.Call) and part.func is name for part in parts)
        is_plain = not any(isinstance(part, _DEFERRED) for part in parts)
        return place if is_called and is_plain and scope.only_binding(function.name) is function else None

    def way(self, place: Place) -> Way:
        return self._way(place.statement)

    def _way_to(self, statement: ast.stmt) -> Way:
        places, once, entered = [self.places[statement]], True, set()
        while owner := places[-1].owner:
            once &= not isinstance(owner, LOOPS)
            outer = self._only_caller(owner) if isinstance(owner, FUNCTIONS) else self.places[owner]
            if not outer or owner in entered:
                return Way(places, False)
            entered.add(owner)
            places.append(outer)
        return Way(places, once)
