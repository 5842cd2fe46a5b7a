"""The reference passes every case of every distinct release, at level exact."""

import pytest

from msconform.contract import suite
from msconform.engine import Options, Run


def not_passed(profile, cases=None):
    with Run(Options(profile=profile, level="exact", jobs=1)) as run:
        results = list(run.results(cases))
        assert (len(results), run.isolation, run.notices) == (len(cases or suite.build(profile)), "reset", [])
    return {result["id"]: result["outcome"] for result in results if result["outcome"] != "pass"}


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_the_reference_passes(profile):
    assert not_passed(profile) == {}


def test_the_cases_of_another_release_fail():
    cases = suite.select(suite.build("2.4"), ["set_context.debug_level/default"])
    assert not_passed("2.2", cases) == {"set_context.debug_level/default": "fail"}
