"""The algorithms of convolutions on a GPU."""

from __future__ import annotations

from ... import _configs as configs
from .._shared import set_for_gpu


def conv_fprop_algo(mode: str) -> None:
    set_for_gpu("conv_fprop_algo", mode, configs.fprop_algo)


def conv_dgrad_algo(mode: str) -> None:
    set_for_gpu("conv_dgrad_algo", mode, configs.dgrad_algo)


def conv_wgrad_algo(mode: str) -> None:
    set_for_gpu("conv_wgrad_algo", mode, configs.wgrad_algo)
