"""The precision of operators on Ascend."""

from __future__ import annotations

from typing import Any

from ... import _configs as configs
from ..._checks import declared
from ..._paths import existing_path
from .._shared import set_once_for_ascend, skips_wrong_target


def _allow_hf32(function: str, value: Any) -> None:
    """Unlike the others, these two check the value before they compare it."""
    if not skips_wrong_target("Ascend", function):
        set_once_for_ascend(function, function, configs.digit(function, configs.switch(function, value)))


def precision_mode(mode: str) -> None:
    set_once_for_ascend("precision_mode", "precision_mode", mode, configs.precision_mode)


def op_precision_mode(path: str) -> None:
    declared("path", path, str)
    set_once_for_ascend("op_precision_mode", "op_precision_mode", path, existing_path)


def matmul_allow_hf32(value: bool) -> None:
    _allow_hf32("matmul_allow_hf32", value)


def conv_allow_hf32(value: bool) -> None:
    _allow_hf32("conv_allow_hf32", value)
