"""The parameters of the strategy search."""

from typing import Any

from .. import _release as release
from .._checks import above, at_least, at_most, float32, size_t, truth
from .._table import Key, Table

_ALGO = Table(
    "The algorithm parameters",
    {},
    Key("fully_use_devices", bool, release.before("2.4.0"), truth),
    Key("elementwise_op_strategy_follow", bool, False, truth),
    Key("tensor_slice_align_enable", bool, False, truth),
    Key("tensor_slice_align_size", int, 16, at_least(1), at_most(1024), size_t),
    Key("enable_algo_approxi", bool, False, truth),
    # Only the default is single precision.
    # Rule: algo.default-epsilon-is-single-precision
    Key("algo_approxi_epsilon", float, float32("", 0.1), above(0, RuntimeError), at_most(1, RuntimeError)),
)


def set_algo_parameters(**kwargs: Any) -> None:
    _ALGO.update(kwargs)


def get_algo_parameters(attr_key: str) -> Any:
    return _ALGO.read(attr_key)


def reset_algo_parameters() -> None:
    _ALGO.reset()
