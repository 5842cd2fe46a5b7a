"""Recognise the code with which scripts allow for several releases, catch errors, and stop."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from typing import Callable

from .conditions import MAIN, Test
from .scopes import Scope

_VERSION = re.compile(
    r"(?<!con)(?<!in)version|(^|_)ver($|_)|(^|_)(ms|mindspore)_?([a-z]{2}_?)?v?\d|^(hasattr|getattr|find_spec)$",
    re.IGNORECASE,
)
_SETS_UP = re.compile(
    r"(?<![a-z])(context|ctx|setup|init|env|mode(?!l)|prepare|parallel|distribut|configure|graph)"
    r"(?!_?(log|seed|weight|data))\w*\(",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"[A-Z][A-Za-z]*[a-z]")
_STEERS = re.compile(r"return|raise|break|continue|exit|quit|abort|skip|\.error|^\s*(?!print)\w+\(", re.M)
_EXITS = ("exit", "_exit", "quit", "abort", "skip", "skipTest")
_MAX_PARTS = 2000  # of one test, or of the definition behind one of its names


def last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def dotted(node: ast.AST) -> str:
    """Such as ``args.device_id``; empty for any other kind of expression."""
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join((node.id, *reversed(parts))) if isinstance(node, ast.Name) else ""


def _parts(node: ast.AST) -> Iterator[ast.AST]:
    return (part for part, _ in zip(ast.walk(node), range(_MAX_PARTS)))


def _behind(name: str, scope: Scope) -> Iterator[str]:
    """The names in the import, assignment or function that binds a name."""
    for binding in scope.owner(name).bindings.get(name, ())[:4]:
        if isinstance(binding, str):
            yield from binding.split(".")
        elif binding and not isinstance(binding, ast.ClassDef):
            yield from map(last_name, _parts(binding))


def _is_flag(name: str, scope: Scope) -> bool:
    bindings = scope.owner(name).bindings.get(name, ())
    return len(bindings) > 1 and all(isinstance(each, ast.Constant) for each in bindings[:4])


def operands(test: ast.AST) -> frozenset[str]:
    """The dotted names in a test."""
    parts = list(_parts(test))
    inner = {part.value for part in parts if isinstance(part, ast.Attribute)}
    return frozenset(dotted(part) for part in parts if part not in inner) - {""}


def describe(test: ast.AST, scope: Scope) -> Callable[[], Test]:
    def work_out() -> Test:
        parts = list(_parts(test))
        words = [last_name(part) for part in parts]
        if "__name__" in words and len(parts) < 8:
            return Test(MAIN)
        behind = (word for part in parts if isinstance(part, ast.Name) for word in _behind(part.id, scope))
        text = " ".join(
            repr(part.value)[:100] if isinstance(part, ast.Constant) else word or type(part).__name__
            for part, word in zip(parts, words)
            if not (isinstance(part, ast.Constant) and isinstance(part.value, int) and part.value >> 999)
        )
        is_flag = any(_is_flag(part.id, scope) for part in parts if isinstance(part, ast.Name))
        return Test(text, operands(test), any(map(_VERSION.search, {*words, *behind})), is_flag)

    return work_out


def fallback() -> Test:
    """Stands for "something was found missing", as in the handler of an error."""
    return Test("except", about_version=True)


def _exceptions(nodes: Iterable[ast.expr]) -> frozenset[str]:
    items = (item for node in nodes for item in (node.elts if isinstance(node, ast.Tuple) else [node]))
    # Any other name may stand for a tuple of exceptions.
    return frozenset(
        name if _EXCEPTION.fullmatch(name) else "BaseException" for name in map(last_name, items)
    )


def handled(handlers: list[ast.ExceptHandler]) -> frozenset[str]:
    """The exceptions after which a try statement goes on."""
    kept = [handler for handler in handlers if not isinstance(handler.body[-1], ast.Raise)]
    return _exceptions(handler.type or ast.Name("BaseException") for handler in kept)


def suppressed(manager: ast.expr) -> frozenset[str]:
    if isinstance(manager, ast.Call) and last_name(manager.func) == "suppress":
        return _exceptions(manager.args)
    return frozenset()


def expects_failure(manager: ast.expr) -> bool:
    """Whether this is a test's ``with raises(...)``, whose calls are wrong on purpose."""
    names = ("raises", "assertRaises", "assertRaisesRegex")
    return isinstance(manager, ast.Call) and last_name(manager.func) in names


def exits(node: ast.expr) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = dotted(node.func)
    if name.rpartition(".")[0] in ("", "sys", "os", "pytest", "self", "parser"):
        return name.rpartition(".")[2] in _EXITS or name == "parser.error"
    return False


def may_set_up(code: str) -> bool:
    """Whether the name in a call of another file's function suggests that it changes settings."""
    return bool(_SETS_UP.search(code))


def may_steer(code: str) -> bool:
    """Whether a piece of code may end a path, or call something that does or that changes settings."""
    return bool(_STEERS.search(code) or may_set_up(code))


def rounds(iterable: ast.expr) -> int | None:
    """How often a for loop runs, where that is plain."""
    if isinstance(iterable, (ast.List, ast.Tuple)):
        return None if any(isinstance(item, ast.Starred) for item in iterable.elts) else len(iterable.elts)
    if isinstance(iterable, ast.Call) and dotted(iterable.func) == "range":
        ends = [each.value for each in iterable.args if isinstance(each, ast.Constant)]
        if len(ends) == len(iterable.args) in (1, 2) and all(type(end) is int for end in ends):
            return len(range(*ends)[:2])  # type: ignore[arg-type]
    return None
