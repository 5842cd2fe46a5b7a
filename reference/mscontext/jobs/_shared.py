"""What the jobs have in common: reading variables, and starting a graph."""

from __future__ import annotations

import os
import re

from .. import _release as release
from .. import _state as state
from .. import machine
from .._checks import refusal
from ..parallel._auto_parallel_keys import AUTO_PARALLEL

_first_read: dict[str, str] = state.tracked({})


def variable(name: str, since: str | None = None, before: str | None = None) -> str:
    """Its value now. Empty if it is unset, or if this release does not read it."""
    return os.environ.get(name, "") if release.within(since, before) else ""


def cached_variable(name: str, since: str | None = None, before: str | None = None) -> str:
    """Its value when a job first needed it."""
    return _first_read.setdefault(name, variable(name, since, before))


def at_import(name: str, since: str | None = None, before: str | None = None) -> str:
    return state.variables_at_import.get(name, "") if release.within(since, before) else ""


def is_switched_on(name: str, since: str | None = None, before: str | None = None) -> bool:
    """Most switches take only 1, and no word such as "true"."""
    return variable(name, since, before) == "1"


def option_is_on(name: str, option: str) -> bool:
    """Whether a variable that lists options, as in "a:true,b:false", turns this one on."""
    return option_of(name, option) in ("true", "True")


def option_of(name: str, option: str) -> str:
    items = (item.partition(":") for item in re.split("[,;]", cached_variable(name, since="2.3.0")))
    return {key.strip(): value.strip() for key, _, value in items}.get(option, "")


def one_of_the_digits(name: str, value: str, digits: str) -> int:
    if value not in list(digits):
        raise refusal(RuntimeError, name, f"one of {', '.join(digits)}", value)
    return int(value)


def is_graph(how: str) -> bool:
    """Whether a "jit" function or a "cell" is compiled."""
    switch = variable("MS_JIT", since="2.0.0rc1")
    if switch not in ("", "0", "1") and release.since("2.7.0"):
        raise refusal(RuntimeError, "MS_JIT", "0 or 1", switch)
    return switch != "0" and (how == "jit" or state.in_graph_mode())


def start(how: str = "jit") -> bool:
    """Start the backend, and say whether a graph is compiled."""
    machine.initialize_backend()
    if not is_graph(how):
        return False
    # Rule: jobs.cpu-cannot-shard
    shards = AUTO_PARALLEL.read("parallel_mode") in ("semi_auto_parallel", "auto_parallel")
    if shards and state.runs_on("CPU"):
        raise RuntimeError("A graph cannot be sharded on the CPU.")
    if how == "cell" and not shards and AUTO_PARALLEL.read("full_batch"):
        raise RuntimeError("full_batch needs semi_auto_parallel or auto_parallel.")
    return True


def only_simulates() -> bool:
    """Whether a compiled graph computes nothing."""
    if (level := cached_variable("MS_SIMULATION_LEVEL", since="2.2.14")) == "0":
        raise RuntimeError("At the simulation level 0 a graph has nothing to run.")
    return level in ("1", "2")


def start_in_graph_mode() -> None:
    state.context["mode"] = state.GRAPH_MODE
    start("cell")
