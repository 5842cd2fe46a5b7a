"""Environment variables that a run treats specially."""

from __future__ import annotations

import os
from collections.abc import Iterable

from ..contract import variables
from ..contract.releases import DEFAULT_PROFILE

_KNOWN = variables.of(DEFAULT_PROFILE).values()

#: Written by a real device as it starts. No case judges them, and the report names those that changed.
DEVICE_SETUP = frozenset(each.name for each in _KNOWN if each.is_written_by_device)

# A real device must find its installation, whatever a case does with these.
_KEPT = {each.name for each in _KNOWN if "device" in each.stages and "call" not in each.stages}
# Any other of MindSpore's could change what a case sees. The last turns warnings off, or into errors.
_HIDDEN = {*(each.name for each in _KNOWN), "PYTHONWARNINGS"}


def inherited(named: Iterable[str]) -> dict[str, str]:
    """The user's environment, less MindSpore's variables and those that the rules name."""
    hidden = _HIDDEN.union(named) - _KEPT
    return {name: value for name, value in os.environ.items() if name not in hidden}
