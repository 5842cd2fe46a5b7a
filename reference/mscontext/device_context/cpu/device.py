"""Whether the machine has a CPU, which it always does."""

from .._shared import how_many, is_there


def is_available() -> bool:
    return is_there("CPU")


def device_count() -> int:
    return how_many("CPU")
