"""Options and fixtures of the benchmarks, and the hooks that choose them and write their report."""

from pathlib import Path

import pytest
from tests.benchmarks import figures, pages
from tests.benchmarks.measure import CLOCK

from msconform.commands import common_options
from msconform.engine import Options, Run
from msconform.errors import MsconformError

NAMING = ("adapter", "module", "command")
SUMMARY = pytest.StashKey[list]()
ROUNDS = pytest.StashKey[dict]()  # by group: each side, and the seconds of its rounds


def pytest_addoption(parser, pluginmanager):
    group = parser.getgroup("msconform benchmarks")
    for name, settings in common_options.IMPLEMENTATION.items():
        if name != "timeout" or not pluginmanager.hasplugin("timeout"):  # pytest-timeout has this option
            group.addoption(f"--{name}", **settings)
    group.addoption("--report", metavar="DIR", type=Path, help="default: build/benchmark")
    group.addoption("--all", action="store_true", help="time the import and whole runs too, not only calls")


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
    # pytest-benchmark's own tables would bury the ratios. Only --benchmark-compare needs them.
    config.option.benchmark_quiet = not config.getoption("--benchmark-compare")
    config.option.benchmark_columns = config.option.benchmark_columns or ["median", "stddev", "rounds"]


def pytest_collection_modifyitems(config, items):
    for item in items:
        item.add_marker(pytest.mark.benchmark(timer=CLOCK))
    if kind(config) == "theirs" and not is_filtered(config):
        if config.getoption("--all"):
            items[:] = [item for item in items if not item.get_closest_marker("harness")]
        else:
            items[:] = [item for item in items if item.originalname == "test_calls"]


@pytest.fixture(scope="session")
def subject(request):
    """A run of the implementation that the options name. Without one, the reference stands in."""
    values = {
        name.replace("-", "_"): request.config.getoption(f"--{name}")
        for name in common_options.IMPLEMENTATION
    }
    if not any(values[name] for name in NAMING):
        values["profile"] = values["profile"] or "2.7"
    try:
        with Run(common_options.options({**values, "level": "exact"})) as run:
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
    """Calling it benchmarks one side of a group. ``sides()`` gives them all, as `measure.Side`, by label.

    The first test of a group times its sides in turn, so that a machine that slows down slows each alike.
    """
    groups = request.config.stash.setdefault(ROUNDS, {})

    def show(text):
        if not once:
            with capsys.disabled():
                print(text, end="", flush=True)

    def in_turn(group, sides, rounds):
        show(f"\n{figures.GROUPS[group]}: round ")
        seconds = {label: [] for label in sides}
        for number in range(1, 2 if once else rounds + 1):
            show(f"{number} ")
            for label, side in sides.items():
                seconds[label].append(side.round())
        show(f"of {rounds} ")
        return {label: (sides[label], seconds[label]) for label in sides}

    def record(group, label, sides, rounds):
        if group not in groups:
            groups[group] = in_turn(group, sides(), rounds)
        if label not in groups[group]:
            pytest.skip(f"{figures.GROUPS[group]}: the implementation has no side {label!r}")
        side, seconds = groups[group][label]
        assert min(seconds) > 0
        benchmark.group, benchmark.name = group, figures.plain(side.name)
        benchmark.extra_info.update(side.info, side=label, name=benchmark.name, profile=side.profile)
        replayed = iter(seconds)
        benchmark.pedantic(lambda: CLOCK.advance(next(replayed)), rounds=len(seconds))

    return record


def pytest_benchmark_update_json(config, benchmarks, output_json):
    if not output_json["benchmarks"]:
        return
    # Only a whole run may replace the published figures.
    whole = kind(config) == "mindspore" and not is_filtered(config)
    folder = config.getoption("--report") or config.rootpath / ("reports" if whole else "build") / "benchmark"
    found = figures.of(output_json["benchmarks"], kind(config))
    pages.write(output_json, found, folder)
    config.stash[SUMMARY] = [*(figure.sentence for figure in found), f"The report is {folder / 'README.md'}"]


@pytest.hookimpl(wrapper=True)
def pytest_terminal_summary(terminalreporter, config):
    outcome = yield  # pytest-benchmark writes its JSON, and with that the figures are made
    for reason in dict.fromkeys(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ())):
        terminalreporter.line(reason)
    for line in config.stash.get(SUMMARY, ()):
        terminalreporter.line(line)
    return outcome
