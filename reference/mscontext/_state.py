"""The process-wide state that more than one API reads."""

from __future__ import annotations

from ._hints import Any

GRAPH_MODE = 0
PYNATIVE_MODE = 1

#: What get_context reports, by key.
context: dict[str, Any] = {}
#: The keys of `context` that set_device or set_deterministic has fixed for good.
pinned: set[str] = set()
#: The keys of `context` that the user has set, and that therefore no longer follow the target.
chosen: set[str] = set()
#: The devices that exist, and those among them whose backend has started.
devices: set[str] = set()
initialized: set[str] = set()
#: The size of the communication group, once it has started.
ranks: int | None = None
#: The roles that set_ps_context(enable_ps=True) has loaded.
roles: set[str] = set()


# Rule: ps.roles-accumulate
def ps_role() -> str:
    """Roles accumulate, and the first of these three wins."""
    return next((role for role in ("MS_WORKER", "MS_PSERVER", "MS_SCHED") if role in roles), "MS_NOT_PS")
