"""Turn a case into the requests that a worker can take, and its replies into one."""

from __future__ import annotations

import itertools
import json
from collections.abc import Collection, Iterator, Sequence
from typing import Callable

from ..contract.cases import Case
from ..contract.steps import Step
from .driver import Driver, Request
from .records import Observation, Reply

_NOTHING: Observation = {"returned": None}


def _stretches(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """The steps between restarts. Each stretch starts from a new process state."""
    stretch: list[Step] = []
    for step in steps:
        if step.kind == "restart":
            yield stretch
        stretch = [] if step.kind == "restart" else [*stretch, step]
    yield stretch


def _messages(steps: Sequence[Step], foreign: bool = False) -> Iterator[str]:
    """As JSON. Only our own worker takes several calls as one step, and keeps a snapshot to compare with."""
    kept = False
    for step in steps:
        options = {name: value for name, value in step.message.items() if name != "each"}
        if foreign and step.group:
            yield from (json.dumps({**message, **options}) for message in step.message["each"])
        elif step.kind == "prepare":
            yield step.as_json(discard=True)
        elif step.kind == "snapshot":
            kept = True
            yield step.as_json(keep=True)
        elif step.kind == "compare" and kept:
            yield json.dumps({"again": True, **options})
        elif step.kind != "import":
            yield step.as_json()


def _request(case: Case, steps: Sequence[Step], simulate: Collection[str], foreign: bool = False) -> Request:
    return Request(list(_messages(steps, foreign)), case.env, case.files, sorted(simulate))


def _regrouped(steps: Sequence[Step], observed: list[Observation]) -> Iterator[Observation]:
    """One observation for each step that has finished, as our own worker would give it."""
    for step in steps:
        size = len(step.group) or 1
        taken, observed = observed[:size], observed[size:]
        if len(taken) < size:
            return
        joined: Observation = {**_NOTHING, "each": taken}
        if arguments := sorted({name for each in taken for name in each.get("arguments", ())}):
            joined["arguments"] = arguments
        if process := sorted({name for each in taken for name in each.get("process", ())}):
            joined["process"] = process
        yield joined if step.group else taken[0]


def _ask(driver: Driver, case: Case, steps: Sequence[Step], simulate: Collection[str]) -> Reply:
    foreign = driver.implementation.foreign
    watches_import = bool(steps) and steps[0].kind == "import"
    reply = driver.observe(_request(case, steps, simulate, foreign), watches_import)
    if foreign:
        reply["steps"] = list(_regrouped(steps, reply["steps"]))
    if (
        watches_import
        and len(steps) == 1
        and "SystemExit" in steps[0].expected.raises
        and driver.died_at_import
    ):
        return {"steps": [{"raised": ["SystemExit"]}]}  # native code ends the process without raising
    return reply


def _located(driver: Driver, case: Case, steps: Sequence[Step], simulate: Collection[str]) -> Reply:
    """A worker that dies takes its observations along, so shorter runs must show how far it got."""
    reply = _ask(driver, case, steps, simulate)
    if "end" in reply and not reply["steps"] and not driver.forks:
        for length in range(1, len(steps)):
            shorter = _ask(driver, case, steps[:length], simulate)
            if "end" in shorter:
                break
            reply["steps"] = shorter["steps"]
    return reply


def observe(driver: Driver, case: Case, simulate: Collection[str] = ()) -> Reply:
    """Run a case. The reply has an observation for each step, or fewer and an ``end``."""
    observed: list[Observation] = []
    for number, steps in enumerate(_stretches(case.steps)):
        reply = _located(driver, case, steps, simulate)
        observed += [_NOTHING.copy(), *reply["steps"]] if number else reply["steps"]
        if "end" in reply:
            return {"steps": observed, "end": reply["end"]}
    return {"steps": observed}


def observe_shared(
    driver: Driver, cases: Sequence[Case], simulate: Callable[[Case], Collection[str]]
) -> Iterator[Reply]:
    """Run cases in one process, with ``reset()`` for each restart. Ends early if that process is lost."""
    requests = [[_request(case, steps, simulate(case)) for steps in _stretches(case.steps)] for case in cases]
    replies = driver.observe_shared([request for each in requests for request in each])
    for each in requests:
        parts = list(itertools.islice(replies, len(each)))
        if len(parts) < len(each):
            return
        yield {"steps": [observed for part in parts for observed in (_NOTHING.copy(), *part)][1:]}
