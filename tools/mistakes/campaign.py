"""Run the cases against each mistake until one fails."""

from __future__ import annotations

import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from msconform.contract.cases import Case, Rule, build_case
from msconform.contract.values import CWD
from msconform.engine import Options, Run
from msconform.engine.judge import judge
from msconform.engine.observation import without_texts

from .catalogue import Mutant
from .wrappers import Mistake

MOST_CASES = 300  # for one mistake; all of them would take minutes for each that is missed
_ROOT = Path(__file__).parents[2]
_WITNESS = Rule("witness", "", "", {})
_MEASURED = re.compile("offload_(cpu|disk)_size")  # they differ from one process to the next


class Verdict(NamedTuple):
    outcome: Literal["caught", "missed", "unnoticeable"]
    case: str | None = None


def make_importable() -> None:
    """Let a worker import this package."""
    if str(_ROOT) not in os.environ.get("PYTHONPATH", "").split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(_ROOT), os.environ.get("PYTHONPATH"))))


def open_run(profile: str, level: str, module: str | None = None, jobs: int = 1) -> Run:
    """A run of the reference, or of a module, under the adapter that makes the mistakes."""
    os.environ["MISTAKES_MODULE"] = module or ""
    make_importable()
    return Run(
        Options(adapter=str(Path(__file__).with_name("adapter.py")), profile=profile, level=level, jobs=jobs)
    )


def _with(mistake: Mistake, case: Case) -> Case:
    return replace(case, env={**case.env, "MISTAKE": json.dumps(mistake)})


def _fails(run: Run, case: Case) -> bool:
    reply = run.observe(case)
    return "end" in reply or bool(judge(case, reply["steps"], run.options.level).mismatches)


def _likeliest_first(cases: Sequence[Case], words: Iterable[str]) -> Iterator[Case]:
    """The cases with each word in their id, word by word, and then the rest."""
    tried: set[str] = set()
    for word in (*words, ""):
        found = [case for case in cases if word in case.id and case.id not in tried]
        tried.update(case.id for case in found)
        yield from sorted(found, key=lambda case: not case.compares)


def catching_case(run: Run, mistake: Mistake, words: Iterable[str], most: int | None = None) -> str | None:
    """A case that passes without the mistake and fails with it. ``words`` only decide the order."""
    for case in itertools.islice(_likeliest_first(run.cases, words), most):
        runnable = not (case.watches_import or run.capabilities.obstacle(case))
        if runnable and _fails(run, _with(mistake, case)) and not _fails(run, case):
            return case.id
    return None


def _observations(run: Run, case: Case) -> Iterator[object]:
    for step, observed in zip(case.steps, run.observe(case)["steps"]):
        if not _MEASURED.search(step.text):
            # A refusal is the same one with or without the notice before it.
            yield observed.get("raised") or without_texts(observed)


def is_noticeable(run: Run, mutant: Mutant, reads: Sequence[str]) -> bool:
    """Whether the witness, followed by every read, goes differently with the mistake."""
    steps = [*mutant.witness, *({"call": read} for read in reads)]
    env = {"WITNESS": "w", "HOME": f"{CWD}/home"}
    data = {"target": mutant.subject.target, "steps": steps, "files": mutant.files, "env": env}
    case = build_case(_WITNESS, "witness", data, run.profile, "exact")
    if run.capabilities.obstacle(case):
        return False
    return repr(list(_observations(run, case))) != repr(list(_observations(run, _with(mutant.mistake, case))))


def verdict(run: Run, mutant: Mutant, reads: Sequence[str], lessons: dict[str, str]) -> Verdict:
    """`lessons` has, by kind of mistake, the name of the case that last caught one. It is tried first."""
    if not is_noticeable(run, mutant, reads):
        return Verdict("unnoticeable")
    subject, kind = mutant.subject, f"{mutant.family} {mutant.mistake['kind']} {mutant.mistake.get('how')}"
    words = [
        *(f"{each.name}/{lessons[kind]}" for each in reversed(subject.lineage()) if kind in lessons),
        f"{subject.name}/",
        f"{mutant.name.rpartition(' ')[2]}/",  # where it names a second key
        *(f"{each.name}/" for each in reversed(subject.lineage()[1:])),
        *subject.path[-1:],
        *(each.name for each in reversed(subject.lineage()[1:])),
    ]
    if case := catching_case(run, mutant.mistake, words, MOST_CASES):
        lessons[kind] = case.partition("/")[2]
    return Verdict("caught", case) if case else Verdict("missed")
