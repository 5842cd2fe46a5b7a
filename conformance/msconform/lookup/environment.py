"""What the schema says about an environment variable, and how that changes between releases."""

from __future__ import annotations

from collections.abc import Iterator

from ..contract import variables
from ..contract.releases import PROFILES, version_of
from ..contract.variables import STAGES, Variable


def replacement(variable: Variable) -> str:
    return f"; use {variable.replacement}" if variable.replacement else ""


def _refusal(variable: Variable) -> str:
    if not (refusal := variable.refusal):
        return ""
    outcome = {"SystemExit": "ends the process", "Exception": "raises"}.get(refusal.raises)
    return f"{refusal.accepted}; anything else {outcome or f'raises {refusal.raises}'} when {refusal.when}"


def facts(variable: Variable) -> dict[str, str]:
    """Its values, default and stages, as far as it has them."""
    ignored = "; any other counts as unset" * (variable.ignores_other_values and not variable.refusal)
    needs = (f"with {value}, the import needs {' and '.join(rest)}" for value, rest in variable.needs.items())
    found = {
        "documented": f"{variable.documented}{ignored}" if variable.documented else "",
        "accepted": _refusal(variable),
        "default": variable.default or "",
        "read": ", and ".join(STAGES[stage] for stage in variable.stages) or "by no release",
        "needs": "; ".join(needs),
    }
    return {label: text for label, text in found.items() if text}


def changes(old: Variable, new: Variable) -> Iterator[str]:
    """How a variable differs between two releases that read it."""
    before, after = facts(old), facts(new)
    for label in {**before, **after}:
        usual = {"default": "unstated", "needs": "nothing"}.get(label, "any text")
        if before.get(label) != after.get(label):
            yield f"{label}: {before.get(label, usual)} -> {after.get(label, usual)}"
    if new.standing == "deprecated" != old.standing:
        yield f"deprecated{replacement(new)}"


def history(name: str) -> Iterator[str]:
    """A line for each release in which a variable comes, changes or goes."""
    for previous, profile in zip(PROFILES, PROFILES[1:]):
        old, new = variables.of(previous)[name], variables.of(profile)[name]
        if old.is_read != new.is_read:
            events = ["first read" if new.is_read else f"no longer read{replacement(new)}"]
        else:
            events = list(changes(old, new)) if new.is_read else []
        yield from (f"{version_of(profile)}: {event}" for event in events)
