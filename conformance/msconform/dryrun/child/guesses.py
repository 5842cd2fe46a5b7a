"""Answer the script's questions to placeholders, and notice when it uses one to begin training.

A placeholder stands for a part of MindSpore that is not simulated, or for a package that is not installed.
When the script asks for one's truth or length, as in ``if net.training:``, the answer is a guess. Each is
noted, and the parent works out whether it had a say in a setting.
"""

from __future__ import annotations

import ast
import linecache
import re
import sys
from collections import Counter
from collections.abc import Iterable
from types import FunctionType
from typing import Any, TypeVar, cast

from ...analysis import lines, operators
from ...analysis.mindspore_names import is_mindspore
from ...analysis.third_party import is_built_on_mindspore, may_make_settings
from ...contract import names
from ...standin.placeholders import Listener, found_in, is_placeholder
from . import instrumenting, stack
from .journal import Journal
from .recorder import Recorder

T = TypeVar("T")

_MAX_REPEATS = 1_000  # of one answer at one line, which ends ``while placeholder:``
_MAX_NOTED = 200  # of the guesses at one line
_TRAINS = re.compile(
    r"\bModel\(\)\.(train|fit|eval|predict|build|infer_\w+_layout)$"
    r"|^mindspore\b.*\.(grad|value_and_grad|GradOperation\(\)|data_sink|\w*TrainOneStep\w*)\(\)$"
)
_DATASET = re.compile(r"mindspore\.dataset\..*\)$|create_(dict|tuple)_iterator\(\)$")
_STEPS_OF_A_LOOP = 3
_NESTED_IMPORT = re.compile(r"\s+(from|import) ")
_SETS_ELSEWHERE = re.compile(
    r"mindspore\.(context|parallel|runtime|device_context|_c_expression\.MSContext)\b.*\._?set_\w+$"
    r"|\.set_(auto_parallel_)?context$"
)


class Guesses(Listener):
    def __init__(self, journal: Journal, recorder: Recorder) -> None:
        self._journal, self._recorder = journal, recorder
        self._answers: Counter[tuple[str, int]] = Counter()
        self._steps: Counter[tuple[str, int]] = Counter()
        self._networks: set[type] = set()  # the classes of those that were built since a layer last ran

    def guess(self, path: str, usual: T) -> T:
        line = stack.innermost()
        if isinstance(usual, bool) and (needed := lines.needed_answer(*line)) is not None:
            return cast(T, needed)  # as in an assert: the other answer would only raise
        self._answers[line] += 1
        if self._answers[line] <= _MAX_NOTED:
            self._journal.note_guess(path)
        loops_forever = isinstance(usual, bool) and self._answers[line] % _MAX_REPEATS == 0
        return cast(T, not usual) if loops_forever else usual

    def looked_up(self, path: str, name: str) -> None:
        file, line = stack.innermost()
        text = linecache.getline(file, line)
        if "hasattr(" in text or (
            _NESTED_IMPORT.match(text) and name in text and lines.imports_optionally(file, line)
        ):
            self._journal.note_guess(f"{path}.{name}")

    def converted(self, path: str) -> None:
        asker = sys._getframe(2).f_code.co_filename
        if stack.owner(asker) != "ours" and "importlib" not in asker:
            self.guess(path, None)

    def identified(self, value: T) -> T:
        """A value stands beside ``is``, or its type is asked for."""
        if is_placeholder(value):
            self.guess(found_in(value) or "", None)
        return value

    def computed(self, path: str) -> None:
        if is_mindspore(path):
            self._recorder.use_backend(operators.arithmetic_starts_backend(path), path)

    def _stop_unless_settings_follow(self, cause: str) -> None:
        if not self._journal.awaits_settings():
            self._recorder.start_compiling()
            self._journal.stop("training", cause, at_loop=True)

    def called(self, path: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        if _TRAINS.search(path):
            self._recorder.start_compiling()
            self._journal.stop("training", "training or evaluation would begin")
        elif path == "mindspore.mint.distributed.init_process_group":
            self._recorder.init()
        elif _SETS_ELSEWHERE.search(path):
            self._recorder.add_unknown(path)
        elif is_mindspore(path):
            self._call_of_mindspore(path)
        else:
            self._call_of_missing_package(path, [*args, *kwargs.values()])
        if not operators.is_inert(path) and any(
            instrumenting.is_attempted(frame.f_code.co_filename, line) for frame, line in stack.current()
        ):
            self._journal.note_guess(path, is_success=True)

    def built(self, kind: type) -> None:
        self._networks.add(kind)

    def _call_of_mindspore(self, path: str) -> None:
        self._recorder.use_backend(starts := operators.call_starts_backend(path), path)
        if starts and ".nn." in path:  # a real layer would run the `construct` of those inside it
            methods = (vars(base).get("construct") for kind in self._networks for base in kind.__mro__)
            self._note_not_run(methods, path)
            self._networks.clear()
        if starts:
            self._count_step()

    def _note_not_run(self, functions: Iterable[Any], path: str) -> None:
        for code in (each.__code__ for each in functions if type(each) is FunctionType):
            start = stack.absolute(code.co_filename), code.co_firstlineno
            if start[0] in self._journal.files:
                self._journal.note_detour("not run", [start], f"may be called by the placeholder {path}")

    def _count_step(self) -> None:
        line = stack.innermost()
        self._steps[line] += 1
        in_loop = any(isinstance(each, (ast.For, ast.While)) for each in lines.around(*line))
        if in_loop and self._steps[line] == _STEPS_OF_A_LOOP:
            self._stop_unless_settings_follow("it would run a network in a loop")

    def _call_of_missing_package(self, path: str, arguments: list[Any]) -> None:
        """It may make settings, or call a function that it is given, as ``fire.Fire(main)`` does."""
        package = path.partition(".")[0]
        if may_make_settings(package) and "(" not in path:
            self._recorder.add_unknown(path)
        elif is_built_on_mindspore(package) and "register" not in path:
            self._recorder.use_backend(None, path)
        self._note_not_run(arguments, path)

    def iterated(self, path: str) -> None:
        if _DATASET.search(path):
            self._stop_unless_settings_follow("it would begin to read a dataset")

    def lacked(self, name: str, cause: str) -> None:
        """The script asked for a name that this release lacks.

        It may only be testing which release it has. But to call a name that no release has is a mistake.
        """
        self._journal.failure = self._journal.new_call(name, cause)
        last = name.rpartition(".")[2]
        exists = any(each.name == last for listed in names.modules().values() for each in listed)
        if not exists and f".{last}(" in linecache.getline(*stack.innermost()):
            self._journal.add(self._journal.failure)
