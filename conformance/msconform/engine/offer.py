"""What an implementation offers to cases: devices, real or simulated, and hooks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..contract import calls
from ..contract.cases import Case, Rule, build_case
from ..contract.suite import NATIVE_DEVICE
from ..profiles import DEFAULT_PROFILE, DEVICES
from .driver import Driver

_PROBE = Rule("probe", "", "", {})


def _can_select(driver: Driver, device: str) -> bool:
    data = {"target": None, "steps": [{"call": calls.write("set_context", device_target=device)}]}
    seen = driver.observe(build_case(_PROBE, device, data, DEFAULT_PROFILE, "core"))["steps"]
    return bool(seen) and "returned" in seen[0]


@dataclass(frozen=True)
class Offer:
    present: frozenset[str]  # there in every case
    simulated: frozenset[str]  # there when a case asks
    hooks: frozenset[str]
    never_absent: frozenset[str]

    @classmethod
    def find(cls, driver: Driver, ready: dict[str, Any], declared: Sequence[str] | None) -> Offer:
        """Take the user's word for the devices, else the adapter's, else try to select each."""
        simulated = frozenset(ready.get("simulated", ()))
        real = ready.get("devices")
        if real is None and (declared is None or simulated):
            real = [device for device in DEVICES if device == "CPU" or _can_select(driver, device)]
        present = frozenset(real or ())
        simulated -= present
        hooks = frozenset(ready.get("hooks", ()))
        if declared is None:
            return cls(present, simulated, hooks, present)
        return cls(frozenset(declared) - simulated, simulated & set(declared), hooks, present | set(declared))

    def to_simulate(self, case: Case) -> frozenset[str]:
        return case.devices - self.present

    def obstacle(self, case: Case) -> str | None:
        """Why a case cannot run here, if it cannot."""
        if lacking := self.to_simulate(case) - self.simulated:
            return f"needs the device {' and '.join(sorted(lacking))}"
        if unwanted := case.absent & self.never_absent:
            return f"needs a machine without {' or '.join(sorted(unwanted))}"
        if hooks := case.hooks - self.hooks - {NATIVE_DEVICE}:
            return f"needs the hook {' and '.join(sorted(hooks))}"
        if NATIVE_DEVICE in case.hooks - self.hooks and self.to_simulate(case):
            return f"needs a real {' and '.join(sorted(self.to_simulate(case)))}, not a simulated one"
        return None
