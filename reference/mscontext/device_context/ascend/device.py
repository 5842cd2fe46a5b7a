"""Whether the machine has an Ascend device."""

from .._shared import how_many, is_there


def is_available() -> bool:
    return is_there("Ascend")


def device_count() -> int:
    return how_many("Ascend")
