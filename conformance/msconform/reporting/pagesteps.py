"""The steps of a case as the page shows them, in words for a reader who has not seen a rule file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..engine import wording
from ..engine.records import Observation, Result, StepRecord

_KINDS = {
    "import": "Imports the implementation in a new process.",
    "prepare": "Makes a series of calls, which may succeed or fail. Only what they leave behind counts.",
    "snapshot": "Reads the settings and keeps what each read gives, for a later “compare”.",
    "compare": "Makes the reads of the last “snapshot” again, to see what the steps since then have changed.",
    "restart": "Goes on in a new process and a new folder, where nothing of the earlier steps should remain.",
    "hook initialize-backend": "Starts the device, as a program's first computation does.",
}
_OPTIONS = {
    "thread": "Runs in a new thread.",
    "subclasses": "Passes each text, number, list, tuple and dict as an instance of a subclass.",
    "empty": "Empties the lists and dicts among the arguments after the call, as a caller may.",
}
_WATCHED = {
    "arguments": "The lists and dicts that were passed must stay as they were.",
    "process": "The process must stay as it was: its umask, folder, signal handlers and the like.",
}
_UNJUDGED = ("prepare", "snapshot", "restart")


class Step(NamedTuple):
    call: str
    state: str  # "passes", "differs", "no result", or empty if it ran and was not judged
    explanation: str
    calls: list[str]  # of a step that makes several, if the report lists them
    sides: list[tuple[str, str]]  # expected and observed
    notes: list[tuple[str, str]]


def _explanation(step: StepRecord) -> Iterator[str]:
    if step["call"] in _KINDS:
        yield _KINDS[step["call"]]
    elif "(" not in step["call"]:
        yield "Looks the name up, without calling it."
    if changes := [wording.variable(*change) for change in step.get("setenv", {}).items()]:
        yield f"Just before, the case {' and '.join(changes)}."
    if paths := step.get("replace"):
        changes = [f"{'removes' if new is False else 'writes'} {name}" for name, new in paths.items()]
        yield f"Just before, the case {' and '.join(changes)}."
    if "cd" in step:
        yield f"From here on, the working folder is {step['cd']}."
    yield from (text for option, text in _OPTIONS.items() if step.get(option))
    yield from (_WATCHED.get(name, f"Watches the {name}.") for name in step.get("watch", ()))


def _observed(step: StepRecord, seen: Observation) -> str:
    text, outcome = wording.observation(seen), wording.observed_outcome(seen)
    if step["call"] == "compare" and "changed" not in seen:
        return text.replace(outcome, "no read has changed", 1)
    if "returned" in seen and (step["call"] in _KINDS or "(" not in step["call"]):
        return text if step.get("outcome") == "returns" else text.replace(outcome, "succeeds", 1)
    wanted = step["expected"].partition(";")[0].split()
    bases = [name for name in seen.get("raised", ()) if name in wanted]
    if bases and bases[0] != seen["raised"][0]:
        return text.replace(outcome, f"{outcome}, a kind of {bases[0]}", 1)
    return text


def as_accepted(result: Result) -> Result:
    """A case that passed by following the docs, with their outcome as the expected one."""
    if result.get("saw") != "docs":
        return result
    steps = [step.copy() for step in result["steps"]]
    for step in steps:
        if documented := step.get("documented"):
            step["expected"] = documented
            step["outcome"] = "raises" if documented.startswith("raises") else "returns"
    return {**result, "steps": steps}


def _step(result: Result, number: int, step: StepRecord) -> Step:
    """``step`` is the result's step of this number, as it was accepted."""
    seen = result["observed"][number] if number < len(result["observed"]) else None
    whole = (step["expected"], _observed(step, seen) if seen else "no result")
    problems = [(p["expected"], p["observed"]) for p in result.get("problems", ()) if p["step"] == number]
    if "culprit" in result and result["culprit"]["step"] == number:
        problems.append(("no call changes what is compared", wording.culprit(result["culprit"])))
    notes = []
    if problems and problems != [whole] and step["call"] != "compare":
        notes += [("All expected", whole[0]), ("All observed", whole[1])]
    if "documented" in step and result.get("saw") == "docs":
        notes.append(("Also accepted", f"{result['steps'][number]['expected']}, as the builds do"))
    elif "documented" in step:
        notes.append(("The docs say", step["documented"]))
    if seen:
        said = [seen.get("message"), *(warning.get("text") for warning in seen.get("warnings", ()))]
        notes += [("It said", text) for text in said if text]
    unjudged = step["call"] in _UNJUDGED
    state = "differs" if problems else "no result" if not seen else "passes"
    return Step(
        step["call"],
        "" if state == "passes" and (unjudged or "end" in result) else state,
        " ".join(_explanation(step)),
        step.get("calls", []),
        problems or ([] if unjudged else [whole]),
        notes,
    )


def steps(result: Result) -> list[Step]:
    return [_step(result, number, step) for number, step in enumerate(as_accepted(result)["steps"])]


def is_spelt_out(result: Result) -> bool:
    """Whether the report holds every call of a case, as a reproducer needs."""
    return all("calls" in step for step in result["steps"] if step["call"] in ("prepare", "snapshot"))


def gist(result: Result) -> str:
    """What a case expects, if a few words can say it: "accepted", "raises ValueError" or "returns 1000"."""
    steps = as_accepted(result)["steps"]
    if any(step["call"] in _KINDS for step in steps):
        return ""
    outcomes = [(step.get("outcome"), step["expected"].partition(";")[0]) for step in steps]
    if refusals := [words for kind, words in outcomes if kind in ("raises", "missing")]:
        return ", ".join(dict.fromkeys(refusals))
    if result["id"].endswith("/exists"):
        return "exists"
    own = outcomes[1:] if len(steps) > 1 and "device_target" in steps[0]["call"] else outcomes
    return own[0][1] if len(own) == 1 and own[0][0] == "returns" else "accepted"
