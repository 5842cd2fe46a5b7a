"""Load the reference afresh, under the name ``mindspore``."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType

from ..contract import DEVICES
from ..contract.releases import DEFAULT_PROFILE, resolve
from ..errors import UsageError
from . import environment, modules
from .modules import NAME


def _load(profile: str, devices: str) -> ModuleType:
    reference = importlib.util.find_spec("mscontext")
    spec = reference and importlib.util.spec_from_file_location(NAME, reference.origin)
    if not (spec and spec.loader):
        raise ImportError("the package mscontext, which comes with msconform, is missing")
    module = sys.modules[NAME] = importlib.util.module_from_spec(spec)
    with environment.changed(MSCONTEXT_PROFILE=profile, MSCONTEXT_DEVICES=devices):
        spec.loader.exec_module(module)
    return module


def _devices(devices: str | Iterable[str]) -> str:
    spellings = {device.lower(): device for device in DEVICES}
    names = devices.split(",") if isinstance(devices, str) else list(devices)
    for name in names:
        if str(name).strip().lower() not in spellings:
            raise UsageError(f"{name!r} is no device; choose from {', '.join(DEVICES)}")
    return ",".join(["CPU", *(spellings[name.strip().lower()] for name in names)])


@contextlib.contextmanager
def standin(profile: str = DEFAULT_PROFILE, devices: str | Iterable[str] = DEVICES) -> Iterator[ModuleType]:
    """Make ``mindspore`` a new reference of one release. Modules and variables are put back afterwards."""
    if not isinstance(profile, str):
        raise UsageError(f"give the profile as a string, not as {profile!r}: the number 2.10 is 2.1")
    resolve(profile)  # refuses what is no version
    with environment.kept(), modules.hidden() as earlier:
        module = _load(profile, _devices(devices))
        with modules.redirected(earlier, module):
            yield module
