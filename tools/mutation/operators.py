"""cosmic-ray operators for what a table-driven implementation gets wrong."""

from __future__ import annotations

import builtins
import re
from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

import parso
from cosmic_ray.operators.operator import Example, Operator
from cosmic_ray.operators.provider import OperatorProvider

from msconform.contract.releases import VERSIONS

Node = Any  # parso's trees are untyped

_EXCEPTIONS = {name for name in vars(builtins) if name.endswith("Error")}
_VARIABLE = re.compile(r'"[A-Z]+(_[A-Z]+)+"')


def text(node: Node) -> str:
    return str(node.get_code(include_prefix=False))


def callee(node: Node) -> str:
    """The last name of the function to which a node is a direct argument, or ""."""
    holder = node.parent.parent if node.parent.type == "arglist" else node.parent
    if holder.type != "trailer" or holder.children[0] != "(" or node.type == "operator":
        return ""
    return str(holder.get_previous_leaf().value)


class _Rewrite(Operator):
    """An operator that is given by the texts that may stand in a node's place."""

    @abstractmethod
    def rewrites(self, node: Node) -> list[str]: ...

    def mutation_positions(self, node: Node) -> Iterator[Any]:
        if node.parent:
            yield from ((node.start_pos, node.end_pos) for _ in self.rewrites(node))

    def mutate(self, node: Node, index: int) -> Node:
        prefix = node.get_first_leaf().prefix
        return parso.python.tree.Name(self.rewrites(node)[index], node.start_pos, prefix)


def _is_enumeration(display: Node) -> bool:
    """Whether a tuple, list or set is searched, looped over, or given a name of its own."""
    holder = display.parent
    if holder.type == "expr_stmt":
        return bool(holder.children[0].type == "name" and holder.children[0].value != "__all__")
    return bool(display.get_previous_leaf() == "in")


class DropEnumMember(_Rewrite):
    """Leave out one member of `one_of`, `only`, an enumeration or a dict."""

    def rewrites(self, node: Node) -> list[str]:
        if node.type == "trailer" and node.children[0] == "(":
            wanted = node.get_previous_leaf().value in ("one_of", "only")
        else:
            wanted = node.type == "atom" and (node.children[0] == "{" or _is_enumeration(node))
        if not wanted or len(node.children) != 3 or node.children[0] not in ("(", "[", "{"):
            return []
        opening, inner, closing = node.children
        listed = inner.type in ("arglist", "testlist_comp", "dictorsetmaker")
        parts = inner.children if listed else [inner]
        if any(part.type.endswith("comp_for") for part in parts) or not (listed or node.type == "trailer"):
            return []
        items = [""]
        for part in parts:
            if part == ",":
                items.append("")
            else:
                items[-1] += part.get_code()
        items = [item for item in items if item]
        found = []
        for index, item in enumerate(items):
            if not re.match(r"\s*\w+=", item):
                rest = items[:index] + items[index + 1 :]
                comma = "," if rest and (parts[-1] == "," or (len(rest) == 1 and node.type == "atom")) else ""
                found.append(f"{opening.value}{','.join(rest).lstrip(' ')}{comma}{closing.get_code()}")
        return found

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example('one_of("a", "b", error=E)', 'one_of("a", error=E)', occurrence=1),
            Example('release.only("a", since="2.0")', 'release.only(since="2.0")'),
            Example('x in ("a", "b")', 'x in ("b",)'),
            Example('f({"a": 1, "b": 2})', 'f({"b": 2,})'),
            Example("NAMES = (a, b, c)", "NAMES = (a, c)", occurrence=1),
        ]


class DropVariableEffect(_Rewrite):
    """Read an environment variable as if it were unset, or leave out a write to one."""

    def rewrites(self, node: Node) -> list[str]:
        if node.type == "del_stmt":
            return ["pass"] if "os.environ" in text(node) else []
        if node.type == "string":  # the only argument of a helper that reads the variable
            helper = node.parent.type == "trailer" and callee(node) and node.parent.get_previous_sibling()
            return ['"UNSET"'] if helper and helper.type == "name" and _VARIABLE.fullmatch(node.value) else []
        if node.type != "atom_expr" or node.parent.type == "del_stmt":
            return []
        if text(node).startswith("os.putenv("):
            return ["None"]
        return [text(node).replace("os.environ", "{}", 1)] if text(node).startswith("os.environ") else []

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example('x = os.environ.get("A_B", "")', 'x = {}.get("A_B", "")'),
            Example('x = "A_B" in os.environ', 'x = "A_B" in {}'),
            Example('os.environ[name] = "1"', '{}[name] = "1"'),
            Example("del os.environ[name]", "pass"),
            Example('os.putenv("A_B", "1")', "None"),
            Example('x = leading_int("A_B")', 'x = leading_int("UNSET")'),
        ]


class SwapException(_Rewrite):
    """ValueError becomes TypeError, and any other type ValueError. cosmic-ray mutates the handlers."""

    def rewrites(self, node: Node) -> list[str]:
        if node.type != "name" or node.value not in _EXCEPTIONS or node.search_ancestor("except_clause"):
            return []
        return ["TypeError" if node.value == "ValueError" else "ValueError"]

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example("raise ValueError(x)", "raise TypeError(x)"),
            Example("above(0, RuntimeError)", "above(0, ValueError)"),
        ]


class MoveReleaseBoundary(_Rewrite):
    """Move a `since` or a `before` to each neighbouring release."""

    def rewrites(self, node: Node) -> list[str]:
        if node.type != "string" or node.value[1:-1] not in VERSIONS:
            return []
        name = text(node.parent.children[0]) if node.parent.type == "argument" else callee(node)
        if name not in ("since", "before"):
            return []
        index = VERSIONS.index(node.value[1:-1])
        return [f'"{VERSIONS[near]}"' for near in (index - 1, index + 1) if 0 <= near < len(VERSIONS)]

    @classmethod
    def examples(cls) -> list[Example]:
        return [
            Example('Key(since="2.4.0")', 'Key(since="2.3.1")'),
            Example('Key(since="2.9.0")', 'Key(since="2.10.0")', occurrence=1),
            Example('release.before("1.10.0")', 'release.before("1.10.1")'),
        ]


OWN = (DropEnumMember, DropVariableEffect, SwapException, MoveReleaseBoundary)


def every_operator() -> list[Operator]:
    """Ours, and those that cosmic-ray applies by default: the ones that need no arguments."""
    provider = OperatorProvider()
    return [kind() for kind in (*(provider[name] for name in provider), *OWN) if not kind.arguments()]
