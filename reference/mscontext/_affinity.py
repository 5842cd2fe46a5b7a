"""runtime.set_cpu_affinity, which has other parameters in each of three ranges of releases.

The arguments are checked against the pretend machine's cores, and no thread is bound.
"""

from __future__ import annotations

import os
from typing import Any

from . import _release as release
from . import _state as state
from ._checks import at_least, declared, instance, mapping, matches, refusal
from ._context_keys import CONTEXT
from ._once import once
from ._paths import json_file, load_json
from ._startup.log import logger

_CORES_PER_DEVICE = 7
_RANGES = r"\d+(-\d+)?(,\d+(-\d+)?)*" if release.since("2.9.0") else r"\d+-\d+"


def _check_form(key: str, value: Any, pattern: str, example: str) -> None:
    """Upstream's patterns let a final newline through."""
    if not matches(pattern + "\n?", instance(str, ValueError)(key, value)):
        raise refusal(ValueError, key, f"of the form {example!r}", value)


def _check_ranges(cores: Any, error: type[Exception]) -> None:
    for item in instance(list, error)("A list of cores", cores):
        _check_form("A range of cores", item, _RANGES, "0-7")


def _check_lists(cores: Any, modules: Any) -> None:
    if cores is not None:
        _check_ranges(cores, TypeError)
    for name, indices in mapping("module_to_cpu_dict", {} if modules is None else modules).items():
        key = f"An index of {name!r}"
        for index in instance(list, ValueError)(f"The entry of {name!r}", indices):
            at_least(0)(key, instance(int, ValueError)(key, index))


# Rule: affinity.cores-must-exist
def _cores_in(ranges: list[str]) -> list[int]:
    """A range that runs backwards is empty."""
    cores: list[int] = []
    for part in (part for item in ranges for part in item.split(",")):
        first, last = int(part.partition("-")[0]), int(part.rpartition("-")[2])
        if first <= last >= state.hardware["cores"]:
            raise refusal(RuntimeError, "A core", f"below {state.hardware['cores']} on this machine", last)
        cores += range(first, last + 1)
    return cores


# Rule: jobs.affinity-needs-cat
def _finds_the_cores() -> bool:
    """Up to 2.8 upstream runs cat for them. The pretend machine has it unless PATH is empty."""
    if release.before("2.9.0") and os.environ.get("PATH") == "":
        logger().warning("The machine's cores cannot be listed, so nothing is bound.")
        return False
    return True


# Rule: jobs.affinity-binds-modules
def _bind(ranges: list[str] | None, modules: dict[str, list[int]] | None) -> None:
    if not _finds_the_cores():
        return
    # Rule: jobs.affinity-chooses-the-cores
    cores = _cores_in(ranges) if ranges else list(range(state.hardware["cores"]))
    if modules is None:
        state.unreadable["cores"] = {"main": cores}
    else:
        state.unreadable["cores"] = {
            name: [cores[index] for index in indices if index < len(cores)]
            for name, indices in modules.items()
        }


# Rule: affinity.dict-is-still-taken
def _own_cores(cores: Any) -> Any:
    """A dict stands for its entry for this device, or for False without one. Looking locks device_id."""
    return cores.get(f"device{CONTEXT.read('device_id')}", False) if isinstance(cores, dict) else cores


# Rule: affinity.bind-file-is-the-launchers
def _read_bind_file(given: Any) -> Any:
    """It must be the file that the launcher has named and hashed, if it has."""
    from hashlib import sha256  # slow to import, and seldom needed

    path = json_file("bind_file", given)
    named, digest = (os.environ.get(name, "").strip() for name in ("MSRUN_BIND_FILE", "MSRUN_BIND_FILE_HASH"))
    if named and os.path.abspath(named) != os.path.abspath(given):
        raise refusal(ValueError, "bind_file", f"MSRUN_BIND_FILE, {named!r}", given)
    with open(path, encoding="utf-8") as file:
        if digest and sha256(file.read().encode()).hexdigest() != digest:
            raise refusal(ValueError, "bind_file", "the file that MSRUN_BIND_FILE_HASH describes", given)
    return instance(dict, ValueError)("The content of bind_file", load_json("bind_file", path))


# Rule: jobs.affinity-follows-the-file
def _bind_from(content: dict[str, Any]) -> None:
    config, devices = (
        instance(dict, ValueError)(key, content.get(key, {})) for key in ("bind_config", "bind_cpu")
    )
    own = _own_cores(devices) if config.get("bind_cpu_mode") == "cpu" else None
    if own and isinstance(own, dict):
        state.unreadable["cores"] = {name: _cores_in([str(cores)]) for name, cores in own.items()}
    else:
        logger().warning("No cores are taken from bind_file, so nothing is bound.")


def _by_device(enable_affinity: bool, affinity_cpu_list: Any = None) -> None:
    declared("enable_affinity", enable_affinity, bool)
    declared("affinity_cpu_list", affinity_cpu_list, dict)
    with once("set_cpu_affinity"):
        if enable_affinity and affinity_cpu_list:
            for device, cores in affinity_cpu_list.items():
                _check_form("A key of affinity_cpu_list", device, r"device\d+", "device0")
                _check_ranges(cores, ValueError)
            if not _finds_the_cores():
                return
            own = _cores_in(affinity_cpu_list.get(f"device{state.context['device_id']}", []))
            if len(own) < _CORES_PER_DEVICE:  # Rule: affinity.device-needs-seven-cores
                raise refusal(RuntimeError, "This device's cores", f"at least {_CORES_PER_DEVICE}", own)
            state.unreadable["cores"] = {"main": own[:1]}


def _by_module(enable_affinity: Any, affinity_cpu_list: Any = None, module_to_cpu_dict: Any = None) -> None:
    """The lists are checked even with binding off, and before the once-only rule."""
    cores = _own_cores(affinity_cpu_list)
    if cores is not False:
        _check_lists(cores, module_to_cpu_dict)
        with once("set_cpu_affinity"):
            if enable_affinity:
                _bind(cores, module_to_cpu_dict)


def _by_file(
    enable_affinity: Any, affinity_cpu_list: Any = None, module_to_cpu_dict: Any = None, bind_file: Any = None
) -> None:
    cores = _own_cores(affinity_cpu_list)
    if cores is False:
        logger().warning("affinity_cpu_list has no entry for this device, so the call does nothing.")
        return
    with once("set_cpu_affinity"):
        if not enable_affinity:
            return
        if bind_file is None:
            _check_lists(cores, module_to_cpu_dict)
            _bind(cores, module_to_cpu_dict)
        else:
            _bind_from(_read_bind_file(bind_file))


set_cpu_affinity = (
    _by_file if release.since("2.9.0") else _by_module if release.since("2.7.0") else _by_device
)
