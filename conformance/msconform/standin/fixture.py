"""The stand-in for pytest. pytest loads this in every run, and it does nothing until it is asked for."""

from __future__ import annotations

import contextlib
import inspect
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Callable

import pytest

from ..contract import DEVICES
from . import environment, modules
from .loader import project_profile, standin

_restoring: set[object] = set()  # the tests whose state will be restored


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("msconform")
    group.addoption(
        "--mindspore-standin",
        metavar="PROFILE",
        help="stand in for this MindSpore release during the whole run, so that test modules can import it",
    )
    group.addoption(
        "--mindspore-placeholders",
        action="store_true",
        help="give every stand-in placeholders for the rest of MindSpore, and communication.init()",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    options = early_config.known_args_namespace
    if (profile := options.mindspore_standin) is not None:
        stack = contextlib.ExitStack()
        early_config.add_cleanup(stack.close)
        try:
            stack.enter_context(standin(profile, placeholders=options.mindspore_placeholders))
        except ValueError as error:
            raise pytest.UsageError(f"--mindspore-standin: {error}") from None


@pytest.hookimpl(tryfirst=True)
def pytest_fixture_setup(fixturedef: pytest.FixtureDef[object], request: pytest.FixtureRequest) -> None:
    """Restore the state from before a test's first fixture, after its last one has ended.

    The stand-in and ``monkeypatch`` each put back what they found, which may be the other's change.
    """
    if fixturedef.scope != "function" or request.node in _restoring:
        return
    if "mindspore_standin" in (fixturedef.argname, *request.fixturenames):
        stack = contextlib.ExitStack()
        _restoring.add(request.node)
        stack.callback(_restoring.remove, request.node)
        stack.enter_context(environment.kept())
        stack.enter_context(modules.kept())
        request.node.addfinalizer(stack.close)


@pytest.fixture
def mindspore_standin(
    pytestconfig: pytest.Config, request: pytest.FixtureRequest
) -> Iterator[Callable[..., ModuleType]]:
    """``mindspore_standin(profile, devices)`` makes ``mindspore`` a new reference until the test ends."""
    usual = pytestconfig.getoption("mindspore_standin", None)
    everywhere = bool(pytestconfig.getoption("mindspore_placeholders", False))
    with contextlib.ExitStack() as stack:

        def start(
            profile: str | None = usual,
            devices: str | Iterable[str] = DEVICES,
            *,
            placeholders: bool = everywhere,
            ranks: int = 1,
        ) -> ModuleType:
            profile = (
                project_profile(Path(inspect.getfile(request.module)).parent) if profile is None else profile
            )
            return stack.enter_context(standin(profile, devices, placeholders=placeholders, ranks=ranks))

        yield start
