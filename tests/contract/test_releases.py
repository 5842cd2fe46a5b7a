"""Releases, ranges of them, and what happens when one is inserted."""

import ast
import json
import os
import shutil
import subprocess
import sys

import pytest
from tests.support import ROOT

from msconform.contract import releases, suite
from msconform.contract.releases import Range
from msconform.errors import UsageError
from msconform.standin import standin

#: The releases that `--profile all` leaves out, and the profile that stands for each.
ALIKE = {"2.2.1": "2.2.0", "2.2.11": "2.2.10", "2.2.13": "2.2.12", "2.7.1": "2.7"}
MAPPED = [
    ("2.4", "2.4", False),
    ("2.4.0", "2.4", False),
    ("2.0.0-rc1", "2.0", False),
    ("2.0.0", "2.0.0", False),
    ("2.4.10", "2.4.10", False),
    ("2.8", "2.8.0", False),
    ("2.3", "2.3.1", True),
    ("2.4.5", "2.4.1", True),
    ("2.3.0rc2", "2.3.0", True),
    ("2.5.0.dev20250119", "2.5", True),
    ("2.7.1.post1", "2.7.1", True),
    ("3.0", "2.10", True),
]


@pytest.mark.parametrize(("version", "profile", "noticed"), MAPPED)
def test_the_suite_and_the_reference_map_a_version_alike(version, profile, noticed, caplog):
    found, notice = releases.resolve(version)
    assert (found, notice is not None) == (profile, noticed)
    with standin(version) as reference:
        assert (reference.PROFILE, reference.__version__) == (profile, releases.version_of(profile))
    assert bool(caplog.records) == noticed


@pytest.mark.parametrize(
    ("written", "first", "last"),
    [
        ({"since": "2.4", "until": "2.4"}, "2.4.0", "2.4.10"),
        ({"since": "2.2", "until": "2.2.1"}, "2.2.0", "2.2.1"),
        ({"since": "2.0", "before": "2.1"}, "2.0.0rc1", "2.0.0"),
        ({"until": "2.10"}, "1.10.0", "2.10.0"),
    ],
)
def test_a_written_range(written, first, last):
    versions = list(map(releases.version_of, Range.written(**written).profiles()))
    assert (versions[0], versions[-1]) == (first, last)


def test_a_range_refuses_a_release_that_is_not_known():
    with pytest.raises(UsageError, match=r"2\.4\.2 is no known release"):
        Range(since="2.4.2")
    with standin() as reference, pytest.raises(KeyError):
        reference._release.only("key", since="2.9.0", before="2.4.2")


def test_all_stands_for_each_distinct_release_once():
    distinct = suite.distinct_profiles()
    assert set(releases.SHORT_NAMES.values()) <= set(distinct)
    assert sorted(set(releases.PROFILES) - set(distinct)) == sorted(ALIKE)


@pytest.mark.parametrize(("profile", "shared"), ALIKE.items())
def test_releases_that_are_run_once_have_the_same_cases(profile, shared):
    def described(name):
        return [(case.content, case.level) for case in suite.build(name)]

    assert described(profile) == described(shared)


def test_the_reference_tells_apart_the_same_releases_as_the_suite():
    """It learns its release only by comparing it with the versions that its source names."""
    files = [path for path in (ROOT / "reference").rglob("*.py") if path.name != "_release.py"]
    nodes = [node for path in files for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    named = {
        node.value for node in nodes if isinstance(node, ast.Constant) and node.value in releases.VERSIONS
    }
    groups = {releases.alike(profile, named) for profile in releases.PROFILES}
    assert {group for group in groups if len(group) > 1} == {
        tuple(sorted([shared, *(each for each in ALIKE if ALIKE[each] == shared)], key=releases.position))
        for shared in ALIKE.values()
    }


def test_a_range_is_worded_with_full_versions():
    assert releases.span(Range("2.2.14", "2.8.0").profiles()) == "2.2.14 to 2.7.2"
    assert releases.named(["2.7", "2.4", "2.7.1"]) == "2.4, 2.7.1 to 2.7"


def test_an_inserted_release_equals_the_one_below(tmp_path):
    for folder in ("conformance", "reference", "schemas"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for listing in ("conformance/msconform/contract/releases.py", "reference/mscontext/_release.py"):
        path = tmp_path / listing
        path.write_text(path.read_text().replace('"2.6.0",\n', '"2.6.0", "2.6.5",\n', 1))
    paths = os.pathsep.join(str(tmp_path / folder) for folder in ("conformance", "reference"))
    script = """
import json
from msconform.contract import suite
from msconform.engine import Options, Run
from msconform.engine.results import describe

same = list(map(describe, suite.build("2.6.5"))) == list(map(describe, suite.build("2.6")))
with Run(Options(profile="2.6.5", level="exact", jobs=2)) as run:
    cases = [case for case in run.cases if not case.rule.derived or case.id.endswith(("default", "absent"))]
    outcomes = {result["outcome"] for result in run.results(cases)}
print(json.dumps([same, run.ready["profile"], run.notices, sorted(outcomes)]))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env={**os.environ, "PYTHONPATH": paths}, capture_output=True
    )
    assert json.loads(done.stdout or "null") == [True, "2.6.5", [], ["pass"]], done.stderr
