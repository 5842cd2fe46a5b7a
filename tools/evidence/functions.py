"""Upstream's public functions, and which of them the cases call."""

from __future__ import annotations

from collections.abc import Sequence

from msconform.contract import names
from msconform.contract.cases import Case


def _public(profile: str) -> dict[str, names.Name]:
    members = (name for module in names.modules() for name in names.members(module, profile).values())
    return {name.path: name for name in members if name.kind in ("function", "class")}


def required(profile: str) -> list[str]:
    """The public functions and classes of a profile that need a case."""
    return [path for path, name in _public(profile).items() if not name.left_out]


def left_out(profile: str) -> list[str]:
    return [path for path, name in _public(profile).items() if name.left_out]


def uncovered(profile: str, cases: Sequence[Case]) -> list[str]:
    """The required ones that no case uses, apart from a case which expects them to be missing."""
    steps = (step for case in cases for step in case.steps if not step.expected.missing)
    called = {step.call.function for step in steps if step.call}
    used = called | {function.rpartition(".")[0] for function in called}  # ParallelMode.STAND_ALONE
    return [path for path in required(profile) if path not in used]
