"""What a dotted name means in MindSpore, under each spelling that reaches it."""

from __future__ import annotations

from typing import Any

from ..contract.api import SET_PARALLEL
from . import catalogue
from .model import UNKNOWN

PACKAGE = "mindspore"
_CONSTANTS = {
    "GRAPH_MODE": 0,
    "PYNATIVE_MODE": 1,
    "STRICT": 0,
    "COMPATIBLE": 1,
    "LAX": 2,
    "RELEASE": 0,
    "DEBUG": 1,
}
_EXPORTED_AT_THE_TOP = ("parallel", "runtime")


def _inside(dotted: str) -> list[str] | None:
    package, *parts = dotted.split(".")
    return parts if package == PACKAGE and parts else None


def _is_top(modules: list[str]) -> bool:
    # Many of MindSpore's modules import `context`, and scripts take it from them.
    return modules in ([], ["device_manager"]) or modules[-1] == "context"


def _reaches(written: list[str], home: list[str]) -> bool:
    """Whether the modules as written lead to a function of the modules `home`."""
    if not home:
        return _is_top(written) or written[0] == "parallel"
    if not written:
        return home[0] in _EXPORTED_AT_THE_TOP and not home[-1].startswith("_")
    return written[: len(home)] == home or written == home[:1] == ["parallel"]


def function(dotted: str) -> str | None:
    """The name that the schemas have for a function."""
    if parts := _inside(dotted):
        for name in catalogue.functions().get(parts[-1], ()):
            if _reaches(parts[:-1], name.split(".")[:-1]):
                return name
    return None


def constant(dotted: str) -> Any:
    parts = _inside(dotted)
    if not parts:
        return UNKNOWN
    if parts[-2:-1] == ["ParallelMode"]:
        modes = catalogue.every_key()[f"{SET_PARALLEL}.parallel_mode"].schema["enum"]
        return next((mode for mode in modes if mode.upper() == parts[-1]), UNKNOWN)
    return _CONSTANTS.get(parts[-1], UNKNOWN) if _is_top(parts[:-1]) else UNKNOWN
