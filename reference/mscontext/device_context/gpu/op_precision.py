"""The precision of operators on a GPU."""

from __future__ import annotations

from ..._checks import declared
from ._setting import set_value


def conv_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    set_value("conv_allow_tf32", value)


def matmul_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    set_value("matmul_allow_tf32", value)
