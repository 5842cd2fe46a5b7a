"""The cases of a key that the builds take on the CPU, though the docs reserve it for other devices."""

from __future__ import annotations

from ..keys import Key
from ..steps import Data
from .steps import RESTART, Derived, bare_case


def _if_ignored(data: Data) -> Data | None:
    """The case as it must be if the CPU may ignore the key, or None if it shows no effect of the key."""
    core = [step for step in data["steps"] if data["level"] == "core" and step.get("level") != "exact"]
    if any("raises" in step or step.get("compare") == "different" for step in core):
        return {**data, "level": "exact"}
    if not any("returns" in step or "env" in step for step in core):
        return None
    steps = [{**step, "level": "exact"} if "returns" in step else step for step in data["steps"]]
    return {
        **data,
        "steps": [{**step, "documented": {"env": {}}} if "env" in step else step for step in steps],
    }


def as_documented(key: Key, cases: Derived) -> Derived:
    """What level core cannot demand of the CPU, it demands of the key's first device.

    That takes one more case. Only a case that may follow the docs, as a whole, gets a twin of its own.
    """
    devices = key.inherited("x-documented-devices")
    moved: list[Data] = []
    for name, data in cases:
        relaxed = _if_ignored(data) if devices and name != "default" else None
        yield name, relaxed or data
        if relaxed and any("documented" in step for step in data["steps"]):
            yield f"{name}-on-{devices[0]}", {**data, "target": devices[0]}
        elif relaxed:
            moved.append(data)
    if moved:
        steps = [{**step, "accepts": False} for data in moved for step in (RESTART, *data["steps"])][1:]
        env = {name: value for data in moved for name, value in data.get("env", {}).items()}
        yield f"applies-on-{devices[0]}", bare_case(key, steps, target=devices[0], env=env)
