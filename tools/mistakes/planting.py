"""Register a mistake that a model wrote, and plant it by wrapping public functions."""

from __future__ import annotations

import functools
import inspect
import operator
import sys
from typing import Any, Callable, NamedTuple


class Written(NamedTuple):
    profile: str
    plant: Callable[[Any], None]  # it is given the imported implementation
    witness: str | None  # a script that sets `seen`, or raises, otherwise with the mistake than without it


WRITTEN: dict[str, Written] = {}  # by set and name
_replaced: list[tuple[object, str, object]] = []  # a module, a name in it, and what that was


def mistake(profile: str, witness: str | None = None) -> Callable[[Any], Any]:
    def register(plant: Callable[[Any], None]) -> Callable[[Any], None]:
        name = f"{plant.__module__.rpartition('.')[2]}.{plant.__name__}"
        WRITTEN[name] = Written(profile, plant, witness and inspect.cleandoc(witness))
        return plant

    return register


def wrap(ms: Any, name: str) -> Callable[[Any], Any]:
    """Replace a function under each of its public names. The wrapper gets the original first."""
    original = operator.attrgetter(name)(ms)
    own = [module for path, module in sys.modules.items() if f"{path}.".startswith(f"{ms.__name__}.")]

    def install(wrapper: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(original)
        def replacement(*args: Any, **kwargs: Any) -> Any:
            return wrapper(original, *args, **kwargs)

        for module in own:
            for alias in [alias for alias, value in vars(module).items() if value is original]:
                _replaced.append((module, alias, original))
                setattr(module, alias, replacement)
        return wrapper

    return install


def unwrap() -> None:
    """Take the planted mistake out again, with whatever state its wrappers keep."""
    while _replaced:
        setattr(*_replaced.pop())
