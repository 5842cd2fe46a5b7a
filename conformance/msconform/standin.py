"""A stand-in for MindSpore in its users' tests: the reference, loaded afresh under the name ``mindspore``.

pytest loads this module in every run. It does nothing until its fixture or its option is used.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any, Callable

import pytest

from .errors import UsageError
from .profiles import DEFAULT_PROFILE, DEVICES, nearest

__all__ = ["standin"]

_NAME = "mindspore"
_GONE = object()


def _is_mindspore(name: object) -> bool:
    return isinstance(name, str) and name.partition(".")[0] == _NAME


def _namespace(module: object) -> dict[str, Any]:
    """A module's globals, without waking one that loads lazily."""
    return object.__getattribute__(module, "__dict__") if issubclass(type(module), ModuleType) else {}


def _home(value: object) -> str:
    """The name of a module, or of the one that defines a function or class."""
    if issubclass(type(value), (FunctionType, type)):
        return str(getattr(value, "__module__", ""))
    return str(_namespace(value).get("__name__", ""))


def _native_environment() -> dict[str, str]:
    from .worker.observe import read_environment

    return {
        name: value for name, _, value in (os.fsdecode(each).partition("=") for each in read_environment())
    }


@contextlib.contextmanager
def _environment_kept() -> Iterator[None]:
    """``os.environ`` misses what is set at C level, as the import sets OMP_NUM_THREADS."""
    python, native = dict(os.environ), _native_environment()
    try:
        yield
    finally:
        for name in os.environ.keys() - python.keys():
            del os.environ[name]
        os.environ.update({name: value for name, value in python.items() if os.environ.get(name) != value})
        now = _native_environment()
        for name in (now.keys() | {"OMP_NUM_THREADS"}) - native.keys():  # Windows shows no C-level list
            os.unsetenv(name)
        for name, value in native.items():
            if now.get(name) != value:
                os.putenv(name, value)


def _forget_importers(before: set[str]) -> None:
    """Unload the new modules that hold parts of the stand-in, so that the next import runs them again."""
    new = {name: module for name, module in sys.modules.copy().items() if name not in before}
    stale = {name for name in new if _is_mindspore(name)}
    holds = {
        name: {name.rpartition(".")[0], *map(_home, list(_namespace(new[name]).values()))} for name in new
    }
    while more := {name for name in new.keys() - stale if holds[name] & stale}:
        stale |= more
    for name in stale:
        del sys.modules[name]
    for name in stale:
        package, _, child = name.rpartition(".")
        if _namespace(sys.modules.get(package)).get(child, _GONE) is new[name]:
            delattr(sys.modules[package], child)


@contextlib.contextmanager
def _modules_hidden() -> Iterator[dict[str, ModuleType]]:
    hidden = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_mindspore(name)}
    before = set(sys.modules)
    try:
        yield hidden
    finally:
        _forget_importers(before)
        sys.modules.update(hidden)


def _load(profile: str, devices: str) -> ModuleType:
    reference = importlib.util.find_spec("mscontext")
    spec = reference and importlib.util.spec_from_file_location(_NAME, reference.origin)
    if not (spec and spec.loader):
        raise ImportError("the package mscontext, which comes with msconform, is missing")
    module = sys.modules[_NAME] = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MSCONTEXT_PROFILE", profile)
        patch.setenv("MSCONTEXT_DEVICES", devices)
        spec.loader.exec_module(module)
    return module


def _counterparts(hidden: dict[str, ModuleType], fresh: ModuleType) -> dict[int, object]:
    """By id, what replaces each module, function and class of the MindSpore that was there before."""
    was_standin = _namespace(hidden.get(_NAME)).get("__file__") == fresh.__file__
    found: dict[int, object] = {}
    for name, old in hidden.items():
        if was_standin:
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
        new = sys.modules.get(name)
        if new is None and not was_standin:
            continue  # the rest of a real MindSpore stays as it is
        pairs = [(old, new), *((value, _namespace(new).get(key)) for key, value in _namespace(old).items())]
        for value, counterpart in pairs:
            if _is_mindspore(_home(value)) and counterpart is not None:
                found[id(value)] = counterpart
            elif _is_mindspore(_home(value)) and was_standin:
                found.setdefault(id(value), _GONE)  # this release lacks it
    return found


def _redirect(patch: pytest.MonkeyPatch, counterparts: dict[int, object]) -> None:
    """Point the globals of modules that have already imported MindSpore at the stand-in."""
    for name, module in sys.modules.copy().items():
        namespace = {} if _is_mindspore(name) else _namespace(module)
        for key in [key for key, value in namespace.copy().items() if id(value) in counterparts]:
            if (counterpart := counterparts[id(namespace[key])]) is _GONE:
                patch.delitem(namespace, key)
            else:
                patch.setitem(namespace, key, counterpart)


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
    nearest(profile)  # refuses what is no version
    with _environment_kept(), _modules_hidden() as hidden, pytest.MonkeyPatch.context() as patch:
        module = _load(profile, _devices(devices))
        if hidden:
            _redirect(patch, _counterparts(hidden, module))
        yield module


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("msconform").addoption(
        "--mindspore-standin",
        metavar="PROFILE",
        help="stand in for this MindSpore release during the whole run, so that test modules can import it",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    if (profile := early_config.known_args_namespace.mindspore_standin) is not None:
        stack = contextlib.ExitStack()
        early_config.add_cleanup(stack.close)
        try:
            stack.enter_context(standin(profile))
        except ValueError as error:
            raise pytest.UsageError(f"--mindspore-standin: {error}") from None


@pytest.fixture
def mindspore_standin(pytestconfig: pytest.Config) -> Iterator[Callable[..., ModuleType]]:
    """``mindspore_standin(profile, devices)`` makes ``mindspore`` a new reference until the test ends."""
    usual = pytestconfig.getoption("mindspore_standin", None) or DEFAULT_PROFILE
    with contextlib.ExitStack() as stack:

        def start(profile: str = usual, devices: str | Iterable[str] = DEVICES) -> ModuleType:
            return stack.enter_context(standin(profile, devices))

        yield start
