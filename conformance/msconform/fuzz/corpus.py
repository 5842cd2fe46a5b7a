"""What sequences are made of: the keys and values of the API schemas, and what the rules use beside them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..contract import api, calls
from ..contract.cases import Case
from ..contract.derive.samples import samples
from ..contract.features import DEVICE_HOOKS
from ..contract.keys import Key
from ..contract.scaffold import Scaffold
from ..contract.suite import existence_id
from ..engine.variables import DEVICE_SETUP
from ..text import literal
from .sequence import Action, KeyPath

_NEVER_CALLED = (
    "runtime.set_cpu_affinity",  # it binds threads to cores
    "runtime.get_device_limit",  # this and the next two answer by machine
    "device_context.gpu.is_available",
    "device_context.ascend.is_available",
)
_READ_OR_RESET = re.compile(r"(?:[\w.]+\(\)\.|[\w.]+\.)?_?(?:get|is|reset)_\w+\(\)")

FILES = {"folder": None, "plain.txt": "text", "empty.json": "{}", "list.json": "[1]", "broken.json": "{"}
# fmt: off
PATHS = (*FILES, "new", "a/b/c", "folder/new", "folder/", "plain.txt/new", "./new.json", "<cwd>/new", ".",
         "Run.A", " a b ", "$JOB", "图")
STRANGE: tuple[Any, ...] = (
    None, None, None, True, True, False, False, 0, 1, -1, 2, 3, 1024, 4096, 65535, 65536,
    2**31 - 1, 2**31, -(2**31), -(2**31) - 1, 2**32 - 1, 2**32,
    2**63 - 1, 2**63, -(2**63) - 1, 2**64, 10**320,
    0.0, -0.0, 1.0, -1.0, 0.5, 1e-50, 1e300, float("inf"), -float("inf"),
    "", " ", "x", "0", "1", "ON", "None", "é", "a\0b", "x" * 300,
    "1GB", "0GB", "0.0GB", "1GB\n", "9" * 50 + "GB",
    [], [1], [2, 1], [True], ["x"], [[1]], (), (1,), ((1, 2),), ([1],), {}, {"a": 1}, {1: 2}, {"a": {}},
)
STRANGE_TEXTS = ("", "0", "1", "-1", "x", "true", " 4x", "70000", "9" * 30, "x" * 101)
# fmt: on


@dataclass(frozen=True)
class KeySamples:
    """A function, or a key at any depth, with the values to try for it."""

    key: Key
    accepted: list[Any]
    others: list[Any]
    children: dict[str, KeySamples]
    absent_children: list[KeySamples]  # keys that only other releases have here

    @property
    def path(self) -> KeyPath:
        return self.key.function, *self.key.path


@dataclass(frozen=True)
class Theme:
    """Keys and variables that are likely to act on each other."""

    keys: list[KeySamples]
    variables: list[str] = field(default_factory=list)


def _distinct(values: Iterable[Any]) -> list[Any]:
    return list({literal(value): value for value in values}.values())


class Corpus:
    """Everything is in lists of a fixed order, so that a seed gives the same sequences again."""

    def __init__(self, profile: str, cases: Sequence[Case]) -> None:
        self.keys: dict[KeyPath, KeySamples] = {}
        self.files: dict[str, Any] = dict(FILES)
        self.variables: dict[str, list[str]] = defaultdict(list)
        self.companions: dict[str, list[str]] = defaultdict(list)  # a setter's other reads and resets
        self.themes: list[Theme] = []
        present = {case.rule.id for case in cases if case.id == existence_id(case.rule.id)}
        judged = {case.rule.id for case in cases if case.id != existence_id(case.rule.id)}
        keys = (key for name, key in api.keys(profile).items() if name in judged)
        claimed = self._claimed = {each.name for key in keys for each in key.lineage()}
        self.functions = [
            self._samples(function)
            for function in api.functions(profile).values()
            if (function.name not in _NEVER_CALLED and function.name in present & claimed)
            or (function.is_of_a_method and function.name in claimed and api.WRAPPER in present)
        ]
        reads = dict.fromkeys(each.key.read_call for each in self.keys.values())
        self.reads = [read for read in reads if read and calls.parse(read).function in present]
        for case in cases:
            if not (
                case.rule.derived
                or case.is_variant
                or case.watches_import
                or any(step.kind != "call" for step in case.steps)
                or case.hooks - DEVICE_HOOKS
            ):
                self._learn(case, profile)
        self.themes += self._themes_of_the_schemas()

    def _themes_of_the_schemas(self) -> Iterator[Theme]:
        """The entries of one dict, and a key with those that it changes and the variables that it writes."""
        by_name = {each.key.name: each for each in self.keys.values()}
        for sampled in self.keys.values():
            key = sampled.key
            tied = [by_name[name] for name in key.affects if name in by_name and key.path]
            written = [name for value in sampled.accepted for name in key.effects(value, True).get("env", ())]
            if tied or written or (key.path and sampled.children):
                names = [name for name in written if name in self.variables]
                yield Theme([sampled, *tied, *sampled.children.values()], names)

    def _samples(self, key: Key, *, register: bool = True) -> KeySamples:
        found = samples(key) if key.path else []
        below = (each for each in key.children.values() if each.name in self._claimed or not register)
        children = [self._samples(each, register=register) for each in below if not each.is_left_out]
        sampled = KeySamples(
            key,
            [sample.value for sample in found if sample.accepted],
            [sample.value for sample in found if not sample.accepted],
            {child.key.path[-1]: child for child in children},
            [
                self._samples(each, register=False)
                for each in key.absent_children.values()
                if not each.is_left_out
            ],
        )
        if register:
            self.keys[sampled.path] = sampled
            self.files.update(Scaffold(key).files)
        return sampled

    def _learn(self, case: Case, profile: str) -> None:
        """Take a written case's values, its variables, and which of its keys and calls belong together."""
        steps = [step for step in case.steps if step.expected.warns is not None and not step.expected.missing]
        keys: dict[KeyPath, KeySamples] = {}
        for action in (Action.of(step, case, profile) for step in steps):
            for path, value in (action.settings() or {(action.function,): None}).items():
                if sampled := self.keys.get(path):
                    keys[path] = sampled
                    sampled.others[:] = _distinct([*sampled.others, value])
        extras = [step.text for step in steps if _READ_OR_RESET.fullmatch(step.text)]
        extras = [text for text in extras if not text.startswith(_NEVER_CALLED)]
        for function in dict.fromkeys(path[0] for path in keys):
            self.companions[function] = _distinct([*self.companions[function], *extras])
        names = []
        for changes in (case.env, *(step.message.get("setenv", {}) for step in case.steps)):
            for name, text in changes.items():
                if name not in DEVICE_SETUP and text is not None:
                    names.append(name)
                    self.variables[name] = _distinct([*self.variables[name], text])
        if len(keys) > 1 or (keys and names):
            self.themes.append(Theme(list(keys.values()), names))
