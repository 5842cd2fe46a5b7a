"""Recognise the code with which scripts allow for several releases."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable, Iterator

from .model import Guard
from .scopes import Scope

_VERSION = re.compile(
    r"(?<!con)(?<!in)version|(^|_)ver($|_)|(^|_)(ms|mindspore)_?([a-z]{2}_?)?v?\d|^(hasattr|getattr|find_spec)$",
    re.IGNORECASE,
)
_LEAVES = (ast.Return, ast.Raise, ast.Continue, ast.Break)


def _last_name(node: ast.AST) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _words(test: ast.AST, scope: Scope | None) -> Iterator[str]:
    """The names in a test, and those in the import, assignment or function behind each."""
    for node in ast.walk(test):
        yield _last_name(node)
        if scope and isinstance(node, ast.Name):
            for binding in scope.owner(node.id).bindings.get(node.id, ()):
                if binding:
                    yield from binding.split(".") if isinstance(binding, str) else _words(binding, None)


def tests_version(test: ast.AST, scope: Scope) -> bool:
    return any(map(_VERSION.search, _words(test, scope)))


def leaves(block: list[ast.stmt]) -> bool:
    """Whether the statements after a block are not reached from it."""
    last = block[-1] if block else None
    if isinstance(last, ast.Expr) and isinstance(last.value, ast.Call):
        return _last_name(last.value.func) in ("exit", "skip", "skipTest")
    return isinstance(last, _LEAVES)


def _exceptions(nodes: Iterable[ast.expr]) -> frozenset[str]:
    items = (item for node in nodes for item in (node.elts if isinstance(node, ast.Tuple) else [node]))
    return frozenset(map(_last_name, items))


def handled(handlers: list[ast.ExceptHandler]) -> frozenset[str]:
    """The exceptions after which a try statement goes on."""
    kept = [handler for handler in handlers if not isinstance(handler.body[-1], ast.Raise)]
    return _exceptions(handler.type or ast.Name("BaseException") for handler in kept)


def suppressed(manager: ast.expr) -> frozenset[str]:
    if isinstance(manager, ast.Call) and _last_name(manager.func) == "suppress":
        return _exceptions(manager.args)
    return frozenset()


def expects_failure(manager: ast.expr) -> bool:
    """Whether this is a test's ``with raises(...)``, whose calls are wrong on purpose."""
    names = ("raises", "assertRaises", "assertRaisesRegex")
    return isinstance(manager, ast.Call) and _last_name(manager.func) in names


def protects(guard: Guard, exception: str) -> bool:
    family = getattr(builtins, exception, Exception).__mro__
    return guard.version_test or any(kind.__name__ in guard.catches for kind in family)
