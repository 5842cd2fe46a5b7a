"""set_context and get_context: what happens around the keys of one call, and in which order."""

from __future__ import annotations

from typing import Any

from . import _release as release
from . import _state as state
from ._checks import text
from ._context_keys import CONTEXT
from ._notices import REPLACEMENTS
from ._startup.log import deprecated, logger

_DEVICES = {name: row.devices for name, row in CONTEXT.rows.items() if row.devices}
_SET_ONCE = release.only(
    "device_id", "max_device_memory", "variable_memory_max_size", "mempool_block_size", before="1.10.1"
)
_BEFORE_START = release.only(
    "ascend_config",
    "deterministic",
    "device_id",
    "jit_compile",
    *release.only("exception_dump", before="2.6.0"),
    since="2.3.0",
)
_spent: set[str] = state.tracked(set())


# Rule: locks.set-once
def _spend(settings: dict[str, Any]) -> None:
    """Naming a key uses up its one chance, whatever becomes of the value."""
    for key in settings:
        if key in _spent:
            raise TypeError(f"{key} can be set only once in a process.")
        if key in _SET_ONCE:
            _spent.add(key)


# Rule: target.skipped-keys-are-not-validated
def _fits_target(key: str) -> bool:
    target = state.context["device_target"]
    if target in _DEVICES[key]:
        return True
    logger().warning("%s has no effect on %s: it is for %s.", key, target, " and ".join(_DEVICES[key]))
    return False


# Rule: backend.late-settings-warn
def _warn_if_late(settings: dict[str, Any]) -> None:
    late = [key for key in settings if key in _BEFORE_START]
    if late and state.runs_on("Ascend"):
        logger().warning("The Ascend backend is already initialized, and may not see %s.", ", ".join(late))


# Rules: target.is-applied-first, deprecation.notice-comes-first
def _apply(settings: dict[str, Any]) -> None:
    if "device_target" in settings:
        # The target goes first, so that the other keys are judged by it. It is set again in its own place.
        CONTEXT.write("device_target", settings["device_target"])
    if "Ascend" in state.initialized:
        _warn_if_late(settings)
    for key in settings:
        if key in REPLACEMENTS:
            deprecated(key, REPLACEMENTS[key])
        if key not in _DEVICES or _fits_target(key):
            CONTEXT.write(key, settings[key])


# Rules: calls.types-are-checked-first, calls.no-rollback
def set_context(**kwargs: Any) -> None:
    """Check every declared type, then apply the keys in order. An error leaves the earlier ones applied."""
    if _SET_ONCE:
        _spend(kwargs)
    CONTEXT.check_types(kwargs)
    _apply(kwargs)


# Upstream checks the types in a decorator. Its own tests skip that check by calling `__wrapped__`.
vars(set_context)["__wrapped__"] = lambda **kwargs: _apply(kwargs)


def get_context(attr_key: str) -> Any:
    """Return a key's value. A key meant for another device warns, and answers all the same."""
    if text("attr_key", attr_key) in _DEVICES:
        _fits_target(attr_key)
    return CONTEXT.read(attr_key)
