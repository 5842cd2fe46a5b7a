"""An adapter: the reference, with the written mistake that the variable WRITTEN_MISTAKE names."""

from __future__ import annotations

import os

from tools.mistakes import blind, interactions, planting  # noqa: F401 (the two register their mistakes)

from msconform.worker.adapters import reference
from msconform.worker.adapters.reference import *  # noqa: F403

_mistake = planting.WRITTEN[os.environ["WRITTEN_MISTAKE"]]


def simulate(devices: list[str]) -> None:  # type: ignore[no-redef]
    reference.simulate(devices)
    _mistake.plant(reference.implementation)  # type: ignore[attr-defined]


def reset() -> None:  # type: ignore[no-redef]
    planting.unwrap()
    reference.reset()
