"""The precision of operators on a GPU."""

from __future__ import annotations

from ..._checks import declared
from .._shared import set_for_gpu


def conv_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    set_for_gpu("conv_allow_tf32", value)


def matmul_allow_tf32(value: bool) -> None:
    declared("value", value, bool)
    set_for_gpu("matmul_allow_tf32", value)
