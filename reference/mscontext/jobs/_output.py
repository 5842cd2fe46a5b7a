"""The jobs that show what is saved, printed and logged."""

from __future__ import annotations

import json
import os
import re
from typing import Any

from .. import _release as release
from .. import _state as state
from .._checks import refusal
from .._context_keys import CONTEXT
from .._environment import CORES, leading_number
from .._paths import load_json
from .._startup import log, native_log
from .._startup.log_settings import get_log_config
from ..parallel._ps_context import PS
from ._shared import (
    at_import,
    cached_variable,
    is_switched_on,
    one_of_the_digits,
    option_is_on,
    start,
    start_in_graph_mode,
    variable,
)

__all__ = [
    "bytecode_logs",
    "dumps",
    "fail_to_compile",
    "inner_scope",
    "kernel_order",
    "logged",
    "native_log_files",
    "printed",
    "profiler_options",
    "protobuf_backend",
    "recorder_after_an_error",
    "recovery_config",
    "saved_graphs",
    "saved_node",
]

#: Each kind of saved graph, with the first level that has it, and the name of one such pass.
_KINDS = {
    "stages": (1, "validate"),
    "backend": (2, ""),
    "frontend": (3, "opt_substep"),
    "renormalize": (3, "renormalize"),
    "drawings": (3, ""),
}
_METRICS = (
    *("ArithmeticUtilization", "PipeUtilization", "ResourceConflictRatio", "L2Cache"),
    *("Memory", "MemoryL0", "MemoryUB", "MemoryAccess"),
)


def _save_level() -> int:
    key = int(state.context["save_graphs"]) * (2 if release.before("2.0.0rc1") else 1)
    if not (given := cached_variable("MS_DEV_SAVE_GRAPHS", since="2.0.0rc1")):
        return key
    level = one_of_the_digits("MS_DEV_SAVE_GRAPHS", given, "0123")
    return level if release.since("2.2.0") else max(level, key)


def _graphs_folder() -> str:
    return os.path.relpath(
        variable("MS_DEV_SAVE_GRAPHS_PATH", since="2.0.0rc1") or state.context["save_graphs_path"]
    )


def saved_graphs() -> dict[str, Any] | None:
    start_in_graph_mode()
    if (level := _save_level()) <= 0:
        return None
    if passes := cached_variable("MS_DEV_DUMP_IR_PASSES", since="2.2.12"):  # it outranks the interval
        kinds = [
            kind for kind, (_, name) in _KINDS.items() if any(each in name for each in passes.split(","))
        ]
        return {"folder": _graphs_folder(), "kinds": kinds, "step": 1} if kinds else None
    interval = cached_variable("MS_DEV_DUMP_IR_INTERVAL", since="2.2.12") or "1"
    if (step := leading_number(interval) or 0) < 1:
        raise refusal(RuntimeError, "MS_DEV_DUMP_IR_INTERVAL", "a whole number from 1", interval)
    kinds = [kind for kind, (first, _) in _KINDS.items() if level >= first]
    return {"folder": _graphs_folder(), "kinds": kinds, "step": step}


def saved_node() -> list[str]:
    start_in_graph_mode()
    given = cached_variable("MS_DEV_DUMP_IR_FORMAT", since="2.2.12") or "2"
    detail = one_of_the_digits("MS_DEV_DUMP_IR_FORMAT", given, "012")
    shown = {
        "types": detail >= 1,
        "source": detail == 2,
        "name": detail == 2 and cached_variable("MS_DEV_SAVE_GRAPHS_SORT_MODE", since="2.0.0rc1") != "1",
        "class": detail == 2 and CONTEXT.read("reserve_class_name_in_scope"),
    }
    return [part for part, is_shown in shown.items() if is_shown]


def inner_scope() -> str:
    has_classes = CONTEXT.read("reserve_class_name_in_scope")
    return "Default/net-Middle/net-Inner" if has_classes else "Default/net/net"


def _tensors_folder(config: str) -> str:
    try:
        path = load_json("MINDSPORE_DUMP_CONFIG", config)["common_dump_settings"].get("path")
    except (OSError, ValueError, KeyError) as error:
        raise RuntimeError(f"MINDSPORE_DUMP_CONFIG names no config of a dump: {error}") from error
    path = path or os.path.join(cached_variable("MS_DIAGNOSTIC_DATA_PATH"), "debug_dump")
    if not os.path.isabs(path):
        raise refusal(RuntimeError, "The folder of a dump", "an absolute path", path)
    return os.path.relpath(os.path.join(path, "rank_0"))


def _recorder_folder(failed: bool = False) -> str | None:
    """The file that env_config_path names outranks the variables."""
    file = state.context["env_config_path"]
    settings = {
        "enable": cached_variable("MS_RDR_ENABLE") == "1",
        "mode": leading_number(cached_variable("MS_RDR_MODE")),
        "path": cached_variable("MS_RDR_PATH"),
        **(load_json("env_config_path", file).get("rdr", {}) if file else {}),
    }
    if release.since("2.7.0") or not settings["enable"] or not (failed or settings["mode"] == 2):
        return None
    top = settings["path"] if os.path.isabs(settings["path"]) else "."
    return os.path.relpath(os.path.join(top, "rank_0", "rdr"))


def dumps() -> dict[str, str]:
    start_in_graph_mode()
    config = cached_variable("MINDSPORE_DUMP_CONFIG")
    saves_gradients = cached_variable("MS_DEV_DUMP_BPROP", since="2.0.0rc1") == "on"
    folders = {
        "tensors": config and _tensors_folder(config),
        "gradients": os.path.normpath(f"{_graphs_folder()}/bprop") if saves_gradients else None,
        "recorder": _recorder_folder(),
    }
    return {kind: folder for kind, folder in folders.items() if folder}


def recorder_after_an_error() -> str | None:
    start_in_graph_mode()
    return _recorder_folder(failed=True)


def recovery_config() -> str:
    with open(PS.read("config_file_path"), encoding="utf-8") as file:
        return file.read()


def fail_to_compile() -> dict[str, Any]:
    start_in_graph_mode()
    rank = variable("RANK_ID", since="2.7.0") or "0"
    return {
        "folder": os.path.relpath(os.path.join(variable("MS_OM_PATH") or ".", f"rank_{rank}", "om")),
        "for_developers": variable("MS_EXCEPTION_DISPLAY_LEVEL") != "1",
    }


def _has_too_many_threads() -> bool:
    """Each of the two numbers is cut to the cores first. A successor outranks its key."""
    dispatching = state.unreadable.get("dispatch_threads", state.context.get("inter_op_parallel_num", 0))
    computing = state.unreadable.get("kernel_threads", state.context["runtime_num_threads"])
    return bool(dispatching) and min(dispatching, CORES) + min(computing, CORES) > max(CORES, 2)


def printed() -> list[str]:
    start_in_graph_mode()
    kinds = {
        "progress": cached_variable("MS_JIT_DISPLAY_PROGRESS", since="2.2.14") == "1",
        "fallback": is_switched_on("MS_DEV_FALLBACK_DUMP_NODE", since="2.1.0"),
        "timings": option_is_on("MS_DEV_RUNTIME_CONF", "compile_statistics"),
        "too_many_threads": _has_too_many_threads() and (release.before("2.6.0") or _native_level("ME") <= 2),
    }
    return [kind for kind, is_printed in kinds.items() if is_printed]


def _native_level(module: str) -> int:
    """The lowest level of a module that reaches the screen. With files, that is never below a warning."""
    own = dict(re.findall(r"(\w+) *: *([0-4])", at_import("MS_SUBMODULE_LOG_v")))
    level = int(own.get(module, log.level))
    return max(level, 2) if log.file_handler else level


def logged() -> list[str]:
    start_in_graph_mode()
    lowest = max(log.level, log.screen_level) if log.file_handler else log.level
    verbose = native_log.verbose_levels(at_import("VLOG_v", since="2.3.0"))
    kinds = {
        **{
            f"python_{name}": lowest <= level
            for level, name in enumerate(("debug", "info", "warning", "error", "critical"))
        },
        "python_warning": log.shows_warnings(),
        "parser_debug": _native_level("PARSER") == 0,
        "parser_info": _native_level("PARSER") <= 1,
        "pipeline_info": _native_level("PIPELINE") <= 1,
        "verbose_1": 1 in verbose,
        "verbose_above_1": 10_000 in verbose,
    }
    return [kind for kind, is_logged in kinds.items() if is_logged]


def native_log_files() -> int:
    """The import and the job log about 2 MB at the lowest level."""
    start_in_graph_mode()
    if get_log_config()["GLOG_logtostderr"] != "0" or log.level > 1:
        return 0
    return 2 if log.level == 0 and at_import("GLOG_max_log_size") == "1" else 1


def kernel_order() -> list[str]:
    start_in_graph_mode()
    return [state.context.get("exec_order", "bfs")] if _native_level("SESSION") <= 1 else []


def bytecode_logs() -> list[str]:
    start()
    wanted = [name.strip() for name in variable("MS_JIT_BYTECODE_LOGS", since="2.7.0").split(",")]
    return [kind for kind in ("bytecode", "guard", "graph_break") if kind in wanted or "all" in wanted]


def protobuf_backend() -> str:
    return at_import("PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION") or "python"


def profiler_options() -> dict[str, Any]:
    """A value that is not known gives way to the default."""
    options = json.loads(at_import("MS_PROFILER_OPTIONS") or "{}")
    activities, level = options.get("activities", ()), options.get("profiler_level")
    metrics = options.get("aic_metrics")
    levels = ("Level1", "Level2", *(["LevelNone"] if options.get("mstx") else []))
    return {
        "activities": sorted(
            activities if activities and set(activities) <= {"CPU", "NPU"} else ("CPU", "NPU")
        ),
        "aic_metrics": metrics if metrics in _METRICS else "None",
        "profiler_level": level if level in levels else "Level0",
    }
