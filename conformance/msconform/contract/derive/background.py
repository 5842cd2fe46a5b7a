"""The whole state of one release: the calls that read it, and those that take it away from its defaults."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from .. import DEVICES, api
from ..keys import Key
from ..readback import read_back
from ..scaffold import Scaffold
from ..steps import Data
from ..values import matches
from .reuse import once_per_definition
from .samples import Sample, usable_samples
from .steps import setting

_LONGEST = 200
_FILE = "background.json"
TARGET_KEY = f"{api.SET_CONTEXT}.device_target"


class Calls(NamedTuple):
    texts: list[str]
    files: dict[str, Any]  # what they need in the case's folder


def settings(pairs: Iterable[tuple[Key, Any]], stem: str = "settings") -> Calls:
    """A call for each key and value. Each file of settings gets a name of its own."""
    found = Calls([], {})
    for key, value in pairs:
        step, files = setting(key, value, f"{stem}-{len(found.texts)}.json")
        found.texts.append(step["call"])
        found.files.update(files)
    return found


def is_leaf(key: Key) -> bool:
    """Whether a key holds a value of its own, and is no function, dict of keys or file of keys."""
    return bool(key.path) and not key.children and not key.is_left_out


def takes(key: Key, target: str) -> bool:
    return all(target in each.devices for each in key.lineage() if each.devices)


@once_per_definition
def choices(key: Key) -> list[Sample]:
    """The accepted samples that the docs cover, as far as they cover the key."""
    return [
        sample
        for sample in usable_samples(key)
        if sample.accepted
        and not sample.exact
        and len(str(sample.value)) < _LONGEST
        and not isinstance(key.effects(sample.value, True).get("warns"), list)  # it is ignored
        and Scaffold(key).notes(sample.value, True).get("level") != "exact"
    ]


@once_per_definition
def local_choices(key: Key) -> list[Any]:
    """The values among them that need no other device."""
    return [each.value for each in choices(key) if "devices" not in Scaffold(key).notes(each.value, True)]


@once_per_definition
def changing_values(key: Key) -> list[Any]:
    """The values that read back as something else than the default, and than each other."""
    found: list[Any] = []
    reads = [key.default] if key.has_default else []
    for value in local_choices(key) if key.read_call and not key.is_ignored else ():
        if not any(matches(earlier, read_back(key, value)) for earlier in reads):
            found.append(value)
            reads.append(read_back(key, value))
    return found


class State:
    def __init__(self, profile: str) -> None:
        self.keys = {name: key for name, key in api.keys(profile).items() if not key.is_left_out}
        self._reads = {name: key.read_call for name, key in self.keys.items() if key.read_call}
        self._every_value: dict[str, list[tuple[str, Data, dict[str, Any]]]] = {}
        self._related: dict[str, frozenset[str]] = {}
        # A function that is called once would pin its keys, and the target is the case's own choice.
        self._repeatable = [
            key
            for key in self.keys.values()
            if is_leaf(key) and not key.lineage()[0].once and key.name != TARGET_KEY
        ]
        changed = [(key, values[0]) for key in self._repeatable if (values := changing_values(key))]
        self._changed = {target: [each for each in changed if takes(each[0], target)] for target in DEVICES}
        self._settings = {key.name: setting(key, value) for key, value in changed}

    def related(self, key: Key) -> frozenset[str]:
        """The names of the keys whose reads may change when this one is set."""
        if key.name not in self._related:
            passed = [key]
            for each in key.lineage()[1:]:
                assert each.parent
                passed += [each.parent.children[name] for name in Scaffold(each).companions]
            direct = [
                *passed,
                *(self.keys[name] for each in passed for name in each.affects if name in self.keys),
            ]
            names = {other.name for each in direct for other in (*each.lineage(), *each.walk())}
            reads = {self._reads[name] for name in names if name in self._reads}
            self._related[key.name] = frozenset(
                names | {name for name, read in self._reads.items() if read in reads}
            )
        return self._related[key.name]

    def reads(self, names: Iterable[str] | None = None, *, without: Iterable[str] = ()) -> list[str]:
        """The calls that read these keys, by default all."""
        skipped = {self._reads.get(name) for name in without}
        wanted = self._reads if names is None else names
        return [read for read in dict.fromkeys(map(self._reads.get, wanted)) if read and read not in skipped]

    def changed(self, target: str) -> list[tuple[Key, Any]]:
        """Each key that the target takes, with a value other than its default."""
        return self._changed[target]

    def every_value(self, target: str, keep: Collection[str]) -> Calls:
        """The calls that give each key which the target takes each of its usual values."""
        if target not in self._every_value:
            self._every_value[target] = [
                (key.name, *setting(key, value, f"every-{key.path[-1]}-{index}.json"))
                for key in self._repeatable
                for index, value in enumerate(local_choices(key) if takes(key, target) else ())
            ]
        found = Calls([], {})
        for name, step, files in self._every_value[target]:
            if name not in keep:
                found.texts.append(step["call"])
                found.files.update(files)
        return found

    def background(self, target: str, keep: Iterable[str] = (), only: Iterable[str] | None = None) -> Calls:
        """The calls that give each key such a value. The entries of a file of settings share one call."""
        wanted = set(self.keys if only is None else only).difference(keep)
        found = Calls([], {})
        entries: dict[str, Any] = {}
        holder = None
        for key, value in self.changed(target):
            if key.name in wanted and key.parent and key.parent.names_file:
                entries[key.path[-1]], holder = value, key.parent
            elif key.name in wanted:
                step, files = self._settings[key.name]
                found.texts.append(step["call"])
                found.files.update(files)
        if holder:
            found.texts.append(setting(holder, _FILE)[0]["call"])
            found.files[_FILE] = json.dumps(entries, separators=(",", ":"))
        return found
