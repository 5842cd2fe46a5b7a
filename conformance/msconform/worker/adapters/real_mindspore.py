"""Adapter for an installed MindSpore.

A device that is really there is used as it is. For one that is not, the selected target is kept in a
Python variable, so that MindSpore's own validation and native storage run for that device's keys. Native
code still sees the CPU, which is why the hook ``native-device`` is not offered.

A build without an accelerator also gets ``amp.overflow_check``. It runs MindSpore's own overflow code up to
the first device operator, and stands in only for the chip's name, the toolkit check and those operators.
"""

from __future__ import annotations

import contextlib
import ctypes
import importlib
import inspect
import os
import struct
from types import SimpleNamespace
from typing import Any, Callable

implementation: Any = importlib.import_module("mindspore")
_context: Any = importlib.import_module("mindspore.context")
_native: Any = importlib.import_module("mindspore._c_expression").MSContext.get_instance()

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


_CALLERS = {
    "all_finite": "mindspore.amp",
    "loss_scale_cell": "mindspore.nn.wrap.loss_scale",
    "boost_cell": "mindspore.boost.boost_cell_wrapper",
}
# From 2.10 on MindSpore asks a native table what a chip can do. Python can reach it only for the real chip.
_FEATURE_TABLE = "_ZN9mindspore10ascend_soc37SocSupportsAscendFeatureForSocVersionERKSsS2_"


class _Reached(Exception):
    """Stops MindSpore at the first operator of a branch. Its arguments are the decision."""


def _stop(method: str, kernel: bool) -> Callable[..., None]:
    def operator(*_: object) -> None:
        raise _Reached(method, kernel)

    return operator


def _feature_table() -> Any:
    """The native function that takes a chip and a feature, or None if this build does not export it."""
    path = os.path.join(implementation.__path__[0], "lib", "libmindspore_core.so")
    return getattr(ctypes.CDLL(path), _FEATURE_TABLE, None) if os.path.exists(path) else None


def _has_feature(chip: str, feature: str) -> bool:
    # The symbol's name fixes the layout of its two strings (libstdc++'s old ABI): each is a pointer to the
    # text, behind its length, its capacity and a count of users, where -1 means "copy, do not share".
    header = struct.Struct("NNn")
    blocks = [
        ctypes.create_string_buffer(header.pack(len(text), len(text), -1) + text)
        for text in (chip.encode(), feature.encode())
    ]
    strings = [ctypes.c_void_p(ctypes.addressof(block) + header.size) for block in blocks]
    table = _feature_table()
    table.restype = ctypes.c_bool
    return bool(table(*map(ctypes.byref, strings)))


def _run_check(caller: str, module: Any) -> None:
    tensor, nn = implementation.Tensor, implementation.nn
    gradients = (tensor([1.0]),)
    if caller == "all_finite":
        module.all_finite(gradients)
        return
    network = nn.Cell()
    optimizer = nn.Optimizer(0.1, [implementation.Parameter(gradients[0], name="weight")])
    if caller == "boost_cell":
        cell = module.BoostTrainOneStepWithLossScaleCell(network, optimizer, tensor(1.0))
        check = type(cell)._get_overflow_status
    else:
        cell = module.TrainOneStepWithLossScaleCell(network, optimizer, tensor(1.0))
        check = type(cell).get_overflow_status
    vars(cell)["hyper_map"] = _stop("infnan", False)
    inspect.unwrap(check)(cell, tensor([0] * 8), gradients)


def _overflow_check(caller: str, chip: str = "ascend910b", toolkit_ok: bool = True) -> tuple[Any, ...]:
    from unittest import mock

    if caller not in _CALLERS:
        raise ValueError(f"caller must be one of {', '.join(_CALLERS)}, not {caller!r}")
    module: Any = importlib.import_module(_CALLERS[caller])
    soc = SimpleNamespace(
        get_ascend_soc_version=lambda: chip,
        ascend_soc_supports_feature=lambda feature: _has_feature(chip, feature),
    )
    stand_ins: dict[str, Any] = {
        "MSContext": SimpleNamespace(get_instance=lambda: soc),
        "AscendEnvChecker": lambda _: SimpleNamespace(check_custom_version=lambda: toolkit_ok),
        "NPUGetFloatStatusV2": _stop("saturation", False),
        "AllFinite": _stop("infnan", True),
        "_get_cache_prim": lambda operator: operator,
        "_hypermap": _stop("infnan", False),
    }
    if caller == "all_finite":
        stand_ins["_all_finite"] = inspect.unwrap(module._all_finite)  # the same code, without jit
    with contextlib.ExitStack() as patches:
        for name in stand_ins.keys() & vars(module).keys():
            patches.enter_context(mock.patch.object(module, name, stand_ins[name]))
        try:
            _run_check(caller, module)
        except _Reached as decision:
            return decision.args
    raise RuntimeError(f"{caller} reached no operator that the adapter knows")


def _can_stand_in() -> bool:
    """Only where the build says that it has no accelerator, so that no result passes for a real device's."""
    if not hasattr(_native, "is_pkg_support_device") or any(map(_native.is_pkg_support_device, SIMULATED)):
        return False
    return not hasattr(_native, "ascend_soc_supports_feature") or _feature_table() is not None


if _can_stand_in():
    amp = SimpleNamespace(overflow_check=_overflow_check)
