"""Judge one run of a script: which values count as tried, which refusals are certain, and the exit code."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..analysis.imports import Project
from . import effective
from .doubts import Doubts
from .records import Call, Guess, Job, Notice, Refusal, Result, Trace, Unreached, place_of
from .unreached import Lookahead, shown_site

T = TypeVar("T")

_BY_WORDING = "the script decides by the wording of MindSpore's error, which is not simulated"
_STARTS_A_JOB = re.compile(r"it would run .*(python|\.py\b|\.sh\b|\b(msrun|mpirun|bash)\b)")


def _distinct(records: Iterable[T]) -> list[T]:
    return list({repr(record): record for record in records}.values())


def _rests_on(guess: Guess) -> str:
    file, line, _ = guess["stack"][0]
    return f"the placeholder {guess['source']} had to guess at {os.path.basename(file)}:{line}"


def _with_doubts(trace: Trace, doubts: Doubts) -> list[Call]:
    calls: list[Call] = []
    for number, call in enumerate(trace.calls):
        guesses = [(each, doubts.deciding(number) or doubts.giving(number, each)) for each in call["given"]]
        if not (call["error"] or any(guess for _, guess in guesses)) and (
            guess := doubts.withholding(number)
        ):
            guesses.append(({"name": f"{call['function']}.**", "value": None, "unchecked": None}, guess))
        calls.append({**call, "given": []})
        for given, guess in guesses:
            calls[-1]["given"].append(
                {**given, "unchecked": given["unchecked"] or (guess and _rests_on(guess))}
            )
    return calls


def _refusals(trace: Trace, calls: list[Call], doubts: Doubts, lookahead: Lookahead) -> Iterator[Refusal]:
    """One is certain unless a guess led to it, or to an earlier setting without which it would not be."""
    for number, call in enumerate(calls):
        if not (error := call["error"]):
            continue
        is_led = bool(doubts.deciding(number))
        named = [given for given in call["given"] if given["name"].rpartition(".")[2] in error]
        were_known = {given["name"] for given in trace.calls[number]["given"] if not given["unchecked"]}
        if not is_led and any(
            each["unchecked"] and each["name"] in were_known for each in named or call["given"]
        ):
            continue  # the value itself was a guess
        follows_doubt = any(given["unchecked"] for each in calls[:number] for given in each["given"]) or any(
            guess["calls_before"] <= number for guess in doubts.sites.values()
        )
        certain = not is_led and (call["fails_alone"] or not follows_doubt)
        caught = lookahead.survives(number)
        yield Refusal(
            function=call["function"], cause=error, certain=certain, caught=caught, **place_of(call)
        )


def _open_question(trace: Trace, result: Result, doubts: Doubts) -> str | None:
    """Why a run in which nothing is certainly refused is still no pass."""
    stop, summary = result["stop"], result["summary"]
    causes = [each["cause"] or "" for each in result["settings"] if each["status"] == "unchecked"]
    causes += (each["name"] for each in result["settings"] if each["status"] == "unchecked")
    causes += (guess["source"] for guess in doubts.sites.values())
    words = {*re.findall(r"\w+", " ".join(causes))}
    needed = [package for package in result["missing"] if package in words]
    install = f"; install {', '.join(needed)}" * bool(needed)
    if any(not each["caught"] for each in result["refusals"]):
        return f"a placeholder decides whether a setting is refused{install}"
    if summary["unchecked"] or doubts.sites:
        return f"a placeholder has a say in the settings{install}"
    if result["refusals"] and doubts.may_end_later():
        return "the script may give up later for a refusal that it has caught"
    if stop["reason"] == "blocked" and _STARTS_A_JOB.match(stop["cause"]):
        return "the script starts another, which needs a dry run of its own"
    if not summary["checked"]:
        return "no setting was reached"
    if stop["reason"] == "crash" or any(
        each["skipped"] or stop["reason"] != "training" for each in result["unreached"]
    ):
        return "settings may remain"
    if stop["reason"] == "error" and not (trace.ending["is_excused"] or doubts.explain_the_error()):
        return "the script fails, and neither for a missing file nor because of a placeholder"
    return None


def judge(job: Job, trace: Trace, project: Project, lookahead: Lookahead) -> Result:
    ending = trace.ending
    doubts = Doubts(trace, project, lookahead)
    calls = _with_doubts(trace, doubts)
    refusals = _distinct(_refusals(trace, calls, doubts, lookahead))
    by_wording = lookahead.tests_a_message()
    for each in refusals if by_wording else ():
        each["caught"] = True
    refused = sum(each["certain"] and not each["caught"] for each in refusals)
    stop = ending["stop"]
    unreached: list[Unreached] = []
    if not (refused and stop["reason"] == "refused"):
        guessed = lookahead.not_made(doubts.sites)
        unreached += (
            shown_site(site, f"may be called, since {_rests_on(doubts.sites[site])}", True)
            for site in guessed
        )
        unreached += lookahead.unreached(but_for=guessed)
    if stop["reason"] == "refused" and trace.calls and not (refused or by_wording):
        stop = {**stop, "reason": "error", "cause": "MindSpore refuses what a placeholder's guess led to"}
    for call in (call for call in calls if call["error"]):
        call["given"] = [given for given in call["given"] if given["unchecked"]]
    values = {
        (call["path"], call["line"], each["name"]): not each["unchecked"]
        for call in calls
        for each in call["given"]
    }
    checked = sum(values.values())
    warnings: Iterator[Notice] = (
        {"cause": text, **place_of(call)} for call in calls for text in call["warnings"]
    )
    result: Result = {
        "format": 1,
        "script": job.script,
        "profile": job.profile,
        "device": job.device,
        "ranks": job.rank.size,
        "rank": job.rank.number,
        "tried_ranks": [job.rank.number],
        "settings": list(effective.settings(calls, ending["reads"], job.profile)),
        "refusals": refusals,
        "warnings": _distinct(warnings),
        "variables": ending["variables"],
        "unreached": unreached,
        "missing": ending["missing"],
        "found": ending["found"],
        "stop": stop,
        "output": trace.output,
        "no_verdict": None,
        "tried": {},
        "summary": {
            "checked": checked,
            "unchecked": len(values) - checked,
            "refused": refused,
            "exit_code": 1,
        },
    }
    if not refused:
        result["no_verdict"] = _BY_WORDING if by_wording else _open_question(trace, result, doubts)
        result["summary"]["exit_code"] = 2 if result["no_verdict"] else 0
    return result
