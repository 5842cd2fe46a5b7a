"""The settings that a file writes or reads, told from the names of its calls alone.

Unlike the reader of `check` it errs towards seeing too much: `context` may well come through another file.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..contract import catalogue
from ..contract.api import SET_CONTEXT, SET_PARALLEL
from . import idioms, mindspore_names
from .statements import Place, Tree

ANY = "*"  # a key that is not written out
START = "init"
_SETTERS = (SET_CONTEXT, SET_PARALLEL)
_GETTERS = {"get_context": SET_CONTEXT, "get_auto_parallel_context": SET_PARALLEL}


class ApiUse(NamedTuple):
    function: str  # for a read, the function that sets the key
    key: str  # empty for a function with plain parameters
    is_read: bool
    node: ast.expr
    place: Place


def _function(node: ast.expr, place: Place) -> str | None:
    meanings = [each for each in place.scope.meanings(node) if each]
    if any(map(mindspore_names.starts_backend, meanings)):
        return START
    last = idioms.last_name(node)
    # An operator has a method set_device too, so that name counts only if it is imported.
    guessed = catalogue.functions().get(last, []) if meanings or last in (*_SETTERS, *_GETTERS) else []
    return next(filter(None, (*map(mindspore_names.function, meanings), *guessed)), None)


def _keys(function: str, call: ast.Call | None) -> list[str]:
    if function in _SETTERS:
        return [keyword.arg or ANY for keyword in call.keywords] if call else [ANY]
    if function in _GETTERS:
        given = [*call.args, *(keyword.value for keyword in call.keywords)] if call else []
        return [str(given[0].value) if given and isinstance(given[0], ast.Constant) else ANY]
    return [""]


def _of_statement(place: Place, parts: list[ast.AST]) -> Iterator[ApiUse]:
    calls = {part.func: part for part in parts if isinstance(part, ast.Call)}
    fetched = {
        each for call in calls.values() if idioms.last_name(call.func) == "getattr" for each in call.args
    }
    for part in parts:
        if isinstance(part, ast.Constant) and (part.value in _SETTERS or part in fetched):
            for name in catalogue.functions().get(str(part.value), ()):
                yield ApiUse(_GETTERS.get(name, name), _keys(name, None)[0], name in _GETTERS, part, place)
        is_looked_up = isinstance(part, (ast.Name, ast.Attribute)) and isinstance(part.ctx, ast.Load)
        if is_looked_up and isinstance(part, ast.expr) and (function := _function(part, place)):
            for key in _keys(function, calls.get(part)):
                setter = _GETTERS.get(function, function)
                yield ApiUse(setter, key, function in _GETTERS, calls.get(part, part), place)


def api_uses(tree: Tree) -> list[ApiUse]:
    text = tree.script.text
    words = [word for word in (*catalogue.functions(), START, "init_process_group") if word in text]
    aliases = [alias for word in words for alias in re.findall(rf"{word}\s+as\s+(\w+)", text)]
    return [use for near in tree.parts_near(words + aliases) for use in _of_statement(*near)]
