"""Reading numbers from environment variables, and the variables of the determinism switches."""

from __future__ import annotations

import os

from . import _release as release
from ._checks import refusal
from ._startup.log import logger


def leading_number(text: str) -> int | None:
    """The whole number that a text starts with, if any."""
    text = text.lstrip(" \t\n\v\f\r")
    unsigned = text[1:] if text[:1] in ("+", "-") else text
    rest = unsigned.lstrip("0123456789")
    return int(text[: len(text) - len(rest)]) if rest != unsigned else None


#: Python itself heeds the variable only from 3.13 on.
CORES = leading_number(os.environ.get("PYTHON_CPU_COUNT", "")) or os.cpu_count() or 1


def leading_int(variable: str) -> int:
    """Read a variable as C's strtol does: its leading number, held within 64 bits, or else 0."""
    return max(-(2**63), min(leading_number(os.environ.get(variable, "")) or 0, 2**63 - 1))


def whole_number(variable: str, text: str) -> int:
    """Read a variable's text as Python's int does."""
    try:
        return int(text)
    except ValueError:
        raise refusal(ValueError, variable, "a whole number", text) from None


# Rules: deterministic.on-sets-environment, deterministic.off-clears-environment
def set_determinism(on: bool) -> None:
    for variable, on_value, off_value in (
        ("HCCL_DETERMINISTIC", "true", "false"),
        ("TE_PARALLEL_COMPILER", "1", "0"),
    ):
        current = os.environ.get(variable)
        if on and (variable, current) == ("HCCL_DETERMINISTIC", "strict") and release.since("2.9.0"):
            continue
        if on:
            if current and current != on_value:
                logger().warning("Determinism is on, so %s is overwritten with %s.", variable, on_value)
            os.environ[variable] = on_value
        elif current and current != off_value:
            # This includes the values that turning determinism on wrote. Earlier ones are not restored.
            logger().warning("Determinism is off, so %s is removed.", variable)
            del os.environ[variable]
