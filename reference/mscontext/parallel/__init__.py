"""The counterpart of mindspore.parallel."""

from .. import _release as release
from .algo_parameter_config import get_algo_parameters, reset_algo_parameters, set_algo_parameters

__all__ = ["get_algo_parameters", "reset_algo_parameters", "set_algo_parameters"]

if release.since("2.5.0"):
    from ._op_strategy import set_op_strategy_config

    __all__ += ["set_op_strategy_config"]
