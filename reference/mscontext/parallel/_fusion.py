"""Fusion of collective operations: comm_fusion and all_reduce_fusion_config."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from .. import _release as release
from .. import _state as state
from .._checks import at_least, flag, instance, int64, integer, mapping, one_of, refusal, text, uint32
from .._table import Key, Table

#: The switch of each kind. Only the object that auto_parallel_context() returns shows them.
_SWITCHES = {
    "allreduce": "enable_all_reduce_fusion",
    "allgather": "enable_all_gather_fusion",
    "reducescatter": "enable_reduce_scatter_fusion",
}
_AUTO_THRESHOLD = 64

values: dict[str, Any] = {}
SWITCHES = Table(
    "Fusion", values, *(Key(name, object, release.before("2.4.0"), flag) for name in _SWITCHES.values())
)


def reset() -> None:
    SWITCHES.reset()
    values.update(
        record={"openstate": True, **{kind: {"mode": "auto", "config": None} for kind in _SWITCHES}},
        thresholds=dict.fromkeys(_SWITCHES, _AUTO_THRESHOLD),
        mode="auto",
        indices={},
        sizes={},
    )


reset()


# Rule: fusion.indices-are-kept-per-target
def _group(group: Any) -> Any:
    """Ascend has a default group of its own, so changing the target changes what is read."""
    if len(text("group", group)) > 127:
        raise refusal(ValueError, "group", "at most 127 characters long", group)
    library = "hccl" if state.runs_on("Ascend") else "nccl"
    return group or f"{library}_world_groupsum1"


def set_indices(key: str, indices: Any, group: str = "") -> None:
    if not indices:
        raise refusal(ValueError, key, "a list with at least one index", indices)
    for index in instance(list)(key, indices):
        integer(f"An index in {key}", index)
    if sorted(set(indices)) != indices:
        raise refusal(ValueError, key, "strictly ascending", indices)
    group = _group(group)
    values["indices"][group] = [uint32(f"An index in {key}", index) for index in indices]
    if release.since("2.5.0"):
        values[_SWITCHES["allreduce"]] = True


def get_indices(group: str = "") -> list[int]:
    return list(values["indices"].get(_group(group), ()))


def set_sizes(sizes: Any, group: str) -> None:
    for size in instance(list)("sizes", sizes):
        integer("A size", size)
    values["sizes"][_group(group)] = [uint32("A size", size) for size in sizes]


def get_sizes(group: str) -> list[int]:
    return list(values["sizes"].get(_group(group), ()))


def set_threshold(key: str, size: Any, kind: str) -> None:
    """The threshold of a kind that does not exist is dropped."""
    at_least(0)(key, size)
    if kind in list(_SWITCHES):
        values["thresholds"][kind] = int64(key, size)


# Rule: fusion.each-kind-has-a-switch
def _set_kind(kind: str, entry: Any) -> None:
    if release.since("2.4.0"):
        values[_SWITCHES[kind]] = True
    if not values[_SWITCHES[kind]]:
        return  # earlier releases record the entry of a switched-off kind without a look at it
    if not {"mode", "config"} <= mapping(kind, entry).keys():
        raise KeyError(f"{kind} needs both 'mode' and 'config'.")
    modes = ("auto", "size", "index") if kind == "allreduce" else ("auto", "size")
    mode = values["mode"] = one_of(*modes, error=KeyError)(f"The mode of {kind}", entry["mode"])
    key = f"The config of {kind}"
    if mode == "index":
        set_indices(key, entry["config"])
    else:
        set_threshold(key, entry["config"] if mode == "size" else _AUTO_THRESHOLD, kind)


# Rule: fusion.openstate-turns-nothing-on
def set_comm_fusion(key: str, config: Any) -> None:
    config = deepcopy(instance(dict, AttributeError)(key, config))
    known = one_of(*_SWITCHES, *release.only("openstate", since="2.0.0rc1"), error=KeyError)
    if release.since("2.0.0rc1"):
        config.setdefault("openstate", True)
    for name, entry in config.items():
        if known(f"A key of {key}", name) != "openstate":
            _set_kind(name, entry)
        elif not flag(name, entry):  # True switches nothing on
            values.update(dict.fromkeys(_SWITCHES.values(), False))
        values["record"][name] = entry


# Rules: fusion.record-is-live, fusion.kinds-share-one-mode
def get_comm_fusion(key: str) -> Any:
    if release.since("2.0.0rc1"):
        return values["record"]  # the live dict, not a copy
    # 1.10 has one mode for all three kinds, and reports it as that of allreduce.
    config = get_indices() if values["mode"] == "index" else values["thresholds"]["allreduce"]
    return {"allreduce": {"mode": values["mode"], "config": config}}
