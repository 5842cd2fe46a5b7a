"""How the setters for Ascend keep their values. None of them shows in get_context."""

from __future__ import annotations

from ... import _state as state
from ..._checks import Check
from ..._hints import Any
from .._shared import need, skips_wrong_target

_chosen: dict[str, Any] = state.tracked({})


# Rule: device-context.value-in-force-does-not-count
def set_once(function: str, key: str, value: Any, *checks: Check) -> None:
    """Giving the value in force, even one from set_context's `key`, does nothing and uses up nothing."""
    if skips_wrong_target("Ascend", function):
        return
    need("Ascend", function)
    if value == _chosen.get(key, state.context[key]):
        return
    if key in _chosen:
        raise RuntimeError(f"{function} is already set to {_chosen[key]!r}, and cannot be set again.")
    for check in checks:
        value = check(function, value)
    _chosen[key] = value
