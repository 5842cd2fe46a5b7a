"""The reference passes the cases of every distinct release, at level exact.

A fork for each case would take most of CI's time, so the cases run in one process, with the worker's observer
and the engine's judge. Only releases with a short name get the slow cases that read the whole state.
`tox -e releases` runs them all through the engine.
"""

import tempfile
from pathlib import Path

import pytest

pytest.importorskip("resource")

from tools.mutation import suites
from tools.mutation.screen import Screen, forked

import mscontext
from msconform.contract import releases, suite

PACKAGE = Path(mscontext.__file__).parent


def failing(package, profile, cases, folder):
    def screen_all():
        tempfile.tempdir = str(folder)
        screen, indexed = Screen(package), suites.index(profile, cases)
        return [case.id for case in cases if not screen.passes(indexed, case)]

    return forked(screen_all, folder)


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_the_reference_passes(profile, tmp_path):
    cases = suite.build(profile)
    if profile not in releases.SHORT_NAMES.values():
        cases = [case for case in cases if not suites.reads_all_state(case)]
    assert failing(PACKAGE, profile, [case for case in cases if not case.watches_import], tmp_path) == []
    with suites.open_run(PACKAGE, profile) as run:
        assert [case.id for case in cases if run.capabilities.obstacle(case)] == []
        results = run.results([case for case in cases if case.watches_import])
        assert {result["outcome"] for result in results} == {"pass"}


def test_the_cases_of_another_release_fail(tmp_path):
    cases = suite.select(suite.build("2.4"), ["set_context.debug_level/default"])
    assert failing(PACKAGE, "2.2", cases, tmp_path) == ["set_context.debug_level/default"]
