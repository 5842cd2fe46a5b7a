"""Read the plan of a job from the words of one command."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..files.source import Span
from . import mpirun, msrun
from .options import is_flag
from .plan import Plan
from .words import GAP, Count, Word, count_of

_PYTHON = re.compile(r"python[\d.]*")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
#: Programs that only run the rest of the command, each with the options that take a value.
_WRAPPERS = {
    **dict.fromkeys(("nohup", "time", "exec", "command", "bash", "sh"), ()),
    "env": ("-u", "--unset"),
    "taskset": ("-c", "--cpu-list"),
    "numactl": ("-C", "-N", "-m"),
    "nice": ("-n",),
    "stdbuf": (),
}
_MINDFORMERS_LAUNCHER = "msrun_launcher.sh"
#: By their number, the options of msrun that its arguments after the first become.
_LAUNCHER_ARGUMENTS = {
    0: (),
    1: ("worker_num",),
    5: ("worker_num", "master_port", "log_dir", "join", "cluster_time_out"),
    8: (
        *("worker_num", "local_worker_num", "master_addr", "master_port"),
        *("node_rank", "log_dir", "join", "cluster_time_out"),
    ),
}


class Place(NamedTuple):
    """Where a command runs."""

    folders: Sequence[Path]  # in one of these
    is_scheduled: bool = False  # under a batch system
    ranks: int | None = None  # what the user says, for a command whose own number is not known


def _name(word: Word) -> str:
    return os.path.basename(word.text)


def is_program(name: str) -> bool:
    """Whether a command that begins with this word is read here."""
    name = os.path.basename(name)
    return name in _WRAPPERS or bool(_PYTHON.fullmatch(name))


def _unwrapped(words: Sequence[Word], variables: dict[str, Word]) -> Sequence[Word]:
    """The command itself, without ``nohup``, ``env`` and the like. Assignments go into `variables`."""
    place, with_a_value = 0, None
    while place < len(words):
        word = words[place]
        if _name(word) in _WRAPPERS:
            with_a_value = _WRAPPERS[_name(word)]
        elif _ASSIGNMENT.match(word.text):
            name, _, value = word.text.partition("=")
            variables[name] = Word(value, word.span)
        elif with_a_value is not None and is_flag(word):
            place += word.text in with_a_value
        else:
            break
        place += 1
    return words[place:]


def _take_script(plan: Plan, words: Sequence[Word]) -> None:
    """From ``python [OPTIONS] SCRIPT ARGS``, ``python -m MODULE ARGS`` or ``SCRIPT.py ARGS``."""
    is_python = bool(words and _PYTHON.fullmatch(_name(words[0])))
    words = words[is_python:]
    while is_python and words and is_flag(words[0]) and not plan.is_module:
        if words[0].text == "-c":
            return
        plan.is_module = words[0].text == "-m"
        words = words[1 + (words[0].text in ("-W", "-X")) :]
    if words and (words[0].text.endswith(".py") or (is_python and not words[0].text.endswith(GAP))):
        plan.script, plan.arguments = words[0], words[1:]


def _as_msrun(words: Sequence[Word]) -> Sequence[Word]:
    """The command that MindFormers' launcher makes of its arguments. Empty if that is not known."""
    names = _LAUNCHER_ARGUMENTS.get(len(words) - 2)
    if names is None or any(word.text == GAP for word in words[1:2]):
        return []
    given = dict(zip(names, words[2:]))
    if "worker_num" in given:
        given.setdefault("local_worker_num", given["worker_num"])
    try:
        task = [Word(text, words[1].span) for text in shlex.split(words[1].text)]
    except ValueError:
        return []
    options = (Word(f"--{name}={word.text}", word.span) for name, word in given.items())
    return [Word("msrun", words[0].span), *options, *task]


def read(words: Sequence[Word], span: Span, inherited: dict[str, Word], place: Place) -> Plan | None:
    """None for a command that starts no job."""
    plan = Plan("command", span, dict(inherited), place.folders)
    assumed = Count(place.ranks, "--ranks", span) if place.ranks else None
    words = _unwrapped(words, plan.variables)
    if words and _name(words[0]) == _MINDFORMERS_LAUNCHER:
        words = _as_msrun(words)
    program, rest = _name(words[0]) if words else "", words[1:]
    plan.is_simulated = bool(plan.value("MS_SIMULATION_LEVEL"))
    if program == "msrun":
        count = msrun.own_words(rest)
        plan.method, plan.options = "msrun", rest[:count]
        _take_script(plan, rest[count:])
        msrun.describe(plan, assumed)
    elif program in ("mpirun", "mpiexec"):
        count = mpirun.own_words(rest)
        plan.method, plan.options = "mpirun", rest[:count]
        _take_script(plan, _unwrapped(rest[count:], plan.variables))
        mpirun.describe(plan, assumed, place.is_scheduled)
    else:
        _take_script(plan, words)
        size = "MS_WORKER_NUM" if plan.value("MS_ROLE") else "RANK_SIZE"
        plan.ranks = (count_of(plan.variables[size], size) or assumed) if plan.value(size) else None
    return plan if plan.script or plan.method != "command" else None
