"""Options and fixtures of the benchmarks, and the hooks that choose them and write their report."""

from pathlib import Path

import pytest
from tests.benchmarks import figures, pages
from tests.benchmarks.measure import CLOCK

from msconform.commands import arguments
from msconform.engine import Options, Run
from msconform.errors import MsconformError
from msconform.reporting.terminal import title

NAMING = ("adapter", "module", "command")
SUMMARY = pytest.StashKey[list]()


def pytest_addoption(parser, pluginmanager):
    group = parser.getgroup("msconform benchmarks")
    for name, settings in arguments.IMPLEMENTATION.items():
        if name != "timeout" or not pluginmanager.hasplugin("timeout"):  # pytest-timeout has this option
            group.addoption(f"--{name}", **settings)
    group.addoption("--report", metavar="DIR", type=Path, help="default: build/benchmark")
    group.addoption("--all", action="store_true", help="time the import and whole runs too, not only calls")
    group.addoption("--baseline", metavar="PATH", help="the command of msconform 0.1, to time it directly")


def kind(config):
    """Whose speed is asked about: "theirs", or ours, beside "mindspore" or the "reference" itself."""
    adapter, module, command = (config.getoption(f"--{name}") for name in NAMING)
    if module is None and command is None and adapter in (None, "reference", "mindspore"):
        return adapter or "reference"
    return "theirs"


def is_filtered(config):
    return bool(config.getoption("-k") or config.getoption("-m"))


def pytest_configure(config):
    config.addinivalue_line("markers", "harness: times msconform itself, whatever the implementation")


def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.benchmark(timer=CLOCK))
    if not config.getoption("--baseline"):
        items[:] = [item for item in items if item.name != "test_one_case[0.1]"]
    if kind(config) == "theirs" and not is_filtered(config):
        if config.getoption("--all"):
            items[:] = [item for item in items if not item.get_closest_marker("harness")]
        else:
            items[:] = [item for item in items if item.originalname == "test_calls"]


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
    with Run(
        Options(profile=subject.profile, level="exact", python=subject.options.python, timeout=60)
    ) as run:
        yield run


@pytest.fixture(scope="session")
def default_run():
    """What ``msconform run`` does without options."""
    with Run(Options()) as run:
        yield run


@pytest.fixture
def once(benchmark):
    """Whether the benchmarks are only being tried out, so that a small run will do."""
    return benchmark.disabled


@pytest.fixture
def timed(request, benchmark, once, capsys):
    """Calling it benchmarks a function that returns the seconds of one unit, measured where they pass."""
    session = request.session

    def show(text):
        if not once:
            with capsys.disabled():
                print(text, end="", flush=True)

    def measure(group, side, run, round_, rounds, name=None):
        name = figures.plain(name or title(run.header()))
        benchmark.group, benchmark.name = group, name
        benchmark.extra_info.update(side=side, name=name, profile=run.profile, level=run.options.level)
        place = f"{session.items.index(request.node) + 1}/{len(session.items)}"
        show(f"\n[{place}] {figures.GROUPS[group]}, {name}: round ")
        done = []

        def counted_round():
            show(f"{len(done) + 1} ")
            done.append(CLOCK.advance(round_()))

        benchmark.pedantic(counted_round, rounds=rounds)
        show(f"of {rounds} ")
        assert min(done) > 0

    return measure


def pytest_benchmark_update_json(config, benchmarks, output_json):
    if not output_json["benchmarks"]:
        return
    # Only a whole run may replace the published figures.
    whole = kind(config) == "mindspore" and not is_filtered(config)
    folder = config.getoption("--report") or config.rootpath / ("reports" if whole else "build") / "benchmark"
    found = figures.of(output_json["benchmarks"], kind(config))
    pages.write(output_json, found, folder)
    config.stash[SUMMARY] = [*(figure.sentence for figure in found), f"The report is {folder / 'README.md'}"]


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    for reason in dict.fromkeys(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.line(reason)
    for line in config.stash.get(SUMMARY, ()):
        terminalreporter.line(line)
