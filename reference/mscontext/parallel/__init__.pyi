# Made from the tables of keys by `python -m tools.stubs`. It has every key that any release has.

from typing import Any, Literal

__all__ = ["get_algo_parameters", "reset_algo_parameters", "set_algo_parameters", "set_op_strategy_config"]

def reset_algo_parameters() -> None: ...
def set_op_strategy_config(mode: str = ..., path: str = ...) -> None: ...
def set_algo_parameters(
    *,
    algo_approxi_epsilon: float = ...,
    elementwise_op_strategy_follow: bool = ...,
    enable_algo_approxi: bool = ...,
    fully_use_devices: bool = ...,
    tensor_slice_align_enable: bool = ...,
    tensor_slice_align_size: int = ...,
) -> None: ...
def get_algo_parameters(
    attr_key: Literal[
        "algo_approxi_epsilon",
        "elementwise_op_strategy_follow",
        "enable_algo_approxi",
        "fully_use_devices",
        "tensor_slice_align_enable",
        "tensor_slice_align_size",
    ]
    | str,
) -> Any: ...
