"""Run the script, set aside what rests on a placeholder's guess, and come to a verdict."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from . import effective
from .process import traces
from .records import Call, Given, Job, Notice, Refusal, Result, Stop, Summary, Trace, Unreached, place_of
from .unreached import Lookahead

T = TypeVar("T")

_GUESSED = "it may depend on what a placeholder stands for"


def _distinct(records: Iterable[T]) -> list[T]:
    return list({repr(record): record for record in records}.values())


def _site(call: Call) -> tuple[Any, ...]:
    return call["path"], call["line"], call["function"]


def _doubted(given: Given) -> Given:
    return {**given, "unchecked": given["unchecked"] or _GUESSED}


def _confirmed(first: list[Call], second: list[Call]) -> Iterator[Call]:
    """The calls of the first run, in which a value is unchecked unless the second run gave it too."""
    values = {(_site(call), repr(given)) for call in second for given in call["given"]}
    for call in first:
        given = [
            each if not call["after_guess"] or (_site(call), repr(each)) in values else _doubted(each)
            for each in call["given"]
        ]
        yield {**call, "given": given}


def _only_in(second: list[Call], first: list[Call]) -> Iterator[Call]:
    """What only the other answers of the placeholders lead to."""
    names = {(_site(call), given["name"]) for call in first for given in call["given"]}
    for call in second:
        if given := [_doubted(each) for each in call["given"] if (_site(call), each["name"]) not in names]:
            yield {**call, "given": given, "warnings": []}


def _refused_alike(call: Call, twin: Call) -> bool:
    """Whether both runs have this error, and it is not about a value in which they differ."""
    error = call["error"] or ""
    named = [given for given in call["given"] if given["name"].rpartition(".")[2] in error]
    return twin["error"] == error and all(given in twin["given"] for given in named or call["given"])


def _refusals(calls: list[Call], others: list[Call]) -> Iterator[Refusal]:
    """A refusal is certain if the other run has it too, and nothing at all if the value was a guess."""
    for call in calls:
        if error := call["error"]:
            twins = [other for other in others if _site(other) == _site(call)]
            certain = not call["after_guess"] or any(_refused_alike(call, twin) for twin in twins)
            if certain or not twins or any(twin["given"] == call["given"] for twin in twins):
                yield {"function": call["function"], "cause": error, "certain": certain, **place_of(call)}


def _compare(first: Trace, second: Trace) -> tuple[list[Call], list[Refusal]]:
    """The accepted calls and the refusals that two runs with opposite guesses support."""
    refusals = list(_refusals(first.calls, second.calls))
    calls = list(_confirmed(first.calls, second.calls))
    if not any(refusal["certain"] for refusal in refusals):  # the second run goes on past a refusal
        calls += _only_in(second.calls, first.calls)
        refusals += [{**each, "certain": False} for each in _refusals(second.calls, first.calls)]
    for call in calls:
        if call["error"]:
            call["given"] = [given for given in call["given"] if given["unchecked"]]
    return calls, _distinct(refusals)


def _summary(calls: list[Call], refusals: list[Refusal], stop: Stop, unreached: list[Unreached]) -> Summary:
    values = {(_site(call), each["name"]): not each["unchecked"] for call in calls for each in call["given"]}
    checked, refused = sum(values.values()), sum(refusal["certain"] for refusal in refusals)
    reason = stop["reason"]
    missed = [each for each in unreached if (reason, each["skipped"]) != ("training", False)]
    cut_short = reason == "crash" or bool(missed)
    code = 1 if refused else 2 if refusals or cut_short or not checked else 0
    return {"checked": checked, "unchecked": len(values) - checked, "refused": refused, "exit_code": code}


def _past_the_last_setting(job: Job, variables: dict[str, str]) -> tuple[Trace, Trace]:
    """A loop over a dataset ends a run. If settings may follow it, the script is run again up to those."""
    while True:
        first, second = traces(job, variables)
        ahead = Lookahead(job, first).after_the_stop() if first.ending["at_loop"] else []
        if not (new := [site[:3] for site in ahead if site[:3] not in job.awaited]):
            return first, second
        job = job._replace(awaited=[*job.awaited, *new])


def dry_run(job: Job, variables: dict[str, str]) -> Result:
    first, second = _past_the_last_setting(job, variables)
    unreached = list(Lookahead(job, first).unreached())
    calls, refusals = _compare(first, second)
    ending = first.ending
    if ending["stop"]["reason"] == "refused" and any(refusal["certain"] for refusal in refusals):
        unreached = []
    elif ending["stop"]["reason"] == "refused":
        ending["stop"].update(
            {"reason": "error", "cause": "MindSpore refuses what a placeholder's guess led to"}
        )
    warnings: Iterator[Notice] = (
        {"cause": text, **place_of(call)} for call in calls for text in call["warnings"]
    )
    return {
        "format": 1,
        "script": job.script,
        "profile": job.profile,
        "device": job.device,
        "ranks": job.ranks,
        "settings": list(effective.settings(calls, ending["reads"], job.profile)),
        "refusals": refusals,
        "warnings": _distinct(warnings),
        "variables": ending["variables"],
        "unreached": unreached,
        "missing": ending["missing"],
        "found": ending["found"],
        "stop": ending["stop"],
        "output": first.output,
        "summary": _summary(calls, refusals, ending["stop"], unreached),
    }
