"""The file of the operators' strategies."""

from __future__ import annotations

import os

from .._checks import one_of, refusal
from .._paths import file_in_created_folder


# Rule: op-strategy.needs-an-absolute-json-path
def absolute_json_path(key: str, path: str) -> str:
    if not os.path.isabs(path) or os.path.splitext(path)[1] != ".json":
        raise refusal(KeyError, key, "an absolute path that ends in .json", path)
    return path


# Rule: op-strategy.creates-the-folder
def set_op_strategy_config(mode: str = "SAVE", path: str = "") -> None:
    """Check the arguments and create the folder. They go to the compiler, and cannot be read back."""
    file_in_created_folder("path", absolute_json_path("path", path))
    one_of("SAVE", "LOAD", error=KeyError)("mode", mode)
