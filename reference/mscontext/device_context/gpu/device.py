"""Whether the machine has a GPU."""

from .._shared import how_many, is_there


def is_available() -> bool:
    return is_there("GPU")


def device_count() -> int:
    return how_many("GPU")
