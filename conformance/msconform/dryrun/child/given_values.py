"""The arguments of a setter's call, parted into what can be checked and what cannot."""

from __future__ import annotations

import inspect
from collections.abc import Iterator
from typing import Any, Callable

from ...contract.keys import Key
from ...privacy import is_secret
from ...standin.placeholders import found_in
from ...worker import wire
from ..records import Given


def _entries(name: str, value: Any, key: Key | None, unchecked: str | None) -> Iterator[Given]:
    """A dict of keys, such as jit_config, counts entry by entry."""
    if key and key.children and isinstance(value, dict) and value and all(map(key.children.get, value)):
        for entry, item in value.items():
            yield from _entries(f"{name}.{entry}", item, key.children[entry], unchecked)
    else:
        # The parent must know a password as an error would quote it, even if it is of a type such as bytes.
        is_quoted = is_secret(name) and not isinstance(value, str)
        yield {
            "name": name,
            "value": wire.encode(repr(value) if is_quoted else value),
            "unchecked": unchecked,
        }


class Arguments:
    """Raises TypeError if they do not fit the function."""

    def __init__(
        self, function: Callable[..., Any], key: Key | None, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> None:
        signature = inspect.signature(function)
        self._key = key
        self._named = dict(signature.bind(*args, **kwargs).arguments)
        for name, parameter in signature.parameters.items():
            if parameter.kind is parameter.VAR_KEYWORD:
                self._named.update(self._named.pop(name, {}))
        #: By argument, the placeholder in it. A key that does not exist is refused whatever its value.
        self.unknown = {
            name: path
            for name, value in self._named.items()
            if (path := found_in(name) or found_in(value))
            if not key or name in key.children or name in signature.parameters or found_in(name)
        }
        #: What to call the function with, or None if a placeholder stands for an argument that it needs.
        self.known: dict[str, Any] | None = {
            name: value for name, value in self._named.items() if name not in self.unknown
        }
        try:
            signature.bind(**self.known)
        except TypeError:
            self.known = None
            self.unknown = dict.fromkeys(self._named, next(iter(self.unknown.values())))

    @property
    def names(self) -> set[str]:
        return set(self._named)

    def given(self, function: str) -> Iterator[Given]:
        if not self._named and self._key and self._key.parameters is not None and "reset_" not in function:
            yield {"name": function, "value": wire.encode(()), "unchecked": None}  # the call is the setting
        for name, value in self._named.items():
            unchecked = (
                f"its value comes from the placeholder {self.unknown[name]}" if name in self.unknown else None
            )
            key = self._key.children.get(name) if self._key else None
            yield from _entries(f"{function}.{'**' if found_in(name) else name}", value, key, unchecked)
