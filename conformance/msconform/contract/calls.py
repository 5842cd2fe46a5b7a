"""Calls: Python with literal arguments, parsed and never evaluated."""

from __future__ import annotations

import ast
import functools
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any

from ..text import literal
from ..worker import wire

MAX_LENGTH = 10_000
_ESCAPES = re.compile(r"^(?:[/\\]|~.|[A-Za-z]:[/\\])|(?:^|[/\\])\.\.(?:$|[/\\])|^<cwd>[^/]")
_UP_AND_DOWN = re.compile(r"^\w+/\.\./")


@dataclass(frozen=True)
class Call:
    """A dotted name, called or only looked up, and the chain that follows it."""

    text: str
    function: str
    args: tuple[Any, ...] | None  # None if the name is only looked up
    kwargs: dict[str, Any]
    message: dict[str, Any]  # the call as the protocol carries it
    names_home: bool  # an argument is "~", which an implementation might expand

    @functools.cached_property
    def as_json(self) -> str:
        return json.dumps(self.message, sort_keys=True)

    @functools.cached_property
    def method(self) -> Call | None:
        """For ``Class(a).method(b)``, the last call alone, as ``Class.method(b)``."""
        links = self.message.get("then", ())
        if len(links) != 2 or "attribute" not in links[0] or "args" not in links[1]:
            return None
        return _call(self.text, {"function": f"{self.function}.{links[0]['attribute']}", **links[1]})


def _call(text: str, message: dict[str, Any]) -> Call:
    args = tuple(wire.decode(message["args"])) if "args" in message else None
    kwargs = dict(wire.decode(message.get("kwargs", [])))
    return Call(text, message["function"], args, kwargs, message, '"~"' in json.dumps(message))


def check_stays_inside(value: object, may_go_up: bool = False) -> None:
    """Refuse any text that, taken as a path, could lead out of the case's folder.

    With ``may_go_up``, "a/../b" passes. Whether "a" is a link that leads higher is for the caller to check.
    """
    if isinstance(value, str) and _ESCAPES.search(_UP_AND_DOWN.sub("", value) if may_go_up else value):
        raise ValueError(f"{value!r} could leave the case's folder; use a relative path without '..'")
    if isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            check_stays_inside(item, may_go_up)


def _value(node: ast.expr) -> Any:
    try:
        value = ast.literal_eval(node)
    except (ValueError, TypeError):
        raise ValueError(f"{ast.unparse(node)} is not a literal") from None
    if _is_opaque(wire.encode(value)):
        raise ValueError("an argument is too large, or is not None, a bool, number, str, list, tuple or dict")
    check_stays_inside(value, may_go_up=True)
    return value


def _is_opaque(data: Any) -> bool:
    if isinstance(data, dict):
        return "opaque" in data or any(map(_is_opaque, data.values()))
    return isinstance(data, list) and any(map(_is_opaque, data))


def _arguments(node: ast.Call) -> dict[str, Any]:
    names = [keyword.arg for keyword in node.keywords]
    if None in names:
        raise ValueError("** is not allowed")
    if len(set(names)) < len(names):
        raise ValueError("a keyword is repeated")
    return {
        "args": [wire.encode(_value(argument)) for argument in node.args],
        "kwargs": [[keyword.arg, wire.encode(_value(keyword.value))] for keyword in node.keywords],
    }


def _links(node: ast.expr) -> list[dict[str, Any]]:
    """The chain from its first name on: attributes, calls and subscripts."""
    if isinstance(node, (ast.Name, ast.Attribute)):
        name = node.id if isinstance(node, ast.Name) else node.attr
        if name.startswith("__") and name not in ("__all__", "__repr__"):
            raise ValueError(f"{name} is not part of the API")
        return [*(_links(node.value) if isinstance(node, ast.Attribute) else ()), {"attribute": name}]
    if isinstance(node, ast.Call):
        return [*_links(node.func), _arguments(node)]
    if isinstance(node, ast.Subscript):
        return [*_links(node.value), {"item": wire.encode(_value(node.slice))}]
    raise ValueError("write a name or a call, such as set_context(mode=0)")


@functools.cache
def parse(text: str) -> Call:
    """Parse a call. Raises ValueError, naming the cause, for anything else."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"the call is longer than {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            links = _links(ast.parse(text.strip(), mode="eval").body)
    except SyntaxError as error:
        raise ValueError(f"the call is not Python: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise ValueError("the call is nested too deeply") from None
    names = []
    while links and "attribute" in links[0]:
        names.append(links.pop(0)["attribute"])
    message: dict[str, Any] = {"function": ".".join(names)}
    if links and "args" in links[0]:
        message.update(links.pop(0))
    if links:
        message["then"] = links
    return _call(text.strip(), message)


def write(function: str, /, *args: object, **kwargs: object) -> str:
    """The text of a call."""
    arguments = [*map(literal, args), *(f"{name}={literal(value)}" for name, value in kwargs.items())]
    return f"{function}({', '.join(arguments)})"
