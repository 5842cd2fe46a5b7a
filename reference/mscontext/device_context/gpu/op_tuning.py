"""The algorithms of convolutions on a GPU."""

from __future__ import annotations

from ... import _configs as configs
from ._setting import set_value


def conv_fprop_algo(mode: str) -> None:
    set_value("conv_fprop_algo", mode, configs.fprop_algo)


def conv_dgrad_algo(mode: str) -> None:
    set_value("conv_dgrad_algo", mode, configs.dgrad_algo)


def conv_wgrad_algo(mode: str) -> None:
    set_value("conv_wgrad_algo", mode, configs.wgrad_algo)
