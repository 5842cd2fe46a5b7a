"""What the text of one module says about its names."""

from __future__ import annotations

import ast
import functools
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

_BINDS_ANYTHING = re.compile(
    r"(globals|locals|vars)\(\)(\[[^\n]*\] *=[^=]|\.update|\.setdefault)"
    r"|setattr\(sys\.modules|^def __getattr__|^mark_deprecated\(|\b_builder\.Build",
    re.MULTILINE,
)
_ADVICE = re.compile(r"(?:[Uu]se|replaced by|refer to)\s+(?::\w+:)?[`'\"~]*([A-Za-z][\w.]*\w)")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass
class Source:
    #: Each name, with where it is imported from. A relative module starts with dots.
    bound: dict[str, tuple[str, str] | None] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    #: The names in ``__all__``, with ``x.__all__`` for another module's and ``?`` for what cannot be read.
    exported: list[str] | None = None
    is_open: bool = False  # it binds names that its text does not show
    advice: dict[str, list[str]] = field(default_factory=dict)  # what a deprecation says to use instead


def _at_the_top(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, (*_DEFINITIONS, ast.Lambda)):
            yield from _at_the_top(child)


def _listed(value: ast.expr) -> list[str]:
    if isinstance(value, (ast.List, ast.Tuple, ast.Set)):
        return [name for item in value.elts for name in _listed(item)]
    if isinstance(value, ast.BinOp):
        return _listed(value.left) + _listed(value.right)
    if isinstance(value, ast.Constant):
        return [str(value.value)]
    return [ast.unparse(value)] if re.fullmatch(r"\w+\.__all__", ast.unparse(value)) else ["?"]


def _exports(node: ast.AST) -> list[str] | None:
    """What a statement adds to ``__all__``."""
    if isinstance(node, (ast.Assign, ast.AugAssign)):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        return _listed(node.value) if getattr(target, "id", "") == "__all__" else None
    if isinstance(node, ast.Call) and getattr(getattr(node.func, "value", None), "id", "") == "__all__":
        adds = getattr(node.func, "attr", "") in ("extend", "append")
        return _listed(node.args[0]) if adds else ["?"] * len(node.args)
    return None


def _advice(definition: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> Iterator[str]:
    starts = [each for each in definition.body if getattr(each, "name", "") == "__init__"]
    for decorator in (each for owner in (definition, *starts) for each in getattr(owner, "decorator_list")):  # noqa: B009
        if isinstance(decorator, ast.Call) and "deprecated" in ast.unparse(decorator.func):
            yield from (str(each.value) for each in decorator.args if isinstance(each, ast.Constant))
    own = [each for each in definition.body if each in starts or not isinstance(each, _DEFINITIONS)]
    for node in (part for statement in own for part in ast.walk(statement)):
        for sentence in str(node.value).split("\n\n") if isinstance(node, ast.Constant) else ():
            if "deprecated" in sentence and re.search(
                rf"\b({definition.name}|This|The interface)\b", sentence
            ):
                yield from _ADVICE.findall(sentence)


@functools.cache
def read(text: str) -> Source:
    """Most files are the same in several releases."""
    source = Source(is_open=bool(_BINDS_ANYTHING.search(text)))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(text.removeprefix("\ufeff"))
    except SyntaxError:
        return Source(is_open=True)
    for names in re.findall(r"^\s+global ([\w, ]+)", text, re.MULTILINE):
        source.bound.update(dict.fromkeys(re.findall(r"\w+", names)))
    for node in _at_the_top(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            source.bound[node.id] = None
        elif isinstance(node, _DEFINITIONS):
            source.bound[node.name] = None
            if "deprecated" in text and (advice := list(_advice(node))):
                source.advice[node.name] = advice
        elif isinstance(node, ast.Import):
            for alias in node.names:
                home, _, name = alias.name.rpartition(".")
                source.bound[alias.asname or alias.name.partition(".")[0]] = (
                    (home, name) if alias.asname else None
                )
        elif isinstance(node, ast.ImportFrom):
            home = "." * node.level + (node.module or "")
            source.stars += [home] * (node.names[0].name == "*")
            source.bound.update(
                {it.asname or it.name: (home, it.name) for it in node.names if it.name != "*"}
            )
        if (exports := _exports(node)) is not None:
            source.exported = [*(source.exported or ()), *exports]
    return source
