"""The offload context. It has no reset and no device gate."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import Any

from .. import _release as release
from .. import _state as state
from .._checks import (
    above,
    at_most,
    count,
    double,
    flag,
    float32,
    gigabytes,
    instance,
    mapping,
    one_of,
    size_t,
    text,
)
from .._table import Key, Table

release.require(__name__, since="2.0.0rc1", before="2.7.1")

values: dict[str, Any] = {}


def _medium(key: str, value: Any) -> Any:
    name = instance(str, TypeError if release.since("2.1.0") else AttributeError)(key, value)
    return one_of("cpu", "disk")(key, name.lower())


def _bytes(key: str, size: Any) -> Any:
    return size_t(key, int(gigabytes(key, size) * 2**30))


# Rule: offload.zero-means-what-is-free
def _read_cpu_size(key: str) -> Any:
    """Zero stands for the memory available at the next read. A fifth, in single precision, is held back."""
    if not values[key]:
        with suppress(OSError), open("/proc/meminfo", encoding="ascii") as lines:
            values[key] = sum(
                int(line.split()[1]) * 1024 for line in lines if line.startswith("MemAvailable")
            )
    fifth = int(float32(key, float32(key, values[key]) * float32(key, 0.2)))
    # Rule: offload.a-fifth-is-held-back
    return values[key] - (fifth if release.since("2.2.0") else min(fifth, 2**30))


def _read_disk_size(key: str) -> Any:
    """Zero stands for the space that is free at offload_path, once that exists."""
    if release.since("2.2.0") and not values[key] and os.path.exists(values["offload_path"]):
        from shutil import disk_usage  # slow to import, and seldom needed

        values[key] = disk_usage(values["offload_path"]).free
    return values[key]


# Rule: offload.ascend-turns-aio-off
def _read_aio(key: str) -> Any:
    """On Ascend a mere read turns it off for good while pinned memory is on."""
    if state.runs_on("Ascend") and values["enable_pinned_mem"]:
        values[key] = False
    return values[key]


_RATIO = (double, above(0), at_most(1), float32)
_OFFLOAD = Table(
    "The offload context",
    values,
    Key("enable_offload", object, False, flag, before="2.1.0"),
    Key("offload_param", object, "", _medium),
    Key("offload_path", object, "./offload/" if release.since("2.1.0") else "./offload", text),
    Key("offload_checkpoint", object, "", _medium, before="2.1.0"),
    Key("offload_checkpoint", object, "", _medium, since="2.2.0"),
    Key("offload_ddr_size", object, 0, count(1), before="2.1.0"),
    Key("offload_cpu_size", object, 0, _bytes, read=_read_cpu_size, since="2.1.0"),
    Key("offload_disk_size", object, 0, count(1), before="2.1.0"),
    Key("offload_disk_size", object, 0, _bytes, read=_read_disk_size, since="2.1.0"),
    Key("enable_aio", object, True, flag, read=_read_aio if release.since("2.1.0") else None),
    Key("aio_block_size", object, 0, count(1), before="2.1.0"),
    Key("aio_block_size", object, 2**20, _bytes, since="2.1.0"),
    Key("aio_queue_depth", object, 1024 if release.since("2.1.0") else 0, count(1)),
    Key("enable_pinned_mem", object, release.since("2.1.0"), flag),
    Key("auto_offload", object, release.before("2.4.0"), flag, since="2.1.0"),
    Key("host_mem_block_size", object, 2**30, _bytes, since="2.1.0"),
    Key("cpu_ratio", object, 1.0, *_RATIO, since="2.1.0"),
    Key("hbm_ratio", object, 1.0, *_RATIO, since="2.1.0"),
)


def set_offload_context(offload_config: dict[str, Any]) -> None:
    """Merge the dict into the settings: in its own order from 2.1.0, and in the table's before."""
    mapping("offload_config", offload_config)
    for name in offload_config if release.since("2.1.0") else _OFFLOAD.in_table_order(offload_config):
        _OFFLOAD.write(name, offload_config[name])


def get_offload_context() -> dict[str, Any]:
    return {name: _OFFLOAD.read(name) for name in _OFFLOAD.rows}
