"""The contract against what backs it: upstream's docs, and what its builds and tags were seen to do."""

import base64
import copy
import dataclasses
import functools
import re
import zlib

import pytest
from tests.support import ROOT, by_id
from tools.evidence.__main__ import RELEASES_PAGE, pages
from tools.evidence.confirmation import (
    REAL,
    SIMULATED,
    TAG,
    UNCONFIRMED,
    Confirmations,
    judge_again,
    stored_reports,
)
from tools.evidence.tags import Tags

from msconform.contract import suite
from msconform.contract.releases import VERSIONS
from msconform.engine.known import NO_REASON, Known
from msconform.lookup import overview
from msconform.reporting import store

BUILDS = ["2.5", "2.6", "2.7", "2.10"]


@functools.cache
def reports():
    return {report["profile"]: report for report in stored_reports(ROOT / "reports")}


@functools.cache
def tags():
    return Tags.load(ROOT / "reports")


def case_named(profile, name):
    return next(case for case in suite.build(profile) if case.id == name)


@pytest.mark.parametrize("profile", BUILDS)
def test_no_rule_contradicts_a_real_build(profile):
    known = Known.load(ROOT / "reports" / f"mindspore-{profile}" / "known.yaml")
    judged = [result for _, _, result in judge_again(reports()[profile], suite.build(profile))]
    for result in judged:
        known.apply(result)
    assert [result["id"] for result in judged if result["outcome"] not in ("pass", "known")] == []
    assert len(judged) > 0.8 * len(suite.build(profile))
    assert len(known.entries) < 0.01 * len(judged)
    assert NO_REASON not in [entry["reason"] for entry in known.entries.values()]


@pytest.mark.parametrize("profile", BUILDS)
def test_a_stored_report_is_valid_and_its_ids_still_exist(profile):
    report = reports()[profile]
    assert store.violation(report) is None
    assert (report["complete"], report["level"]) == (True, "exact")
    assert set(by_id(report)) - {case.id for case in suite.build(profile)} == set()


def test_what_is_stored_holds_none_of_upstreams_messages():
    results = [result for report in reports().values() for result in report["cases"]]
    for seen in (*tags().observations, *(seen for result in results for seen in result["observed"])):
        assert "message" not in seen
        assert not any("text" in warning for warning in seen.get("warnings", ()))


def test_a_changed_expectation_contradicts_the_stored_observation():
    case = case_named("2.7", "set_context.mode/default")
    wrong = dataclasses.replace(
        case.steps[-1], expected=dataclasses.replace(case.steps[-1].expected, returns=0)
    )
    ((_, old, new),) = judge_again(
        reports()["2.7"], [dataclasses.replace(case, steps=(*case.steps[:-1], wrong))]
    )
    assert (old["outcome"], new["outcome"]) == ("pass", "fail")


def test_a_case_whose_steps_changed_is_unconfirmed():
    case = case_named("2.7", "set_context.mode/default")
    longer = dataclasses.replace(case, steps=(*case.steps, copy.copy(case.steps[-1])))
    for each, status in ((case, REAL), (longer, UNCONFIRMED)):
        assert Confirmations.of([reports()["2.7"]], {"2.7": [each]}, tags()).status(each, "2.7") == status


@functools.cache
def confirmations():
    suites = {profile: suite.build(profile) for profile in BUILDS}
    return Confirmations.of(list(reports().values()), suites, tags())


@pytest.mark.parametrize(
    ("profile", "name", "status"),
    [
        ("2.0", "set_context.mode/default", REAL),
        ("2.0", "set_context.max_device_memory/default", SIMULATED),
        ("1.10", "set_context.mode/default", TAG),
        ("1.10", "late.nothing-is-locked-in-1.10.0/device_id", UNCONFIRMED),  # it rests on hand-written code
        ("2.7.0", "set_offload_context.offload_config.enable_aio/default", REAL),
    ],
)
def test_a_case_gets_its_strongest_evidence(profile, name, status):
    assert confirmations().status(case_named(profile, name), profile) == status


@pytest.mark.parametrize("derived", [True, False])
def test_real_builds_confirm_most_of_the_default_profile(derived):
    ways = [
        confirmations().status(case, "2.4") for case in suite.build("2.4") if case.rule.derived == derived
    ]
    assert (ways.count(REAL) + ways.count(SIMULATED)) / len(ways) >= 0.8


@pytest.mark.parametrize("profile", [each for each in suite.distinct_profiles() if tags().has(each)])
def test_no_rule_contradicts_a_run_of_its_tag(profile):
    cases = suite.build(profile)
    verdicts = tags().verdicts(cases, profile)
    assert [name for name, verdict in verdicts.items() if not verdict.passed] == []
    assert len(verdicts) >= 0.95 * len(cases)


@pytest.mark.parametrize(
    ("profile", "other"), [("2.2.0", "2.2.1"), ("2.2.10", "2.2.11"), ("2.2.12", "2.2.13")]
)
def test_tags_that_share_their_cases_get_the_same_verdicts(profile, other):
    cases = suite.build(profile)
    assert tags().verdicts(cases, other) == tags().verdicts(cases, profile)


def test_every_release_up_to_the_last_tag_has_been_run():
    assert tuple(tags().releases) == VERSIONS[: VERSIONS.index("2.6.0") + 1]


def test_a_run_of_a_tag_judges_only_its_own_release():
    case = case_named("2.2.0", "set_context.op_timeout/default")
    assert [tags().verdict(case, profile).passed for profile in ("2.1.1", "2.2.0")] == [False, True]
    assert tags().verdict(case, "2.7") is None
    assert tags().verdict(dataclasses.replace(case, steps=case.steps * 2), "2.2.0") is None


def test_the_stored_results_stay_under_5_megabytes():
    assert sum(path.stat().st_size for path in (ROOT / "reports").rglob("*") if path.is_file()) < 5e6


def test_the_generated_pages_are_current():
    outdated = [path.name for path, text in pages(ROOT).items() if path.read_text(encoding="utf-8") != text]
    assert outdated == [], "run tox -e reports"


def test_the_page_of_all_releases_is_current():
    """Its data is compressed, and another build of zlib may give other bytes."""

    def parts(page):
        before, packed, after = re.split(r'(?<=id="data">)([^<]*)', page)
        return before, zlib.decompress(base64.b64decode(packed)), after

    is_current = parts((ROOT / RELEASES_PAGE).read_text(encoding="utf-8")) == parts(overview.page())
    assert is_current, "run tox -e reports"
