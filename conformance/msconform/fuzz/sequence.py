"""A sequence of calls, kept in parts so that any one key can be taken out of it."""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..contract import api, calls
from ..contract.cases import Case, Rule, build_case
from ..contract.features import NATIVE_DEVICE
from ..contract.keys import Key
from ..contract.scaffold import SETTINGS_FILE
from ..contract.steps import Data, Step

KeyPath = tuple[Any, ...]  # a function, then the keys that lead to a value

_RULE = Rule("fuzz", "", "", {})
_DEVICE_NAMES = {"GPU": "GPU", "Ascend": "Ascend", "Davinci": "Ascend"}
# These learn the target from Python code, which a simulated device reaches. All others ask native code.
_SIMULATION_REACHES = (
    "set_context",
    "get_context",
    "get_jit_config",
    "set_auto_parallel_context",
    "get_auto_parallel_context",
    "reset_auto_parallel_context",
)
_READ_BY_A_PLUGIN = frozenset({"MS_ENABLE_FORMAT_MODE"})  # a simulated device has none


class JsonFile(dict[Any, Any]):
    """An argument that is passed as the name of a file with this content."""


def _written(value: Any, files: dict[str, Any], name: str | None) -> Any:
    if isinstance(value, JsonFile):
        text = json.dumps(value)
        name = name or f"{zlib.crc32(text.encode()):08x}.json"
        files[name] = text
        return name
    return {key: _written(it, files, name) for key, it in value.items()} if isinstance(value, dict) else value


def _walk(path: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    for key, item in value.items() if isinstance(value, dict) else ():
        yield (*path, key), item
        yield from _walk((*path, key), item)


def _without(value: dict[Any, Any], keys: KeyPath) -> dict[Any, Any]:
    rest = type(value)(value)
    if len(keys) > 1:
        rest[keys[0]] = _without(value[keys[0]], keys[1:])
    else:
        del rest[keys[0]]
    return rest


@dataclass(frozen=True)
class Action:
    """One step: a setter with its arguments, or the fixed text of a read or a reset."""

    function: str
    arguments: dict[str, Any] = field(default_factory=dict)
    text: str | None = None
    positional: tuple[str, ...] = ()  # passed by position, up to the first that is left out
    device: str = "CPU"  # the one that the function is for
    setenv: Mapping[str, str | None] = field(default_factory=dict)
    paths: Data = field(default_factory=dict)  # what is put in place, or removed, just before the call
    reuses_path: bool = False  # its file of settings takes the place of the last one
    thread: bool = False
    subclasses: bool = False
    callee: str | None = None  # for a method, with the call that makes its object

    @classmethod
    def fixed(cls, text: str) -> Action:
        """A call given as text. One that is nothing but keyword arguments is kept in parts too."""
        call = calls.parse(text)
        if call.kwargs and not call.args and "then" not in call.message:
            return cls(call.function, call.kwargs)
        return cls(call.function, text=text)

    @classmethod
    def of(cls, step: Step, case: Case, profile: str) -> Action:
        """A step of one of the contract's cases."""
        call = step.call
        if call and call.method and call.method.function in api.functions(profile):
            call = call.method
        function = call and api.functions(profile).get(call.function)
        if not call or not function or call.args is None:
            return cls(call.function if call else "", text=step.text)
        names = function.parameters or ()
        arguments = _opened(function, {**dict(zip(names, call.args)), **call.kwargs}, case.files)
        return cls(call.function, arguments, callee=function.callee if function.is_of_a_method else None)

    def settings(self) -> dict[KeyPath, Any]:
        """Every key that it passes, at any depth, outer ones first."""
        return dict(_walk((self.function,), self.arguments))

    def without(self, path: KeyPath) -> Action:
        return replace(self, arguments=_without(self.arguments, path[1:]))

    @property
    def selects(self) -> str | None:
        """The accelerator that it names as the target."""
        target = self.arguments.get("device_target")
        return _DEVICE_NAMES.get(target) if isinstance(target, str) else None

    @property
    def devices(self) -> frozenset[str]:
        """The devices whose presence decides what it does."""
        return frozenset({self.device, self.selects or "CPU"})

    @property
    def is_chained(self) -> bool:
        return bool(self.callee) or (self.text is not None and "then" in calls.parse(self.text).message)

    @property
    def needs_native_device(self) -> bool:
        return self.function not in _SIMULATION_REACHES

    def data(self, files: dict[str, Any]) -> dict[str, Any]:
        """The step as a rule file holds it. The files that it needs are added to ``files``."""
        paths, leading = dict(self.paths), []
        keywords = _written(self.arguments, *((paths, SETTINGS_FILE) if self.reuses_path else (files, None)))
        for name in self.positional:
            if name not in keywords:
                break
            leading.append(keywords.pop(name))
        extras = {
            "setenv": dict(self.setenv),
            "replace": paths,
            "thread": self.thread,
            "subclasses": self.subclasses,
        }
        return {
            "call": self.text or calls.write(self.callee or self.function, *leading, **keywords),
            **{name: value for name, value in extras.items() if value},
        }


def _opened(key: Key, value: Any, files: Data) -> Any:
    """The value, with the content of each settings file in place of its name."""
    if key.names_file and isinstance(value, str):
        try:
            return JsonFile(json.loads(files[value]))
        except (KeyError, TypeError, ValueError):
            return value
    if not isinstance(value, dict):
        return value
    children = key.children
    return {name: _opened(children[name], v, files) if name in children else v for name, v in value.items()}


@dataclass(frozen=True)
class Sequence:
    actions: tuple[Action, ...]
    target: str = "CPU"
    devices: frozenset[str] = frozenset({"CPU"})  # those that exist, the target among them
    env: Mapping[str, str] = field(default_factory=dict)
    files: Data = field(default_factory=dict)
    watch: tuple[str, ...] = ()  # what every step observes besides the usual

    def data(self) -> dict[str, Any]:
        """The case as a rule file holds it, with nothing expected yet."""
        files = dict(self.files)
        watch = {"watch": list(self.watch)} if self.watch else {}
        steps = [{**action.data(files), **watch} for action in self.actions]
        variables = {*self.env, *(name for action in self.actions for name in action.setenv)}
        native = len(self.devices) > 1 and bool(
            variables & _READ_BY_A_PLUGIN or any(action.needs_native_device for action in self.actions)
        )
        setup = {
            "target": self.target != "CPU" and self.target,
            "devices": sorted(self.devices - {"CPU", self.target}),
            "absent": sorted({name for action in self.actions for name in action.devices} - self.devices),
            "hooks": native and [NATIVE_DEVICE],
            "env": dict(self.env),
            "files": files,
        }
        return {**{name: value for name, value in setup.items() if value}, "steps": steps}

    def case(self, profile: str, reads: Collection[str] = ()) -> Case:
        """A step that selects the target, one for each action, and a snapshot of `reads`."""
        data = self.data()
        data["steps"] += [{"snapshot": reads}] if reads else []
        return build_case(_RULE, "sequence", data, profile, "exact")

    def without_variable(self, name: str) -> Sequence:
        def rest(env: Mapping[str, Any]) -> dict[str, Any]:
            return {key: text for key, text in env.items() if key != name}

        actions = tuple(replace(action, setenv=rest(action.setenv)) for action in self.actions)
        return replace(self, actions=actions, env=rest(self.env))

    def with_action(self, index: int, action: Action | None) -> Sequence:
        """The sequence with one action replaced, or with None left out."""
        actions = (*self.actions[:index], *([action] if action else ()), *self.actions[index + 1 :])
        return replace(self, actions=actions)
