"""The cost model of the strategy search."""

from typing import Any

from .. import _release as release
from .._checks import above, at_least, at_most, double, flag, float32, int64, integer, one_of, truth
from .._table import Key, Table

# These bounds are checked in native code.
_positive = above(0, RuntimeError)
_not_negative = at_least(0, RuntimeError)

COST_MODEL = Table(
    "The cost model",
    {},
    Key("device_memory_capacity", float, 16.0 * 2**30, _positive),
    Key("costmodel_alpha", float, 1.0, _positive),
    Key("costmodel_beta", float, 400.0, _positive),
    Key("costmodel_gamma", float, float32("", 0.001), _not_negative, at_most(1, RuntimeError)),
    Key("costmodel_communi_threshold", float, 2048.0, _not_negative),
    Key("costmodel_communi_const", float, 3072.0, _not_negative),
    Key("costmodel_communi_bias", float, 1024.0, _not_negative),
    Key("run_phase", int, 0, integer, one_of(0, 1)),
    Key("costmodel_allreduce_fusion_algorithm", int, 0, int64),
    Key("costmodel_allreduce_fusion_times", int, 0, int64),
    Key("costmodel_allreduce_fusion_tail_percent", float, 0.1, double),
    Key("costmodel_allreduce_fusion_tail_time", float, 0.1, double),
    Key("costmodel_allreduce_fusion_allreduce_inherent_time", float, 0.1, double),
    Key("costmodel_allreduce_fusion_allreduce_bandwidth", float, 0.1, double),
    Key("costmodel_allreduce_fusion_computation_time_parameter", float, 0.1, double),
    Key("multi_subgraphs", bool),  # its type is declared, but only the private functions reach it
)
_PRIVATE = Table(
    COST_MODEL.title,
    {},
    Key("multi_subgraphs", object, False, truth),
    Key("single_loop", object, False, flag),
    Key(
        "coef",
        object,
        float32("", 0.1) if release.since("2.3.0") else 0.25,
        _positive,
        lambda key, number: float(number),
    ),
)


def set_cost_model_context(**kwargs: Any) -> None:
    COST_MODEL.update(kwargs)


def get_cost_model_context(attr_key: str) -> Any:
    return COST_MODEL.read(attr_key)


def reset_cost_model_context() -> None:
    """costmodel_beta goes back to 400 even on GPU."""
    COST_MODEL.reset()
    _PRIVATE.reset()


def _set_multi_subgraphs(multi_subgraph: bool = True) -> None:
    _PRIVATE.write("multi_subgraphs", multi_subgraph)


def _get_multi_subgraphs() -> Any:
    return _PRIVATE.read("multi_subgraphs")


def _set_algo_single_loop(single_loop: bool = True) -> None:
    _PRIVATE.write("single_loop", single_loop)


def _get_algo_single_loop() -> Any:
    return _PRIVATE.read("single_loop")


if release.since("2.1.0"):

    def _set_rp_matmul_mem_coef(coef: float) -> None:
        _PRIVATE.write("coef", coef)

    def _get_rp_matmul_mem_coef() -> Any:
        return _PRIVATE.read("coef")
