"""Answer the script's questions to placeholders, and notice when it uses one to begin training.

A placeholder stands for a part of MindSpore that is not simulated, or for a package that is not installed.
When the script asks for one's truth or length, as in ``if net.training:``, the answer is a guess.
"""

from __future__ import annotations

import ast
import linecache
import re
from collections import Counter
from typing import Any, TypeVar, cast

from ...analysis import lines
from ...contract import names
from ...standin.placeholders import Listener
from . import stack
from .journal import Journal
from .recorder import Recorder

T = TypeVar("T")

_MAX_REPEATS = 1_000  # of one answer at one line, which ends ``while placeholder:``
_TRAINS = re.compile(
    r"\bModel\(\)\.(train|fit|eval|predict|build|infer_\w+_layout)$"
    r"|^mindspore\b.*\.(grad|value_and_grad|GradOperation\(\)|data_sink|\w*TrainOneStep\w*)\(\)$"
)
_DATASET = re.compile(r"mindspore\.dataset\..*\)$|create_(dict|tuple)_iterator\(\)$")
_COMPUTES = re.compile(
    r"mindspore\.nn\.(?!CellList)[\w.]+\(\)$"
    r"|mindspore\.(ops|mint)(\.functional)?\.(add|sub|mul|div|matmul|(Add|Sub|Mul|Div|MatMul)\(\))$"
)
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

    def guess(self, usual: T, other: T) -> T:
        """Choose between the likelier answer and its opposite, and note that the run now rests on a guess."""
        line = stack.innermost()
        if isinstance(usual, bool) and (needed := lines.needed_answer(*line)) is not None:
            return cast(T, needed)  # as in an assert: the other answer would only raise
        self._journal.note_guess()
        self._answers[line] += 1
        first, second = (other, usual) if self._journal.job.invert_guesses else (usual, other)
        loops_forever = isinstance(usual, bool) and self._answers[line] % _MAX_REPEATS == 0
        return second if loops_forever else first

    def exists(self, name: str) -> bool:
        """A placeholder has every attribute, but that is a guess under `hasattr` or in a guarded import."""
        file, line = stack.innermost()
        text = linecache.getline(file, line)
        asks = ("hasattr(" in text and f"'{name}'" in text.replace('"', "'")) or (
            _NESTED_IMPORT.match(text) and name in text and lines.imports_optionally(file, line)
        )
        return self.guess(True, False) if asks else True

    def _stop_unless_settings_follow(self, cause: str) -> None:
        if not self._journal.awaits_settings():
            self._journal.stop("training", cause, at_loop=True)

    def called(self, path: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        if _TRAINS.search(path):
            self._journal.stop("training", "training or evaluation would begin")
        elif path == "mindspore.mint.distributed.init_process_group":
            self._recorder.init()
        elif _SETS_ELSEWHERE.search(path):
            self._recorder.add_unknown(path)
        elif _COMPUTES.match(path) and args:
            self._recorder.run_operator()
            line = stack.innermost()
            self._steps[line] += 1
            in_loop = any(isinstance(each, (ast.For, ast.While)) for each in lines.around(*line))
            if in_loop and self._steps[line] == _STEPS_OF_A_LOOP:
                self._stop_unless_settings_follow("it would run a network in a loop")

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
