"""Pass arguments in the ways that a step can ask for, and see whether they are left as they were."""

from __future__ import annotations

from collections import OrderedDict
from typing import Any

from .wire import decode, encode

_SUBCLASSES = {kind: type(f"My{kind.__name__}", (kind,), {}) for kind in (str, int, float, list, tuple)}


def _as_subclass(value: Any) -> Any:
    if isinstance(value, dict):
        return OrderedDict((key, _as_subclass(item)) for key, item in value.items())
    if isinstance(value, (list, tuple)):
        return _SUBCLASSES[type(value)](map(_as_subclass, value))
    return _SUBCLASSES[type(value)](value) if type(value) in _SUBCLASSES else value


def empty(value: Any) -> None:
    if isinstance(value, (list, tuple, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            empty(item)
    if isinstance(value, (list, dict)):
        value.clear()


class Arguments:
    """Builds the arguments of a case's calls. It keeps watched ones, which a later call may change."""

    def __init__(self) -> None:
        self._watched: list[tuple[str, Any, Any]] = []  # the name, the object, and what it held

    def build(self, call: dict[str, Any], step: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        args, kwargs = decode(call["args"]), {name: decode(value) for name, value in call["kwargs"]}
        if "subclasses" in step:
            args, kwargs = _as_subclass(args), _as_subclass(kwargs)
        if "arguments" in step.get("watch", ()):
            named = [*((f"argument {index}", each) for index, each in enumerate(args, 1)), *kwargs.items()]
            self._watched += [(name, value, encode(value)) for name, value in named]
        return args, kwargs

    def keep(self, function: str, result: Any) -> None:
        """Watch what a call has returned, which belongs to the caller too."""
        self._watched.append((f"an earlier result of {function}", result, encode(result)))

    def changed(self) -> list[str]:
        """The names of those that have changed since this was last asked."""
        names = {name for name, value, held in self._watched if encode(value) != held}
        self._watched = [(name, value, encode(value)) for name, value, _ in self._watched]
        return sorted(names)
