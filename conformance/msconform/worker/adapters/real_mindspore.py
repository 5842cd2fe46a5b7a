"""Adapter for an installed MindSpore.

A device that is really there is used as it is. For one that is not, the target of ``set_context`` is kept in
a Python variable, ``set_device`` does without the device's plugin, and `_Memory` replaces that plugin's
classes. So MindSpore's own checks run, which the hook ``device-functions`` says. Whatever the plugin itself
would decide is not imitated, and the hook ``native-device`` is not offered.

A build without an accelerator also gets ``amp.overflow_check``. It runs MindSpore's own overflow code up to
the first device operator, and stands in only for the chip's name, the toolkit check and those operators.
The tiny jobs are in ``real_mindspore_jobs.py``, and run as they are.
"""

from __future__ import annotations

import contextlib
import ctypes
import importlib
import importlib.util
import inspect
import itertools
import os
import re
import struct
import sys
from types import SimpleNamespace
from typing import Any, Callable

implementation: Any = importlib.import_module("mindspore")
_context: Any = importlib.import_module("mindspore.context")
_native: Any = importlib.import_module("mindspore._c_expression").MSContext.get_instance()

PROFILE = implementation.__version__
SIMULATED = ["GPU", "Ascend"]
HOOKS = ["device-functions"]

_TARGET = _context.ms_ctx_param.device_target
_UNSET = object()
_simulated: list[str] = []
_pretended: list[str] = []  # holds the target of set_context while that is a simulated one


class _Memory:
    """Replaces a plugin's class of settings. It has no checks and no defaults, so it decides no case."""

    def __init__(self) -> None:
        self._values: dict[str, object] = {}

    def get_instance(self) -> _Memory:
        return self

    def __getattr__(self, method: str) -> Callable[..., object]:
        """Offer ``set_X(value)``, ``X()`` and ``is_X_configured()``. aclnn_global_cache is aclnn_cache."""
        name = re.sub("^set_|^is_|_configured$|_global", "", method)

        def call(*value: object) -> object:
            if value:
                self._values[name] = value[0]
            return name in self._values if method.startswith("is_") else self._values.get(name, _UNSET)

        return call


def _simulate_target() -> None:
    get_param, set_param = _context._Context.get_param, _context._Context.set_param

    def get_simulated(self: object, param: object) -> object:
        return _pretended[0] if param == _TARGET and _pretended else get_param(self, param)

    def set_simulated(self: object, param: object, value: Any) -> None:
        if param == _TARGET and value in _simulated:
            _pretended[:] = [value]
            return
        set_param(self, param, value)
        if param == _TARGET:
            _pretended.clear()

    _context._Context.get_param, _context._Context.set_param = get_simulated, set_simulated


def _simulate_device_functions() -> None:
    select = type(_native).set_device_target_inner

    def select_simulated(self: object, target: str) -> None:
        if target not in _simulated:
            select(self, target)
        _pretended.clear()  # set_device goes on to store its target natively

    type(_native).set_device_target_inner = select_simulated
    for device, topic in itertools.product(_simulated, ("Debug", "Precision", "Tuning")):
        module = sys.modules.get(f"mindspore.device_context.{device}.op_{topic}".lower())
        if module:
            setattr(module, f"{device}Op{topic}Conf", _Memory())


def simulate(devices: list[str]) -> None:
    _simulated[:] = devices
    if devices:
        _simulate_target()
        if hasattr(implementation, "set_device"):
            _simulate_device_functions()


def initialize_backend() -> None:
    """Run an operator, which starts the selected device. The CPU runs it for a simulated one."""
    started = _context.get_context("device_target")
    if started in _simulated:
        _context.is_initialized = lambda target: target == started
    if _native.get_param(_TARGET) not in _simulated:
        (implementation.Tensor(1.0) + implementation.Tensor(1.0)).asnumpy()


def _load_jobs() -> Any:
    """By its path, since this file is no part of a package when a worker loads it."""
    path = os.path.join(os.path.dirname(__file__), "real_mindspore_jobs.py")
    spec: Any = importlib.util.spec_from_file_location("_msconform_jobs", path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if sys.platform == "linux":
    jobs = _load_jobs()
    # MindSpore learns the machine's cores from this file of cgroup v1, and binds nothing without it.
    if os.path.exists("/sys/fs/cgroup/cpuset/cpuset.cpus") and os.sched_getaffinity(0) >= {0, 1}:
        HOOKS.append("binds-cores")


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
