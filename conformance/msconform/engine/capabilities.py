"""What an implementation can do for a case: its devices, real or simulated, and its hooks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..contract import DEVICES, calls
from ..contract.cases import Case, Rule, build_case
from ..contract.features import ASSUMED, DEVICE_HOOKS, NATIVE_DEVICE
from ..contract.releases import DEFAULT_PROFILE
from . import exchange
from .driver import Driver
from .records import Ready

_PROBE = Rule("probe", "", "", {})


def _can_select(driver: Driver, device: str) -> bool:
    data = {"target": None, "steps": [{"call": calls.write("set_context", device_target=device)}]}
    observed = exchange.observe(driver, build_case(_PROBE, device, data, DEFAULT_PROFILE, "core"))["steps"]
    return bool(observed) and "returned" in observed[0]


@dataclass(frozen=True)
class Capabilities:
    present: frozenset[str]  # there in every case
    simulated: frozenset[str]  # there when a case asks
    hooks: frozenset[str]
    never_absent: frozenset[str]
    features: frozenset[str] = ASSUMED

    @classmethod
    def find(cls, driver: Driver, ready: Ready, declared: Sequence[str] | None) -> Capabilities:
        """Take the user's word for the devices, else the adapter's, else try to select each."""
        simulated = frozenset(ready.get("simulated", ()))
        real = ready.get("devices")
        if real is None and (declared is None or simulated):
            real = [device for device in DEVICES if device == "CPU" or _can_select(driver, device)]
        present = frozenset(["CPU", *(real or ())])
        simulated -= present
        # A case that names a feature as a hook does not take it for granted.
        hooks = frozenset([*ready.get("hooks", ()), *ready.get("supports", ())])
        hooks |= DEVICE_HOOKS if NATIVE_DEVICE in hooks else frozenset()
        features = frozenset(ready.get("supports", ASSUMED))
        if declared is None:
            return cls(present, simulated, hooks, present, features)
        named = frozenset(["CPU", *declared])
        return cls(named - simulated, simulated & named, hooks, present | named, features)

    def to_simulate(self, case: Case) -> frozenset[str]:
        return case.devices - self.present

    def obstacle(self, case: Case) -> str | None:
        """Why a case cannot run here, if it cannot."""
        if lacking := self.to_simulate(case) - self.simulated:
            return f"needs the device {' and '.join(sorted(lacking))}"
        if unwanted := case.absent & self.never_absent:
            return f"needs a machine without {' or '.join(sorted(unwanted))}"
        if features := (case.features - self.features) | (case.hooks & ASSUMED) - self.hooks:
            return f"needs a worker that supports {' and '.join(sorted(features))}"
        if hooks := case.hooks - self.hooks - DEVICE_HOOKS:
            return f"needs the hook {' and '.join(sorted(hooks))}"
        if case.hooks - self.hooks and self.to_simulate(case):
            return f"needs a real {' and '.join(sorted(self.to_simulate(case)))}, not a simulated one"
        return None
