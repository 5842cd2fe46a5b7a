"""The pytest plugin. It imports and collects nothing until ``--msconform`` asks for it."""

from __future__ import annotations

import pytest

_FLAGS = ("--msconform", "--msconform-self-check")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("msconform", "MindSpore context conformance")
    group.addoption(
        "--msconform",
        action="store_true",
        help="run the conformance suite, with the options of 'msconform run' (each also as --msconform-NAME)",
    )
    group.addoption(
        "--msconform-self-check",
        action="store_true",
        help="the same, but unless an implementation is named, default to level exact",
    )


def pytest_load_initial_conftests(parser: pytest.Parser, args: list[str]) -> None:
    if not any(flag in args for flag in _FLAGS):
        return
    from ..commands import common_options

    # Registered under a prefix, since other plugins own names such as --timeout and --profile.
    renamed = {f"--{name}": f"--msconform-{name}" for name in common_options.RUN}
    for name, settings in common_options.RUN.items():
        parser.getgroup("msconform").addoption(renamed[f"--{name}"], **settings)
    for index, argument in enumerate(args):
        name, equals, value = argument.partition("=")
        if name in renamed:
            args[index] = renamed[name] + equals + value
        elif argument[:2] == common_options.SHORT["jobs"]:
            args[index] = renamed["--jobs"] + (f"={argument[2:]}" if argument[2:] else "")


def pytest_configure(config: pytest.Config) -> None:
    if any(config.getoption(flag) for flag in _FLAGS):
        if int(pytest.__version__.partition(".")[0]) < 8:
            raise pytest.UsageError(
                f"the conformance suite needs pytest 8 or later, not {pytest.__version__}"
            )
        from . import suite

        suite.register(config)
