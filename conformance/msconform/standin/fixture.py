"""The stand-in for pytest. pytest loads this in every run, and it does nothing until it is asked for."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Callable

import pytest

from ..contract import DEVICES
from ..contract.releases import DEFAULT_PROFILE
from .loader import standin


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
