"""An adapter: the reference, with the written mistake that the variable WRITTEN_MISTAKE names."""

from __future__ import annotations

import os

import mscontext as implementation
from msconform.worker.adapters import reference
from mscontext import jobs  # noqa: F401 (the worker finds the jobs here)
from tools.mistakes import planting, sets  # noqa: F401 (the sets register their mistakes)

VERSION, DEVICES, SIMULATED, HOOKS = (
    reference.VERSION,
    reference.DEVICES,
    reference.SIMULATED,
    reference.HOOKS,
)


def initialize_backend() -> None:
    implementation.machine.initialize_backend()


def simulate(devices: list[str]) -> None:
    reference.simulate(devices)
    planting.WRITTEN[os.environ["WRITTEN_MISTAKE"]].plant(implementation)


def reset() -> None:
    planting.unwrap()
    reference.reset()
