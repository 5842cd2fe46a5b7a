"""What the ``build_context`` of MindFormers makes of a config."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ....analysis.conditions import Guards
from ....analysis.nodes import UNKNOWN, Node
from ....contract.api import SET_CONTEXT, SET_PARALLEL
from ....text import nearest, shown
from ...events import Call, ModelSizes, Start
from ...findings import ERROR, NOTE, Finding
from ..flow import Flow
from .branches import BRANCHES, LATEST, MODES, Branch, for_release
from .refusals import refusals

Entries = dict[Any, Node]
_SIGNS = ("use_parallel", "parallel_config", "runner_config")
_TELLING_KEYS = ("affinity_cpu_list", "affinity_config", "train_precision_sync", "infer_precision_sync")
_SET_FIRST = ("device_target", "max_device_memory", "mode")
_JIT_KEYS = ("jit_level", "infer_boost")
_PRECISION_SWITCHES = {
    **dict.fromkeys(("train", "finetune", "predict_with_train_model"), "train_precision_sync"),
    "predict": "infer_precision_sync",
}
#: From r1.9.0 on: by function, the keys of `context` and the parameter that each becomes.
_SETTERS = {
    "set_device": {"device_target": "device_target", "device_id": "device_id"},
    "runtime.set_memory": {
        "max_device_memory": "max_size",
        "mempool_block_size": "increase_size",
        "memory_optimize_level": "optimize_level",
    },
}
_CONVERTED = ("save_graphs", "save_graphs_path", "max_call_depth")  # by bool(), str() and int()
_TAKEN_BY_1_9 = (
    "mode",
    "jit_config",
    "ascend_config",
    *_CONVERTED,
    *(key for each in _SETTERS.values() for key in each),
)


def _section(config: Node, name: str) -> Node:
    return config.at(name) or Node(None, config.span)


def shows(config: Node) -> bool:
    """Whether a config, with its bases merged in, is written for MindFormers."""
    context, mode = _section(config, "context"), _section(config, "parallel").get("parallel_mode")
    is_run_mode = bool(nearest(config.get("run_mode"), LATEST.run_modes, 0.8))
    return (
        any(sign in config.entries for sign in _SIGNS)
        or any(key in context.entries for key in _TELLING_KEYS)
        or context.get("mode") in ("GRAPH_MODE", "PYNATIVE_MODE")
        or type(mode) is int
        or (isinstance(mode, str) and mode in LATEST.parallel_modes)
        or (is_run_mode and ("trainer" in config.entries or "parallel" not in config.entries))
    )


def _translate(entries: Entries, key: str, table: dict[Any, Any]) -> None:
    """A value that is not in the table has been refused already."""
    if node := entries.get(key):
        meanings = [meaning for word, meaning in table.items() if word == node.value]
        entries[key] = node._replace(
            value=meanings[0] if meanings else UNKNOWN, implied=not meanings and node.is_known()
        )


def _ignored(node: Node, cause: str) -> Finding:
    return Finding(node.start, NOTE, cause, "remove it", "ignored")


def _inference(entries: Entries, section: Node, branch: Branch) -> Iterator[Finding]:
    """For inference the wrapper writes jit_config itself."""
    nested = entries.get("jit_config") if branch.inference == "nested" else None
    if nested and (nested.open or not isinstance(nested.value, (dict, type(None)))):
        return
    given = {key: entries[key] for key in _JIT_KEYS if key in entries}
    for key, node in nested.entries.items() if nested else ():
        if key not in _JIT_KEYS:
            yield _ignored(node, f"MindFormers drops jit_config's {shown(key)} for inference")
        elif node.value or node.value is False:  # a bare "off" would silently become "on"
            given[key] = node
    level, boost = given.get("jit_level"), given.get("infer_boost")
    if level and (level.value == "O1" or (level.value == "O2" and (not boost or boost.value == "on"))):
        cause = f"MindFormers refuses jit_level {shown(level.value)} for inference"
        cause += " while infer_boost is on" if level.value == "O2" else ""
        yield Finding(level.span, ERROR, cause, 'use "O0", or "O2" with infer_boost: "off"', "conflict")
        del given["jit_level"]
    if nested or (given and (branch.inference == "nested" or "jit_config" not in entries)):
        entries["jit_config"] = (nested or section._replace(implied=True))._replace(value=given)


def _context(config: Node, branch: Branch, entries: Entries) -> Iterator[Finding]:
    for key, node in list(entries.items()):
        takers = [each for each in BRANCHES if key in each.own_keys]
        if branch in takers:
            del entries[key]
        elif branch.uses_setters and key not in _TAKEN_BY_1_9:
            yield _ignored(entries.pop(key), f"MindFormers {branch.name} drops {shown(key)}")
        elif takers:
            del entries[key]
            cause = f"MindFormers {branch.name} passes {key} on to set_context, which has no such key"
            needed = f"MindFormers {takers[0].name} and MindSpore {takers[0].since}"
            fix = f"it needs {needed}; use those, or remove it"
            yield Finding(node.start, ERROR, cause, fix, "other-release")
    switch = _PRECISION_SWITCHES.get(str(config.get("run_mode")))
    if branch.run_modes and switch and config.get(switch) is not None and "deterministic" in entries:
        yield _ignored(
            entries.pop("deterministic"), f"MindFormers drops deterministic where {switch} is given"
        )
    _translate(entries, "mode", MODES)
    if config.get("use_parallel") and not branch.adjusts_parallel:
        entries.pop("device_id", None)  # DEVICE_ID replaces it
    if config.get("run_mode") in ("predict", "eval") and branch.inference:
        use_past = config.at("model", "model_config", "use_past")
        if branch.inference == "nested" or (use_past and use_past.value):
            yield from _inference(entries, _section(config, "context"), branch)


def _adjust_parallel(entries: Entries) -> Iterator[Finding]:
    entries.pop("device_num", None)  # the group's size replaces it
    mode, full_batch = entries.get("parallel_mode"), entries.get("full_batch")
    if (
        mode
        and mode.value not in ("semi_auto_parallel", "auto_parallel", UNKNOWN)
        and full_batch
        and full_batch.value
    ):
        if not entries.pop("full_batch").implied:
            yield _ignored(full_batch, f"MindFormers turns full_batch off in {mode.value} mode")
        full_batch = None
    strategy = entries.pop("dataset_strategy", None)
    if not strategy or strategy.value in (None, UNKNOWN):
        return
    if isinstance(strategy.value, list) and not (full_batch and full_batch.value):
        shapes = [
            item._replace(value=tuple(item.value)) if isinstance(item.value, list) else item
            for item in strategy.value
        ]
        entries["dataset_strategy"] = strategy._replace(value=tuple(shapes))
    else:
        yield _ignored(strategy, "MindFormers takes dataset_strategy only as a list, with full_batch off")


def _parallel(config: Node, branch: Branch, entries: Entries) -> Iterator[Finding]:
    stages = config.at("parallel_config", "pipeline_stage")
    if stages and isinstance(stages.value, (int, float)) and stages.value > 1:
        entries["pipeline_stages"] = stages
    switch = config.at("use_parallel")
    if (
        switch and switch.value and branch.has_defaults and config.at("trainer") and not config.open
    ):  # the config is whole
        entries.setdefault("parallel_mode", Node("SEMI_AUTO_PARALLEL", switch.span, implied=True))
        if branch.adjusts_parallel:
            entries.setdefault("full_batch", Node(True, switch.span, implied=True))
    _translate(entries, "parallel_mode", branch.parallel_modes)
    if branch.adjusts_parallel:
        yield from _adjust_parallel(entries)


def _emit(flow: Flow, function: str, section: Node, entries: Entries) -> None:
    if entries or section.open:
        flow.emit(
            Call(section.start, function, section._replace(value=entries, implied=True), by_wrapper=True)
        )


def _emit_setters(flow: Flow, section: Node, entries: Entries) -> None:
    """Take out of `entries` what does not go to set_context. MindFormers leaves out empty values."""
    for key in _CONVERTED:
        entries.pop(key, None)
    for function, parameters in _SETTERS.items():
        given = {
            name: node for key, name in parameters.items() if (node := entries.pop(key, None)) and node.value
        }
        if given and function == "set_device":
            given.setdefault("device_target", Node("Ascend", section.span, implied=True))
        _emit(flow, function, section, given)


def build_context(config: Node, profile: str, flow: Flow) -> list[Finding]:
    """Emit the calls that the branch for this release makes, and return what it refuses or drops itself."""
    branch, switch = for_release(profile), config.at("use_parallel")
    context, parallel = _section(config, "context"), _section(config, "parallel")
    entries = dict(context.entries)
    findings = [*refusals(config, branch), *_context(config, branch, entries)]
    if branch.starts_early and switch and switch.value:
        _emit(flow, SET_CONTEXT, context, {key: entries.pop(key) for key in _SET_FIRST if key in entries})
        flow.emit(Start(switch.start))
    if branch.uses_setters:
        _emit_setters(flow, context, entries)
    _emit(flow, SET_CONTEXT, context, entries)
    cores = context.at("affinity_cpu_list")
    if cores and cores.entries and branch.own_keys and not context.at("affinity_config"):
        arguments = {"enable_affinity": Node(True, cores.span, implied=True), "affinity_cpu_list": cores}
        _emit(flow, "runtime.set_cpu_affinity", cores, arguments)
    entries = dict(parallel.entries)
    with flow.guarded(Guards(unused="use_parallel is false" if switch and not switch.value else "")):
        findings += [each.softened(flow.guards.unused) for each in _parallel(config, branch, entries)]
        _emit(flow, SET_PARALLEL, parallel, entries)
    if (sizes := config.at("parallel_config")) and sizes.entries:
        flow.emit(ModelSizes(sizes.start, config))
    return findings
