"""Load the reference afresh, under the name ``mindspore``."""

from __future__ import annotations

import contextlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from ..contract import DEVICES
from ..contract.releases import DEFAULT_PROFILE, PROFILES, resolve
from ..errors import UsageError
from . import environment, modules
from .modules import NAME
from .placeholders import Listener


def reference_spec(name: str = NAME) -> ModuleSpec:
    """How to load the reference under another name."""
    reference = importlib.util.find_spec("mscontext")
    spec = reference and importlib.util.spec_from_file_location(name, reference.origin)
    if not spec:
        raise ImportError("the package mscontext, which comes with msconform, is missing")
    return spec


def _keep_names_in_context(module: ModuleType, profile: str) -> None:
    """The reference has every name of ``context`` at its top level too, and MindSpore has only some."""
    from ..contract.names import lacks  # not at the top, since pytest loads this module in every run

    for name in vars(module.context).keys() & module.__all__:
        if lacks("", name, profile):
            module.__all__.remove(name)
            delattr(module, name)


def load(profile: str, devices: Iterable[str], name: str = NAME) -> ModuleType:
    """Run the reference's import, and leave it in ``sys.modules``."""
    spec = reference_spec(name)
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with environment.changed(MSCONTEXT_PROFILE=profile, MSCONTEXT_DEVICES=",".join(["CPU", *devices])):
        spec.loader.exec_module(module)
    _keep_names_in_context(module, resolve(profile)[0])
    return module


def project_profile(folder: Path) -> str:
    """The release that `check` judges a folder by. Of several it is the newest, which pip would install."""
    from ..project.settings import (  # not at the top, since pytest loads this module in every run
        Projects,
        Settings,
    )

    settings = Projects(Settings()).settings(folder)
    if settings.unknown_release:
        raise UsageError(f"{settings.unknown_release.partition('; ')[0]}; give the stand-in a profile")
    return (
        DEFAULT_PROFILE if settings.is_inferred and settings.profiles == PROFILES else settings.profiles[-1]
    )


def _devices(devices: str | Iterable[str]) -> list[str]:
    spellings = {device.lower(): device for device in DEVICES}
    names = devices.split(",") if isinstance(devices, str) else list(devices)
    for name in names:
        if str(name).strip().lower() not in spellings:
            raise UsageError(f"{name!r} is no device; choose from {', '.join(DEVICES)}")
    return [spellings[name.strip().lower()] for name in names]


@contextlib.contextmanager
def _with_placeholders(profile: str, devices: list[str], ranks: int) -> Iterator[ModuleType]:
    from ..launch.rank import Rank  # not at the top, since pytest loads this module in every run
    from .other_modules import OtherModules

    others = OtherModules(resolve(profile)[0], Rank.of(0, ranks), Listener())
    with others.installed():
        module = load(profile, devices)
        others.complete(module)
        yield module


@contextlib.contextmanager
def standin(
    profile: str | None = None,
    devices: str | Iterable[str] = DEVICES,
    *,
    placeholders: bool = False,
    ranks: int = 1,
) -> Iterator[ModuleType]:
    """Make ``mindspore`` a new reference of one release. Modules and variables are put back afterwards.

    The default release is that of the project in the working folder. With `placeholders` the rest of
    MindSpore can be imported too, and ``communication.init()`` starts the simulated backend as rank 0 of
    `ranks`.
    """
    profile = project_profile(Path.cwd()) if profile is None else profile
    if not isinstance(profile, str):
        raise UsageError(f"give the profile as a string, not as {profile!r}: the number 2.10 is 2.1")
    resolve(profile)  # refuses what is no version
    if type(ranks) is not int or ranks < 1:
        raise UsageError(f"ranks must be a whole number above 0, not {ranks!r}")
    if ranks > 1 and not placeholders:
        raise UsageError("ranks needs placeholders=True, which brings communication.init()")
    chosen = _devices(devices)
    with environment.kept(), modules.hidden() as earlier, contextlib.ExitStack() as stack:
        if placeholders:
            module = stack.enter_context(_with_placeholders(profile, chosen, ranks))
        else:
            module = load(profile, chosen)
        with modules.redirected(earlier, module):
            yield module
