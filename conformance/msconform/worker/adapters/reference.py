"""Adapter for the reference. It has a CPU, and pretends to have any other device that a case needs."""

from __future__ import annotations

import difflib  # noqa: F401 (the reference imports it for a refusal, and so would each forked case)

import mscontext as implementation
from mscontext import jobs, machine  # noqa: F401 (the worker finds the jobs here)

NAME = "reference"
VERSION = implementation.PROFILE
DEVICES = ["CPU"]
SIMULATED = ["GPU", "Ascend"]
HOOKS = ["native-device", "binds-cores", "pretends-cores"]

initialize_backend = machine.initialize_backend
reset = machine.reset


def simulate(devices: list[str]) -> None:
    machine.set_devices([*DEVICES, *devices])
