"""What the setters for GPUs have in common. Each may be repeated, and none shows in get_context."""

from __future__ import annotations

from ..._checks import Check, anything
from .._shared import need, skips_wrong_target


def set_value(function: str, value: object, check: Check = anything) -> None:
    if not skips_wrong_target("GPU", function):
        check(function, value)
        need("GPU", function)
