"""Questions about the API schemas that span profiles."""

from __future__ import annotations

import functools
import re

from ..files.source import SHELL, Source
from ..text import nearest
from . import api, variables
from .keys import Key
from .releases import PROFILES

#: The variables of the devices' own drivers that decide which cards a process sees.
VISIBLE_DEVICES = {"CUDA_VISIBLE_DEVICES": "GPU", "ASCEND_RT_VISIBLE_DEVICES": "Ascend"}

_ASSIGNED = re.compile(r"\b((?:[A-Z]{2}|logger_|glog_|ms_)\w*)=")
_IN_PYTHON = re.compile(r"""["'( ]((?:[A-Z]{2}|logger_|glog_|ms_)\w*)(?:\\?["']|=)""")
_READ = re.compile(r'([\w.]+)\((?:\{key\}|"(\w+)")\)')


@functools.cache
def every_key() -> dict[str, Key]:
    """Every function and key, as it is in the last profile that has it."""
    found = [*api.functions(PROFILES[-1]).values(), *api.absent_functions(PROFILES[-1]).values()]
    for key in found:
        found += (*key.children.values(), *key.absent_children.values())
    return {key.name: key for key in found}


@functools.cache
def names_below(name: str) -> frozenset[str]:
    """The keys that a function or key takes in any profile."""
    key = every_key().get(name)
    return frozenset((*key.children, *key.absent_children) if key else ())


@functools.cache
def file_keys() -> list[str]:
    """The keys whose value names a JSON file."""
    return [name for name, key in every_key().items() if key.names_file]


def _reader(key: Key) -> re.Match[str] | None:
    return _READ.fullmatch(key.read_call) if key.read_call else None


@functools.cache
def readable(profile: str) -> dict[str, frozenset[str]]:
    """By getter, the names that the schemas say it reads."""
    found: dict[str, set[str]] = {}
    for key in api.keys(profile).values():
        if read := _reader(key):
            found.setdefault(read[1], set()).add(read[2] or key.path[-1])
    return {getter: frozenset(names) for getter, names in found.items()}


@functools.cache
def getters() -> dict[str, str]:
    """Each function that reads keys by name and has no schema of its own, and the setter of those keys."""
    found: dict[str, str] = {}
    for key in every_key().values():
        read = _READ.fullmatch(key.getter_template or "")
        if read and not key.path and read[1] not in every_key():
            found.setdefault(read[1], key.function)
    return found


@functools.cache
def functions() -> dict[str, list[str]]:
    """The dotted names of the setters and getters, by their last part."""
    found: dict[str, list[str]] = {}
    for name in {
        **{key.function: None for key in every_key().values() if not key.is_of_a_method},
        **getters(),
    }:
        found.setdefault(name.rpartition(".")[2], []).append(name)
    return found


@functools.cache
def methods() -> dict[str, str]:
    """The dotted names of the methods of AutoParallel, by their last part."""
    return {
        key.function.rpartition(".")[2]: key.function for key in every_key().values() if key.is_of_a_method
    }


@functools.lru_cache(maxsize=1024)
def keys_read(getter: str, name: str) -> list[Key]:
    """The keys of that name, at any depth and in any profile, of the function whose keys a getter reads."""
    return [
        key for key in every_key().values() if key.function == getters()[getter] and key.path[-1:] == (name,)
    ]


@functools.cache
def reset_of(function: str) -> str:
    """The function that restores the defaults of another, if there is one."""
    return next((name for name, key in every_key().items() if function in key.resets), "")


@functools.cache
def key_names() -> frozenset[str]:
    """The keys of the two functions that configs feed."""
    return names_below(api.SET_CONTEXT) | names_below(api.SET_PARALLEL)


@functools.cache
def _function_words() -> frozenset[str]:
    """The functions of device_context cannot be reached without that word, and many have common names."""
    package = "device_context"
    return frozenset(
        package if name.startswith(package) else last for last, names in functions().items() for name in names
    )


def mentions_function(text: str) -> bool:
    return any(word in text for word in _function_words())


@functools.cache
def _judged_variables() -> frozenset[str]:
    """Of those that other programs read too, only the ones with a telling name and rules for their values."""
    return frozenset(
        name
        for name, each in variables.of(PROFILES[-1]).items()
        if not each.is_shared or ("_" in name and (each.documented or each.refusal))
    ).union(VISIBLE_DEVICES, ["RANK_TABLE_FILE"])


@functools.lru_cache(maxsize=1 << 16)
def is_variable(name: str) -> bool:
    """Whether a check may have something to say about an environment variable."""
    if name in _judged_variables() or name in variables.names() or "_" not in name:
        return name in _judged_variables()
    looks_alike = nearest(name, _judged_variables(), 0.9)  # far cheaper than the look-up below
    return bool(looks_alike) and any(
        variables.meant(name, profile) for profile in (PROFILES[0], PROFILES[-1])
    )


def sets_variable(source: Source) -> bool:
    text = source.text
    if source.language == SHELL:
        return any(map(is_variable, {*_ASSIGNED.findall(text)}))
    writes = "environ" in text or "putenv" in text or "%env" in text or "%set_env" in text
    return writes and any(map(is_variable, {*_IN_PYTHON.findall(text)}))
