"""A pair of programs for each replacement, and the judgement of what a build made of them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from msconform.contract import api, replacements
from msconform.contract.keys import Key
from msconform.contract.replacements import Replacement
from msconform.contract.verdict import refusals
from msconform.text import literal

# For keys with no list of members. Each differs from the default.
_VALUES: dict[str, list[Any]] = {
    "device_id": [3],
    "max_device_memory": ["30GB", "3.5GB"],
    "variable_memory_max_size": ["20GB"],
    "mempool_block_size": ["4GB"],
    "inter_op_parallel_num": [1, 7],
    "runtime_num_threads": [7],
    "op_timeout": [0, 60],
    "max_call_depth": [10],
    "save_graphs_path": ["a/b"],
    "compile_cache_path": ["a/b"],
    "graph_kernel_flags": ["--dump_as_text"],
    "op_precision_mode": ["."],
    "auto_tune_mode": ["GA"],
    "compute_communicate_fusion_level": [2],
}
# What must be set for a key to have an effect.
_SWITCHES = {
    "save_graphs_path": "ms.set_context(save_graphs=1)",
    "compile_cache_path": "ms.set_context(enable_compile_cache=True)",
    "graph_kernel_flags": "ms.set_context(enable_graph_kernel=True)",
}
# The parts of the state that the new form is known to leave different. The entry's condition says so.
_EXPECTED = {
    "runtime.set_memory": {"init_size"},
    "set_context.variable_memory_max_size": {
        "max_device_memory",
        "variable_memory_max_size",
        "_graph_memory_max_size",
    },
}


class Trial(NamedTuple):
    key: Key
    entry: Replacement
    target: str
    setup: str
    old: str
    new: str
    read: str | None

    @property
    def id(self) -> str:
        return f"{self.old} on {self.target}"

    @property
    def is_simulated(self) -> bool:
        return self.target != "CPU" or "Ascend" in self.new or "GPU" in self.new


def _setting(key: Key, name: str, value: Any) -> str:
    for parent in reversed(key.lineage()[1:-1]):
        source = literal({name: value})
        if parent.names_file:
            return f"ms.set_context(ascend_config={{{literal(parent.path[-1])}: file({source})}})"
        name, value = parent.path[-1], {name: value}
    return f"ms.{key.function}({name}={literal(value)})"


def _new(key: Key, entry: Replacement, value: Any, profile: str) -> str:
    if entry.kind == "call":
        arguments = {**entry.others, **entry.arguments(literal(value))}
        if entry.name == "set_device":
            arguments.setdefault("device_target", 'ms.get_context("device_target")')
        parameters = api.functions(profile)[entry.name].parameters or ()
        return f"ms.{replacements.call_source(entry.name, parameters, arguments)}"
    if entry.kind == "variable":
        return f"os.environ[{literal(entry.name)}] = {entry.new_value(literal(value))}"
    return _setting(key, entry.name, value) if entry.kind == "key" else "pass"


def _values(key: Key, entry: Replacement, profile: str) -> list[Any]:
    candidates = _VALUES.get(key.path[-1]) or key.constraints.members or [True, False]
    return [
        value
        for value in (candidates if entry.is_general else [entry.value])
        if replacements.find(key.name, profile, value) is entry and not refusals(key.schema, value)
    ]


def trials(profile: str) -> Iterator[Trial]:
    """For each entry that says exactly what to write, on each of its targets."""
    for name, key in api.keys(profile).items():
        for entry in replacements.in_release(name, profile):
            if entry.kind in ("by-hand", "keep"):
                continue
            for target in entry.targets or [key.target]:
                setup = (
                    f"ms.set_context(device_target={literal(target)}); {_SWITCHES.get(key.path[-1], 'pass')}"
                )
                for value in _values(key, entry, profile):
                    old, new = _setting(key, key.path[-1], value), _new(key, entry, value, profile)
                    yield Trial(key, entry, target, setup, old, new, key.read_call)


def faults(trial: Trial, result: Mapping[str, Any]) -> Iterator[str]:
    """`old` and `new` in the result hold what each program changed of the state after the set-up."""
    old, new = result["old"], result["new"]
    if result["program"] != trial.new:
        yield f"it was tried as {result['program']}"
    yield from (f"it raised {each['raised']}" for each in (old, new) if "raised" in each)
    if new.get("notices", 0) >= old.get("notices", 1):
        yield "the new form is deprecated too"
    differing = {name for name in {*old, *new} - {"read", "notices"} if old.get(name) != new.get(name)}
    expected = _EXPECTED.get(trial.entry.name, set()) | _EXPECTED.get(trial.key.name, set())
    if differing != (expected if trial.entry.condition else set()):
        shown = {name: [old.get(name), new.get(name)] for name in sorted(differing | expected)}
        yield f"the states differ: {json.dumps(shown)}"
    if trial.entry.still_read and old.get("read") != new.get("read"):
        yield f"{trial.read} differs"
