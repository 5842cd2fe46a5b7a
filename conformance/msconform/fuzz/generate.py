"""The Hypothesis strategy for sequences, and an endless seeded stream of them."""

from __future__ import annotations

import functools
import itertools
import re
import tempfile
from collections import abc
from dataclasses import replace
from typing import Any, Callable, TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, configuration, given, seed, settings
from hypothesis import strategies as st

from ..contract.api import SET_CONTEXT
from ..contract.derive.signatures import UNKNOWN_KEY
from ..contract.scaffold import Scaffold
from .corpus import PATHS, STRANGE, STRANGE_TEXTS, Corpus, KeySamples, Theme
from .sequence import Action, JsonFile, Sequence

T = TypeVar("T")
CanRun = Callable[[Sequence], bool]

_NO_KEYS = (f'"{UNKNOWN_KEY}"', '""', "None", "1", "[]", "()", "(1,)")
_WATCHED = ("arguments", "process")
_MOVES = range(4, 17)  # a move is a write and some reads, a repeat, a change of target, a read or a reset
_CONTENTS = (False, False, None, "{}", "text")  # of a path that changes: nothing, a folder or a file
# In a longer run Hypothesis spends most examples on copies of the last one with a single choice changed.
_BATCH = 9
_SETTINGS = settings(
    max_examples=_BATCH,
    database=None,
    deadline=None,
    derandomize=False,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)
_FREE: dict[str, st.SearchStrategy[Any]] = {
    "integer": st.integers(-(2**65), 2**65) | st.integers(-2, 40),
    "number": st.floats(allow_nan=False) | st.floats(0, 1),
    "array": st.lists(st.integers(-1, 9), max_size=4),
    "string": st.lists(st.sampled_from(["0", "1", ".5", "GB", "x", ",", " "]), max_size=4).map("".join),
}
_NEAR_MISSES: tuple[Callable[[str], str], ...] = ("{}\n".format, " {}".format, "{} ".format, str.swapcase)
_SIZES = st.builds("{}{}GB".format, st.integers(0, 40), st.sampled_from(["", "", ".", ".0", ".1", ".75"]))


@functools.cache
def _index(length: int) -> st.SearchStrategy[int]:
    return st.sampled_from(range(length))


def _top_of(value: Any) -> str | None:
    """For a value that looks like a path: the file or folder that it starts with."""
    top = value.removeprefix("<cwd>/").removeprefix("./").partition("/")[0] if isinstance(value, str) else ""
    return top if (value in PATHS or "." in top[1:]) and re.fullmatch(r"[a-z][\w.]*", top) else None


class _Builder:
    """Draws one sequence. It dwells on a few keys, since state shows only where calls meet."""

    def __init__(self, draw: st.DrawFn, corpus: Corpus, stage: _Stage) -> None:
        self.draw = draw
        self.corpus = corpus
        self.stage = stage
        self.theme = self.pick(stage.themes) if stage.themes and self.chance(70) else Theme([])
        home = self.pick(self.theme.keys or stage.weighted).key.function
        self.focus = [*self.theme.keys, *(self.pick(stage.by_function[home]) for _ in range(2))]
        self.writes: list[Action] = []
        self.files: dict[str, Any] = {}
        self.written: dict[str, None] = {}  # the reads of all that was passed

    def pick(self, choices: abc.Sequence[T]) -> T:
        return choices[self.draw(_index(len(choices)))]

    def chance(self, percent: int) -> bool:
        return self.draw(_index(100)) >= 100 - percent

    def value(self, sampled: KeySamples) -> Any:
        if (read := sampled.key.read_call) and read in self.corpus.reads:
            self.written[read] = None
        roll, kinds = self.draw(_index(100)), sampled.key.constraints.json_types
        if roll >= 88:
            return self.pick(STRANGE)
        if roll >= 85 and (texts := [each for each in sampled.accepted if isinstance(each, str)]):
            return self.pick(_NEAR_MISSES)(self.pick(texts))
        if roll >= 76 and sampled.others:
            return self.pick(sampled.others)
        if sampled.children and roll >= 10:
            return self.entries(sampled, self.pick(list(sampled.children.values())))
        if roll >= 50 and "string" in kinds and any(word in sampled.path[-1] for word in ("path", "file")):
            return self.pick(PATHS)
        if roll >= 60 and "GB" in sampled.key.schema.get("pattern", ""):
            return self.draw(_SIZES)
        if roll >= 64 and kinds and kinds[-1] in _FREE and not sampled.key.constraints.members:
            return self.draw(_FREE[kinds[-1]])
        return self.pick(sampled.accepted or STRANGE)

    def entries(self, container: KeySamples, wanted: KeySamples | None) -> dict[str, Any]:
        """A dict for a container, with a key at any depth below it and now and then some others."""
        found: dict[str, Any] = {}
        if wanted:
            child = container.children[wanted.path[len(container.path)]]
            found[child.path[-1]] = self.value(child) if child is wanted else self.entries(child, wanted)
        required = container.key.required
        required += Scaffold(child.key).companions if wanted else ()
        for name in required:
            if name not in found and name in container.children and not self.chance(5):
                found[name] = self.value(container.children[name])
        for _ in range(self.pick((0, 0, 0, 0, 1, 1, 2))):
            name, value = self.neighbour(container)
            found = {**found, name: value} if self.chance(50) else {name: value, **found}
        return JsonFile(found) if container.key.names_file else found

    def neighbour(self, container: KeySamples) -> tuple[str, Any]:
        roll = self.draw(_index(100))
        if roll >= 96 or not container.children:
            return UNKNOWN_KEY, 1
        near = [sampled for sampled in self.focus if sampled.path[:-1] == container.path] if roll < 50 else []
        sampled = self.pick(
            (container.absent_children if roll >= 90 else near) or list(container.children.values())
        )
        return sampled.path[-1], self.value(sampled)

    def write(self, sampled: KeySamples) -> abc.Iterator[Action]:
        function = self.corpus.keys[sampled.path[:1]]
        before, self.written = self.written, {}
        yield from (Action.fixed(call) for call in Scaffold(sampled.key).setup if self.chance(50))
        arguments = self.entries(function, sampled if sampled.key.path else None)
        names = function.key.parameters
        action = Action(
            function.key.name,
            arguments,
            positional=tuple(names) if names and self.chance(60) else (),
            device=function.key.target,
            reuses_path=self.stage.takes_paths and self.chance(70),
            callee=function.key.callee if function.key.is_of_a_method else None,
        )
        for value in action.settings().values():
            self.provide(value)
        self.writes.append(action)
        yield action
        yield from (Action.fixed(read) for read in self.written if self.chance(50))
        self.written = {**before, **self.written}

    def provide(self, value: Any) -> None:
        """Put the file or folder that a value names, if any, into the sequence's folder."""
        name = value.removeprefix("./").partition("/")[0] if isinstance(value, str) else None
        self.files.update({path: v for path, v in self.corpus.files.items() if path.split("/")[0] == name})

    def again(self) -> Action:
        """An earlier write once more. A path that it names, or a variable of the theme, may have changed."""
        action = self.pick(self.writes[-3:])
        names = [path for value in action.settings().values() if (path := _top_of(value))]
        if names and self.stage.takes_paths and self.chance(50):
            return replace(action, paths={self.pick(names): self.pick(_CONTENTS)})
        if self.theme.variables and self.chance(60):
            change = self.variable()
            return replace(action, setenv=dict.fromkeys(change) if self.chance(50) else change)
        return action

    def move(self) -> abc.Iterable[Action]:
        if self.writes and self.chance(20):
            return [self.again()]
        if len(devices := sorted(self.stage.empty.devices)) > 1 and self.chance(15):
            return [Action(SET_CONTEXT, {"device_target": self.pick(devices)})]
        roll = self.draw(_index(100))
        sampled = self.pick(self.focus if self.chance(90) else self.stage.weighted)
        companions, read = self.corpus.companions[sampled.key.function], sampled.key.read_call
        if roll >= 90 and companions:
            return [Action.fixed(self.pick(companions))]
        if roll >= 89 and self.corpus.reads and (template := sampled.key.lineage()[0].getter_template):
            return [Action.fixed(template.replace("{key}", self.pick(_NO_KEYS)))]
        return (
            [Action.fixed(read)] if roll >= 81 and read and read in self.corpus.reads else self.write(sampled)
        )

    def variable(self) -> dict[str, str]:
        name = self.pick(
            self.theme.variables if self.theme.variables and self.chance(80) else self.stage.variables
        )
        return {name: self.pick(STRANGE_TEXTS if self.chance(25) else self.corpus.variables[name])}

    def disturbed(self, action: Action) -> Action:
        roll = self.draw(_index(100))
        if roll >= 96 and self.stage.takes_threads:
            return replace(action, thread=True)
        if roll >= 92 and action.text is None and self.stage.takes_subclasses:
            return replace(action, subclasses=True)
        if roll >= (82 if self.theme.variables else 88) and action.text is None and self.stage.variables:
            change = self.variable()
            return replace(action, setenv=dict.fromkeys(change) if self.chance(30) else change)
        return action

    def sequence(self) -> Sequence:
        env: dict[str, str] = {}
        for _ in range(self.pick(range(len(self.theme.variables) + 3)) if self.stage.variables else 0):
            env.update(self.variable())
        actions = [self.disturbed(action) for _ in range(self.pick(_MOVES)) for action in self.move()]
        actions += map(Action.fixed, self.written)
        if any("$JOB" in str(action.arguments) for action in actions):
            env["JOB"] = "job"
        return replace(
            self.stage.empty, actions=tuple(filter(self.stage.allows, actions)), env=env, files=self.files
        )


class _Stage:
    """A machine and a target, and the part of the corpus that both sides can run there."""

    def __init__(self, empty: Sequence, corpus: Corpus, can_run: CanRun) -> None:
        call = Action(SET_CONTEXT)
        watch = [name for name in _WATCHED if can_run(replace(empty, actions=(call,), watch=(name,)))]
        self.empty = replace(empty, watch=tuple(watch))
        self.takes_threads = can_run(replace(empty, actions=(replace(call, thread=True),)))
        self.takes_paths = can_run(replace(empty, actions=(replace(call, paths={"new": False}),)))
        self.takes_subclasses = can_run(replace(empty, actions=(replace(call, subclasses=True),)))
        self.variables = [
            name for name in corpus.variables if can_run(replace(empty, actions=(call,), env={name: "1"}))
        ]
        self._can_run = can_run
        self._verdicts: dict[object, bool] = {}
        self.by_function: dict[str, list[KeySamples]] = {}
        for sampled in corpus.keys.values():
            if (sampled.key.path or not sampled.children) and self.allows(Action(sampled.key.function)):
                self.by_function.setdefault(sampled.key.function, []).append(sampled)
        # Where a key is ignored there is less to find, and a function of few keys would hardly be called.
        self.weighted = [
            sampled
            for keys in self.by_function.values()
            for sampled in keys
            for _ in range(self._weight(sampled) * (2 if len(keys) < 20 else 1))
        ]
        self.themes = [
            theme
            for theme in corpus.themes
            if all(sampled.key.function in self.by_function for sampled in theme.keys)
            and set(theme.variables) <= set(self.variables)
        ]

    def _weight(self, sampled: KeySamples) -> int:
        takes = all(self.empty.target in each.devices for each in sampled.key.lineage() if each.devices)
        return 4 if takes else len(sampled.key.path) == 1

    def allows(self, action: Action) -> bool:
        needs = action.devices, action.needs_native_device, bool(action.setenv), action.is_chained
        if needs not in self._verdicts:
            self._verdicts[needs] = self._can_run(replace(self.empty, actions=(action,)))
        return self._verdicts[needs]


def _stages(corpus: Corpus, can_run: CanRun, present: abc.Set[str]) -> list[_Stage]:
    """Most often a plain CPU machine, where all of the API can be compared, or one with every target."""
    shares = {
        ("CPU",): 9,
        ("Ascend",): 3,
        ("GPU",): 1,
        ("Ascend", "GPU"): 2,
        ("GPU", "Ascend"): 1,
        ("CPU", "GPU", "Ascend"): 4,
    }
    stages = []
    for devices, share in shares.items():
        if can_run(empty := Sequence((), devices[0], frozenset({"CPU", *devices, *present}))):
            stages += [_Stage(empty, corpus, can_run)] * share
    return stages


def sequences(
    corpus: Corpus, can_run: CanRun, number: int, present: abc.Set[str] = frozenset()
) -> abc.Generator[Sequence, None, None]:
    """Sequences without end, some of them repeated. They depend only on the arguments and on Hypothesis.

    Each has the devices that are ``present``.
    """
    stages = _stages(corpus, can_run, present)
    batch: list[Sequence] = []

    @st.composite
    def strategy(draw: st.DrawFn) -> Sequence:
        return _Builder(draw, corpus, stages[draw(_index(len(stages)))]).sequence()

    @_SETTINGS
    @given(strategy())
    def collect(sequence: Sequence) -> None:
        batch.append(sequence)

    with tempfile.TemporaryDirectory(prefix="msconform-") as caches:
        configuration.set_hypothesis_home_dir(caches)  # or it leaves .hypothesis in the user's folder
        try:
            for index in itertools.count():
                batch.clear()
                seed(number << 32 | index)(collect)()
                yield from filter(can_run, batch)
        finally:
            configuration.set_hypothesis_home_dir(None)
