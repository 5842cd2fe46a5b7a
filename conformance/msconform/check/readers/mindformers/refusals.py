"""What MindFormers itself refuses in a config, before MindSpore sees any of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ....analysis.nodes import UNKNOWN, Node
from ....text import choose, shown
from ...findings import ERROR, NOTE, Finding
from .branches import LATEST, MODES, Branch


def _not_among(node: Node | None, key: str, choices: Sequence[Any], branch: Branch) -> Iterator[Finding]:
    if node and node.value is not UNKNOWN and node.value not in choices:
        cause = f"MindFormers does not take {shown(node.plain())} as {key}"
        cause += f" in {branch.name}" if node.value in (*LATEST.parallel_modes, *LATEST.run_modes) else ""
        yield Finding(node.span, ERROR, cause, choose(node.plain(), choices), "bad-value")


def _modes(config: Node, branch: Branch) -> Iterator[Finding]:
    """Every branch validates both modes first, whatever use_parallel says."""
    for heading, key, table in (
        ("context", "mode", MODES),
        ("parallel", "parallel_mode", branch.parallel_modes),
    ):
        section = config.at(heading)
        yield from _not_among(config.at(heading, key), key, list(table), branch)
        lacks = (
            section and section.entries and key not in section.entries and not (section.open or config.open)
        )
        if section and lacks and not branch.has_defaults:
            finding = Finding(
                section.start, ERROR, f"MindFormers {branch.name} needs {key}", "add it", "missing-key"
            )
            yield finding.softened("" if config.at("trainer") else "this may be a part of a config")


def _switches(config: Node, branch: Branch) -> Iterator[Finding]:
    node = config.at("use_parallel")
    if node and isinstance(node.value, str) and node.value and node.value.lower() != "true":
        cause = f"use_parallel is the text {shown(node.value)}, which counts as true"
        yield Finding(node.span, NOTE, cause, "write true or false, unquoted", "wrong-type")
    for key in branch.switches:
        if (node := config.at(key)) and not isinstance(node.value, (bool, type(None), type(UNKNOWN))):
            cause = f"MindFormers {branch.name} needs a bool as {key}, not {shown(node.plain())}"
            yield Finding(node.span, ERROR, cause, "write true or false, unquoted", "wrong-type")


def _run_mode(config: Node, branch: Branch) -> Iterator[Finding]:
    for node in (config.at("run_mode"), config.at("context", "run_mode")):
        if node and node.value is not None:
            yield from _not_among(node, "run_mode", branch.run_modes, branch)
    model = config.at("model", "model_config") or config._replace(value={})
    if (
        config.get("run_mode") == "predict"
        and model.get("use_past") is False
        and model.get("use_flash_attention") is True
    ):
        cause = f"MindFormers {branch.name} cannot predict with use_flash_attention while use_past is off"
        span = model.entries["use_flash_attention"].span
        yield Finding(
            span, ERROR, cause, "turn use_past on, or this off", "conflict", (model.entries["use_past"].span,)
        )


def _pipeline(config: Node, branch: Branch) -> Iterator[Finding]:
    stages, automatic = config.at("parallel_config", "pipeline_stage"), config.at("parallel", "auto_pipeline")
    if stages and stages.value and isinstance(stages.value, (str, list, dict)):
        cause = f"MindFormers needs a number as pipeline_stage, not {shown(stages.plain())}"
        yield Finding(stages.span, ERROR, cause, "write a whole number, unquoted", "wrong-type")
    if automatic and automatic.value is True and not branch.auto_pipeline:
        cause = f"MindFormers {branch.name} refuses auto_pipeline"
        yield Finding(automatic.span, ERROR, cause, "turn it off", "bad-value")


def _affinity(config: Node, branch: Branch) -> Iterator[Finding]:
    devices = config.at("context", "affinity_config")
    if not (devices and devices.value and devices.is_known() and "affinity_config" in branch.own_keys):
        return
    if branch.uses_setters and str(devices.value).endswith(".json"):
        return
    for name, node in devices.entries.items() or [(devices.plain(), devices)]:
        if not (isinstance(devices.value, dict) and re.fullmatch(r"[^_]*_\d+(_.*)?", str(name))):
            cause = f"MindFormers {branch.name} does not take {shown(name)} in affinity_config"
            yield Finding(node.start, ERROR, cause, "name each device as device_0 is named", "bad-value")


def refusals(config: Node, branch: Branch) -> Iterator[Finding]:
    yield from _modes(config, branch)
    yield from _switches(config, branch)
    yield from _affinity(config, branch)
    if branch.run_modes:
        yield from _run_mode(config, branch)
    if config.get("use_parallel"):
        yield from _pipeline(config, branch)
