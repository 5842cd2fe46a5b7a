"""Adapter for an installed MindSpore.

A device that is really there is used as it is. For one that is not, the selected target is kept in a
Python variable, so that MindSpore's own validation and native storage run for that device's keys. Native
code still sees the CPU, which is why the hook ``native-device`` is not offered.
"""

from __future__ import annotations

import importlib
from typing import Any

implementation: Any = importlib.import_module("mindspore")
_context: Any = importlib.import_module("mindspore.context")

PROFILE = implementation.__version__
SIMULATED = ["GPU", "Ascend"]

_pretended: list[str] = []  # holds the selected target while that is a simulated one


def simulate(devices: list[str]) -> None:
    if not devices:
        return
    target = _context.ms_ctx_param.device_target
    get_param, set_param = _context._Context.get_param, _context._Context.set_param

    def get_simulated(self: object, param: object) -> object:
        return _pretended[0] if param == target and _pretended else get_param(self, param)

    def set_simulated(self: object, param: object, value: Any) -> None:
        if param == target and value in devices:
            _pretended[:] = [value]
            return
        set_param(self, param, value)
        if param == target:
            _pretended.clear()

    _context._Context.get_param, _context._Context.set_param = get_simulated, set_simulated


def initialize_backend() -> None:
    if _pretended:
        initialised = _pretended[0]
        _context.is_initialized = lambda target: target == initialised
    else:  # running an operator starts the selected device
        (implementation.Tensor(1.0) + implementation.Tensor(1.0)).asnumpy()
