"""One rank of a simulated group. It opens no connection, and the reference keeps the backend's state."""

from __future__ import annotations

import os
import sys
from typing import Any

from msconform.contract.releases import Range  # not relative: this runs under MindSpore's name
from msconform.launch.rank import Rank

from ._comm_helper import HCCL_WORLD_COMM_GROUP, MCCL_WORLD_COMM_GROUP, NCCL_WORLD_COMM_GROUP, GlobalComm

__all__ = [
    "HCCL_WORLD_COMM_GROUP",
    "MCCL_WORLD_COMM_GROUP",
    "NCCL_WORLD_COMM_GROUP",
    "GlobalComm",
    "get_group_size",
    "get_local_rank",
    "get_local_rank_size",
    "get_rank",
    "init",
]

_BACKENDS = {"Ascend": "hccl", "GPU": "nccl", "CPU": "mccl"}

_ms: Any = sys.modules.get("mindspore")
# The stand-in fills these in.
_rank = Rank()
_profile = ""


def init(backend_name: str | None = None) -> None:
    """Start the backend of the current target, after which some settings come too late."""
    target = _ms.get_context("device_target")
    backend = _BACKENDS[target] if backend_name is None else backend_name
    if not isinstance(backend, str):
        raise TypeError(f"backend_name must be of type str, not {backend!r}.")
    if backend not in _BACKENDS.values():
        raise RuntimeError(f"backend_name must be one of {list(_BACKENDS.values())}, not {backend!r}.")
    needs_its_device = backend == "hccl" or (backend == "nccl" and _profile in Range(since="2.2.0"))
    if needs_its_device and backend != _BACKENDS[target]:
        raise RuntimeError(f"The device target is {target}, which needs {_BACKENDS[target]}, not {backend}.")
    _ms.machine.initialize_communication(local_rank=_rank.local, ranks=_rank.size)
    GlobalComm.BACKEND, GlobalComm.WORLD_COMM_GROUP, GlobalComm.INITED = (
        backend,
        f"{backend}_world_group",
        True,
    )
    _export()


def _export() -> None:
    """From 2.3 on, init() leaves the rank in the environment. From 2.7 on only with a rank table."""
    if _profile in Range(before="2.3.0") or (
        _profile in Range(since="2.7.0") and not os.getenv("RANK_TABLE_FILE")
    ):
        return
    os.environ["RANK_ID"] = str(_rank.number)
    os.environ.setdefault("RANK_SIZE", str(_rank.size))
    if _profile in Range(since="2.5.0"):
        os.environ["DEVICE_ID"] = str(_ms.get_context("device_id"))
    elif _profile in Range(before="2.4.0") or "DEVICE_ID" not in os.environ:
        os.environ["DEVICE_ID"] = str(_rank.local)


def _answer(started: int, variable: str, default: int) -> int:
    if GlobalComm.INITED:
        return started
    if _profile in Range(before="2.6.0"):
        raise RuntimeError("There is no communication group until init() has been called.")
    return int(os.environ.get(variable, default))


def get_rank(group: str = HCCL_WORLD_COMM_GROUP) -> int:
    return _answer(_rank.number, "RANK_ID", 0)


def get_local_rank(group: str = HCCL_WORLD_COMM_GROUP) -> int:
    return _answer(_rank.local, "LOCAL_RANK", 0)


def get_local_rank_size(group: str = HCCL_WORLD_COMM_GROUP) -> Any:
    size = get_group_size(group)
    return min(size, _rank.local_size) if type(size) is int else size


def get_group_size(group: str = HCCL_WORLD_COMM_GROUP) -> Any:
    """The size of any group but the world's is a placeholder."""
    if isinstance(group, str) and group.endswith("ccl_world_group"):
        return _answer(_rank.size, "RANK_SIZE", 1)
    return _ms.communication._comm_helper._get_size_helper(group)
