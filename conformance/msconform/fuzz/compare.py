"""Turn what one side did into expectations, and judge the other side by them as a rule would."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from ..contract.cases import Case
from ..contract.steps import ANY_NAME, Expectation
from ..contract.values import ANYTHING, Between, Pattern
from ..engine import wording
from ..engine.judge import judge
from ..engine.records import Aspect, Observation, Reply
from ..worker.wire import decode
from .sequence import Action, Sequence

# Until they are set, these depend on the machine or are not initialised. A size of zero unsets them again.
_UNDEFINED = (
    "runtime_num_threads",
    "offload_cpu_size",
    "offload_disk_size",
    "enable_offloading_packed_experts",
)
_ZERO_SIZE = re.compile(r"0\.0*GB")
_TIME_STAMP = re.compile(r"(<cwd>/.*\.)\d{10}", re.DOTALL)


@dataclass(frozen=True)
class Difference:
    sequence: Sequence  # it ends with the action on which the two sides differ
    expected: list[Expectation]  # for the selection of the target, then for each action
    aspects: frozenset[Aspect]
    tested: str  # what each side did there, in words
    against: str
    outcomes: frozenset[str] = frozenset()  # of the two sides there: returned, raised or missing
    reversed: bool = False  # the other side did not finish, so the expectations are the tested side's

    @property
    def symptom(self) -> tuple[int, str, str]:
        return len(self.sequence.actions), self.tested, self.against


def is_comparable(read: str) -> bool:
    """Whether a read gives the same on every machine, whatever came before."""
    return not any(f'"{key}"' in read for key in _UNDEFINED)


def _is_plain(value: Any) -> bool:
    """Whether the wire carried all of a value."""
    if isinstance(value, (list, tuple, dict)):
        return all(map(_is_plain, value.items() if isinstance(value, dict) else value))
    return value is None or isinstance(value, (int, float, str))


def _loosened(value: Any, read: str, undefined: set[str]) -> Any:
    """The value that a call returned, with a bound or a pattern for each part that the machine decides."""
    if isinstance(value, dict):
        return {key: _loosened(item, f'"{key}"', undefined) for key, item in value.items()}
    if isinstance(value, int) and any(f'"{key}"' in read for key in undefined):
        return ANYTHING if isinstance(value, bool) else Between(0, 2**64)
    if isinstance(value, str) and (stamped := _TIME_STAMP.fullmatch(value)):
        return Pattern(re.escape(stamped[1]) + r"\d+")
    return value if _is_plain(value) else ANYTHING


def _expectation(observed: Observation, read: str, selects: bool, undefined: set[str]) -> Expectation:
    notices = [warning["deprecation"] for warning in observed.get("warnings", ())]
    raised = observed.get("raised", [])
    return Expectation(
        returns=_loosened(decode(observed["returned"]), read, undefined)
        if "returned" in observed
        else ANYTHING,
        raises=tuple([name for name in raised if "." not in name] or raised)[
            :1
        ],  # its nearest built-in class
        missing="missing" in observed,
        # Selecting a device logs checks of its installation.
        warns=None if selects else (ANY_NAME,) * notices.count(False),
        deprecates=(ANY_NAME,) * any(notices),
        env=observed.get("env", {}),
        files=observed.get("files", {}),
    )


def _track(undefined: set[str], action: Action, observed: Observation) -> None:
    for path, value in action.settings().items():
        if path[-1] not in _UNDEFINED:
            continue
        if isinstance(value, str) and _ZERO_SIZE.fullmatch(value):
            undefined.add(path[-1])
        elif "returned" in observed and not any(
            not each["deprecation"] for each in observed.get("warnings", ())
        ):
            undefined.discard(path[-1])


def _expectations(sequence: Sequence, steps: list[Observation]) -> list[Expectation]:
    undefined = set(_UNDEFINED)
    found = [replace(_expectation(observed, "", True, undefined), deprecates=None) for observed in steps[:1]]
    for action, observed in zip(sequence.actions, steps[1:]):
        _track(undefined, action, observed)
        found.append(_expectation(observed, action.text or "", bool(action.selects), undefined))
    return found


def _in_words(reply: Reply, step: int) -> str:
    if step < len(reply["steps"]):
        return wording.observation(reply["steps"][step])
    return f"does not finish ({reply['end']['outcome']}: {reply['end']['detail']})"


def first_difference(sequence: Sequence, case: Case, tested: Reply, against: Reply) -> Difference | None:
    """After one difference the states may differ too, so the steps that follow it say nothing more."""
    expected = _expectations(sequence, against["steps"])
    common = min(len(tested["steps"]), len(expected))
    steps = tuple(replace(step, expected=each) for step, each in zip(case.steps[:common], expected))
    mismatches = judge(replace(case, steps=steps), tested["steps"][:common], "exact").mismatches
    # A rule cannot expect a change to the arguments or the process, so one that both sides make is let be.
    mismatches = [
        each
        for each in mismatches
        if not (
            each.aspect == "arguments" and each.names[0] in against["steps"][each.step].get("arguments", ())
        )
        and not (each.aspect == "process" and each.names[0] in against["steps"][each.step].get("process", ()))
    ]
    if not mismatches and len(tested["steps"]) == len(expected):
        return None
    step = mismatches[0].step if mismatches else common
    unfinished = step == len(expected)
    return Difference(
        replace(sequence, actions=sequence.actions[:step]),
        (_expectations(sequence, tested["steps"]) if unfinished else expected)[: step + 1],
        frozenset([each.aspect for each in mismatches if each.step == step] or ["outcome"]),
        _in_words(tested, step),
        _in_words(against, step),
        frozenset(
            name for reply in (tested, against) for each in reply["steps"][step : step + 1] for name in each
        ),
        unfinished,
    )
