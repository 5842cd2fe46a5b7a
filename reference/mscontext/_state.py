"""The process-wide state that more than one API reads, and the way back to the state after the import."""

from __future__ import annotations

import marshal
import os
from typing import Any, TypeVar

T = TypeVar("T")


GRAPH_MODE = 0
PYNATIVE_MODE = 1

#: Each dict and set that a call can change, by its id: itself, a shallow copy, and the containers in it.
_saved: dict[int, tuple[Any, Any, bytes]] = {}


def tracked(container: T) -> T:
    """Declare a dict or set as state. Whatever a call can change must be in one, or `restore` misses it."""
    held: Any = container
    items = held.items() if isinstance(held, dict) else ()
    inner = {key: value for key, value in items if isinstance(value, (dict, list))}
    _saved[id(held)] = held, held.copy(), marshal.dumps(inner)
    return container


def save() -> None:
    for container, _, _ in _saved.values():
        tracked(container)


def restore() -> None:
    for container, copy, inner in _saved.values():
        container.clear()
        container.update(copy)
        container.update(marshal.loads(inner))


#: What get_context reports, by key.
context: dict[str, Any] = tracked({})
#: The keys of `context` that set_device or set_deterministic has fixed for good.
pinned: set[str] = tracked(set())
#: The keys of `context` that the user has set, and that therefore no longer follow the target.
chosen: set[str] = tracked(set())
#: What the successors of some keys have stored. No getter shows it, but the jobs do.
unreadable: dict[str, Any] = tracked({})
#: Some variables count only if they are there at the import.
variables_at_import = dict(os.environ)
#: The devices that exist, and those among them whose backend has started.
devices: set[str] = tracked(set())
initialized: set[str] = tracked(set())
#: The pretend machine has so many cores for set_cpu_affinity to bind to.
hardware = tracked({"cores": 256})
#: The communication group. It has a "size" once it has started.
group: dict[str, int] = tracked({})
#: The roles that set_ps_context(enable_ps=True) has loaded.
roles: set[str] = tracked(set())


def runs_on(device: str) -> bool:
    return bool(context["device_target"] == device)


def in_graph_mode() -> bool:
    return bool(context["mode"] == GRAPH_MODE)


# Rule: ps.roles-accumulate
def ps_role() -> str:
    """Roles accumulate, and the first of these three wins."""
    return next((role for role in ("MS_WORKER", "MS_PSERVER", "MS_SCHED") if role in roles), "MS_NOT_PS")
