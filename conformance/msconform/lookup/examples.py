"""A case in words: what it starts from, and what each step must do."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract.cases import Case
from ..contract.steps import OPTIONS, Step
from ..engine import wording
from ..text import literal

_HOOKS = {"initialize-backend": "the selected device starts"}
_CALLS_SHOWN = 5


def start(case: Case) -> dict[str, str]:
    """What must be there before the first step, by label."""
    found = {
        "devices": ", ".join(sorted(case.devices - {"CPU"})),
        "without": ", ".join(sorted(case.absent)),
        "variables": literal(dict(case.env)) if case.env else "",
        "files": literal(dict(case.files)) if case.files else "",
    }
    return {label: text for label, text in found.items() if text}


def _action(step: Step) -> str:
    if step.kind == "hook":
        return _HOOKS.get(step.message["hook"], step.text)
    if step.kind not in ("prepare", "snapshot"):
        return step.text
    more = len(step.group) - _CALLS_SHOWN
    calls = ", ".join(call.text for call in step.group[:_CALLS_SHOWN])
    return f"{step.kind} {calls}" + (f" and {more} more" if more > 0 else "")


def steps(case: Case) -> Iterator[tuple[str, str]]:
    """Each step, and what it must do. That is empty if nothing is expected of the step."""
    for step in case.steps:
        given = ((name, step.message[name]) for name in OPTIONS if name in step.message)
        options = ", ".join(name if value is True else f"{name} {literal(value)}" for name, value in given)
        judged = step.kind in ("call", "import", "compare")
        expected = wording.expectation(step.expected) if judged else ""
        if step.documented and (promised := wording.expectation(step.documented)) != expected:
            expected += f" (the docs: {promised})"
        yield _action(step) + (f" [{options}]" if options else ""), expected
