"""Options and fixtures of the benchmarks, and the hook that writes their report."""

import dataclasses
from pathlib import Path

import pytest
from tests.benchmarks import pages
from tests.benchmarks.measure import CLOCK

from msconform.commands import arguments
from msconform.engine import Options, Run
from msconform.errors import MsconformError

NAMING = ("adapter", "module", "command")


def pytest_addoption(parser):
    group = parser.getgroup("msconform benchmarks")
    for name, settings in arguments.IMPLEMENTATION.items():
        group.addoption(f"--{name}", **settings)
    group.addoption("--report", metavar="DIR", type=Path, help="default: reports/benchmark")


def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.benchmark(timer=CLOCK))


@pytest.fixture(scope="session")
def subject(request):
    """A run of the implementation that the options name. Without one, the reference stands in."""
    values = {
        name.replace("-", "_"): request.config.getoption(f"--{name}") for name in arguments.IMPLEMENTATION
    }
    if not any(values[name] for name in NAMING):
        values["profile"] = values["profile"] or "2.7"
    try:
        with Run(arguments.options({**values, "level": "exact"})) as run:
            yield run
    except MsconformError as error:
        pytest.exit(f"msconform: {error}", returncode=2)


@pytest.fixture(scope="session")
def reference(subject):
    """A run of the reference, at the subject's profile and in its Python."""
    options = Options(profile=subject.profile, level="exact", python=subject.options.python)
    with Run(dataclasses.replace(options, timeout=60)) as run:
        yield run


@pytest.fixture
def timed(request, benchmark):
    """Calling it benchmarks a function that returns the seconds of one unit, measured where they pass."""

    def measure(group, side, run, round_, rounds):
        benchmark.group = group
        benchmark.extra_info.update(
            side=side, implementation=run.header()["implementation"], profile=run.profile
        )
        seconds = benchmark.pedantic(lambda: CLOCK.advance(round_()), rounds=rounds)
        assert seconds > 0

    return measure


@pytest.fixture
def once(benchmark):
    """Whether the benchmarks are only being tried out, so that a small run will do."""
    return benchmark.disabled


def pytest_benchmark_update_json(config, benchmarks, output_json):
    pages.write(output_json, config.getoption("--report") or config.rootpath / "reports" / "benchmark")
