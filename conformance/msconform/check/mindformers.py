"""What MindFormers makes of a config before MindSpore sees it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Callable

from ..contract.api import SET_CONTEXT, SET_PARALLEL
from ..errors import InputError
from . import advice
from .model import ERROR, NOTE, UNKNOWN, CallSite, Finding, Node, Reading

BASE = "base_config"
MAX_BASES = 100
_SIGNS = ("use_parallel", "parallel_config", "runner_config")
_MODES = {0: 0, 1: 1, "GRAPH_MODE": 0, "PYNATIVE_MODE": 1}
_NUMBERED = ("data_parallel", "semi_auto_parallel", "auto_parallel", "hybrid_parallel")
_PARALLEL_MODES: dict[Any, str] = {
    **dict(enumerate(_NUMBERED)),
    **{mode.upper(): mode for mode in (*_NUMBERED, "stand_alone")},
    "MANUAL_PARALLEL": "stand_alone",
}
#: The wrapper takes these out of `context`. The first few are found in no other kind of config.
_TELLING_KEYS = ("affinity_cpu_list", "affinity_config", "train_precision_sync", "infer_precision_sync")
_OWN_KEYS = (
    *_TELLING_KEYS, "seed", "output_dir", "load_checkpoint", "src_strategy_path_or_dir", "auto_trans_ckpt",
    "only_save_strategy", "run_mode", "use_legacy", "exclude_cann_cpu", "postprocess_use_numpy",
    "resume_training", "use_graceful_exit", "profile", "profile_level", "profile_start_step",
    "profile_stop_step", "use_legacy_format", "balanced_load", "monitor_local_loss",
    "monitor_device_local_loss", "pretrained_model_dir",
)  # fmt: skip


def _section(config: Node, name: str) -> Node:
    return config.entries.get(name) or Node(None, config.place)


def shows(config: Node) -> bool:
    """Whether a config, with its bases merged in, is written for MindFormers."""
    context, mode = _section(config, "context"), _section(config, "parallel").get("parallel_mode")
    return (
        any(sign in config.entries for sign in _SIGNS)
        or any(key in context.entries for key in _TELLING_KEYS)
        or context.get("mode") in ("GRAPH_MODE", "PYNATIVE_MODE")
        or type(mode) is int
        or (isinstance(mode, str) and mode in _PARALLEL_MODES)
        or (
            config.get("run_mode") in ("train", "finetune", "eval", "predict") and "trainer" in config.entries
        )
    )


def _merged(base: Node, over: Node) -> Node:
    if not (isinstance(base.value, dict) and isinstance(over.value, dict)):
        return over
    own = {
        key: _merged(base.value[key], node) if key in base.value else node for key, node in over.value.items()
    }
    return replace(over, value={**base.value, **own}, open=base.open or over.open)


def with_bases(config: Node, load: Callable[[str], Node]) -> Node:
    """A later base replaces whole sections of an earlier one; the file is then merged in key by key."""
    opened: list[str] = []

    def resolve(config: Node, chain: tuple[str, ...]) -> Node:
        named = _section(config, BASE)
        bases: dict[Any, Node] = {}
        for item in named.children() or [named]:
            if not isinstance(item.value, str) or not item.value or os.path.isabs(item.value):
                continue  # an absolute path is one of the machine that the job runs on
            path = os.path.normpath(os.path.join(os.path.dirname(item.place.path), item.value))
            opened.append(path)
            if path in chain or len(opened) > MAX_BASES:
                cause = "includes itself" if path in chain else f"passes the limit of {MAX_BASES} bases"
                raise InputError(item.place.path, f"{BASE} {item.value!r} {cause}", item.place.line)
            try:
                base = load(path)
            except InputError as error:
                raise InputError(
                    item.place.path, f"{BASE} cannot be read: {error}", item.place.line
                ) from None
            bases.update(resolve(base, (*chain, path)).entries)
        return _merged(Node(bases, config.place), config)

    return resolve(config, (os.path.normpath(config.place.path),))


def _translate(entries: dict[Any, Node], key: str, table: dict[Any, Any]) -> Iterator[Finding]:
    if key not in entries or entries[key].value is UNKNOWN:
        return
    node = entries[key]
    value = next((meaning for word, meaning in table.items() if word == node.value), UNKNOWN)
    entries[key] = replace(node, value=value)
    if value is UNKNOWN:
        cause = f"MindFormers does not take {advice.shown(node.plain())} as {key}"
        yield Finding(node.place, ERROR, "bad-value", cause, advice.choose(node.plain(), list(table)))


def _ignored(node: Node, cause: str, fix: str = "remove it") -> Finding:
    return Finding(node.start, NOTE, "ignored", cause, fix)


def _inference(entries: dict[Any, Node], section: Node) -> Iterator[Finding]:
    """For inference the wrapper writes jit_config itself, from the nested or else the flat keys."""
    nested = entries.get("jit_config")
    if nested and (nested.open or not isinstance(nested.value, (dict, type(None)))):
        return
    given = {key: entries[key] for key in ("jit_level", "infer_boost") if key in entries}
    for key, node in nested.entries.items() if nested else ():
        if key not in ("jit_level", "infer_boost"):
            yield _ignored(node, f"MindFormers drops jit_config's {advice.shown(key)} for inference")
        elif node.value or node.value is False:  # a bare "off" would silently become "on"
            given[key] = node
    level, boost = given.get("jit_level"), given.get("infer_boost")
    if level and (level.value == "O1" or (level.value == "O2" and (not boost or boost.value == "on"))):
        cause = f"MindFormers refuses jit_level {advice.shown(level.value)} for inference"
        cause += " while infer_boost is on" if level.value == "O2" else ""
        yield Finding(level.place, ERROR, "conflict", cause, 'use "O0", or "O2" with infer_boost: "off"')
        del given["jit_level"]
    if nested or given:
        entries["jit_config"] = replace(nested or replace(section, implied=True), value=given)


def _context(config: Node, entries: dict[Any, Node]) -> Iterator[Finding]:
    for key in _OWN_KEYS:
        entries.pop(key, None)
    yield from _translate(entries, "mode", _MODES)
    if config.get("run_mode") in ("predict", "eval"):
        yield from _inference(entries, _section(config, "context"))


def _parallel(config: Node, entries: dict[Any, Node]) -> Iterator[Finding]:
    entries.pop("device_num", None)  # the group's size replaces it
    stages = _section(config, "parallel_config").entries.get("pipeline_stage")
    if stages and isinstance(stages.value, (int, float)) and stages.value > 1:
        entries["pipeline_stages"] = stages
    yield from _translate(entries, "parallel_mode", _PARALLEL_MODES)
    mode, full_batch = entries.get("parallel_mode"), entries.get("full_batch")
    if (
        mode
        and mode.value not in ("semi_auto_parallel", "auto_parallel", UNKNOWN)
        and full_batch
        and full_batch.value
    ):
        yield _ignored(entries.pop("full_batch"), f"MindFormers turns full_batch off in {mode.value} mode")
        full_batch = None
    strategy = entries.pop("dataset_strategy", None)
    if not strategy or strategy.value in (None, UNKNOWN):
        return
    if isinstance(strategy.value, list) and not (full_batch and full_batch.value):
        shapes = [
            replace(item, value=tuple(item.value)) if isinstance(item.value, list) else item
            for item in strategy.value
        ]
        entries["dataset_strategy"] = replace(strategy, value=tuple(shapes))
    else:
        cause = "from its release 1.5, MindFormers takes dataset_strategy only as a list, with full_batch off"
        yield _ignored(strategy, cause)


def read(config: Node) -> Reading:
    reading = Reading()
    switch = config.entries.get("use_parallel")
    if switch and isinstance(switch.value, str) and switch.value and switch.value.lower() != "true":
        cause = f"use_parallel is the text {advice.shown(switch.value)}, which counts as true"
        reading.findings.append(
            Finding(switch.place, NOTE, "wrong-type", cause, "write true or false, unquoted")
        )
    mode = None
    for name, function, translate in (
        ("context", SET_CONTEXT, _context),
        ("parallel", SET_PARALLEL, _parallel),
    ):
        section = _section(config, name)
        unused = "use_parallel is false" if name == "parallel" and switch and not switch.value else ""
        entries = dict(section.entries)
        findings = list(translate(config, entries))
        if section.value not in (None, UNKNOWN) and not isinstance(section.value, dict):
            cause = f"the section {name} is {advice.shown(section.plain())}, not a mapping"
            findings.append(Finding(section.place, ERROR, "wrong-type", cause, "write its keys below it"))
        reading.findings += [advice.softened(finding, unused) for finding in findings]
        reading.calls.append(
            CallSite(function, replace(section, value=entries, implied=True), mode=mode, unused=unused)
        )
        mode = entries["mode"].value if "mode" in entries else None
    return reading
