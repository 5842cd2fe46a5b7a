"""Runs in the build's own Python: for each program on standard input, print the state that it leaves.

MindSpore keeps an old key and its successor apart, and its native code takes the successor if that was set.
The state here is what that code would take. Where Python cannot see it, the compiler's behaviour shows it.
"""

from __future__ import annotations

import ctypes
import glob
import importlib
import json
import logging
import os
import re
import runpy
import sys
import tempfile
from typing import Any

adapter = runpy.run_path(sys.argv[1])
ms: Any = adapter["implementation"]
native: Any = importlib.import_module("mindspore._c_expression")

# Only a compilation shows what becomes of these.
_COMPILED = """save_graphs save_graphs_path precompile_only enable_compile_cache compile_cache_path
graph_kernel_flags max_call_depth""".split()  # noqa: SIM905
_RENAMED = {"execute_timeout": "op_timeout", "debug_option": "op_debug_option"}


class _Runtime(ctypes.Structure):
    """The first fields of RuntimeConf, as the header in the wheel has them. Python cannot read them."""

    _fields_ = (
        ("blocking", ctypes.c_bool),
        ("simulating", ctypes.c_bool),
        *((name, ctypes.c_uint32) for name in ("dispatch", "operator", "launch", "groups")),
        *((name, ctypes.c_float) for name in ("init", "increase", "limit")),
        ("level", ctypes.c_int),
    )


class _Shared(ctypes.Structure):
    """A shared_ptr. The spare field makes it so large that it is returned as C++ does, through memory."""

    _fields_ = (("object", ctypes.POINTER(_Runtime)), ("rest", ctypes.c_void_p * 2))


def _runtime() -> dict[str, Any]:
    get_instance = ctypes.CDLL(native.__file__)["_ZN9mindspore7runtime11RuntimeConf11GetInstanceEv"]
    get_instance.restype = _Shared
    fields, flags = get_instance().object.contents, native.RuntimeConf.get_instance()
    found: dict[str, Any] = {"pynative_synchronize": True} if fields.blocking else {}
    if flags.is_dispatch_threads_num_configured():
        found["inter_op_parallel_num"] = fields.dispatch
    if flags.is_op_threads_num_configured():
        found["runtime_num_threads"] = fields.operator
    if flags.is_memory_configured():
        found.update(init_size=fields.init, mempool_block_size=fields.increase)
        found.update(max_device_memory=fields.limit, memory_optimize_level=fields.level)
    return found


def _simulated_classes() -> dict[str, Any]:
    """What the setters of device_context have handed to the adapter's stand-ins for native classes."""
    modules = [module for name, module in sys.modules.items() if name.startswith("mindspore.device_context.")]
    kept = [each for module in modules for each in vars(module).values() if type(each) is adapter["_Memory"]]
    return {_RENAMED.get(name, name): value for each in kept for name, value in each._values.items()}


def _countdown(number: int) -> int:
    return 0 if number == 0 else _countdown(number - 1) + 1


def _compile() -> dict[str, Any]:
    class Network(ms.nn.Cell):  # type: ignore[misc]
        def construct(self, x: Any) -> Any:
            return x + _countdown(12)

    ms.set_context(mode=ms.GRAPH_MODE)
    try:
        output = str(Network()(ms.Tensor([1.0])))
    except RuntimeError as error:
        output = " ".join(re.findall(r"depth limit \d+", str(error))[:1]) or repr(error)
    folders = [os.path.dirname(path) for path in glob.glob("**", recursive=True) if os.path.isfile(path)]
    return {"output": output, "files": {folder: folders.count(folder) for folder in sorted(set(folders))}}


def _file(content: object) -> str:
    with open("file.json", "w") as file:
        json.dump(content, file)
    return file.name


def state(request: dict[str, Any]) -> dict[str, Any]:
    adapter["simulate"](["Ascend", "GPU"])
    names = {"ms": ms, "os": os, "file": _file}
    records: list[logging.LogRecord] = []
    handler = logging.Handler()
    handler.emit = records.append  # type: ignore[assignment]
    ms.log._get_logger().handlers[:] = [handler]
    exec(request["setup"], names)
    records.clear()
    exec(request["program"], names)
    notices = [each for each in records if re.search("deprecat|future", each.getMessage())]
    found: dict[str, Any] = {"notices": len(notices)}
    context = ms.context._context()
    for name, parameter in native.ms_ctx_param.__members__.items():
        found[name] = None if name in _COMPILED else context.get_param(parameter)
    found.update(_runtime(), **_simulated_classes())
    found.update({name: os.getenv(name) for name in ("HCCL_DETERMINISTIC", "TE_PARALLEL_COMPILER")})
    found.update(
        {name: ms.get_auto_parallel_context(name) for name in ("search_mode", "sharding_propagation")}
    )
    found["read"] = request["read"] and eval(request["read"], vars(ms))
    return {**found, **(_compile() if request["key"] in _COMPILED else {})}


def main() -> None:
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    print(json.dumps(ms.__version__), file=answers, flush=True)
    for request in json.load(sys.stdin):
        with tempfile.TemporaryDirectory() as folder:
            if child := os.fork():
                if os.waitpid(child, 0)[1]:
                    print(json.dumps({"raised": "a crash"}), file=answers, flush=True)
                continue
            os.chdir(folder)
            try:
                answer = state(request)
            except Exception as error:
                answer = {"raised": repr(error)}
            print(json.dumps(answer).replace(os.getcwd(), "."), file=answers, flush=True)
            os._exit(0)


if __name__ == "__main__":
    main()
