"""The contract against what backs it: upstream's docs, and what real builds were seen to do."""

import copy
import dataclasses
import functools

import pytest
from tests.support import ROOT, by_id
from tools.evidence import inventory
from tools.evidence.__main__ import pages
from tools.evidence.confirmation import UNCONFIRMED, Confirmations, judge_again, stored_reports

from msconform.contract import suite
from msconform.engine.known import NO_REASON, Known
from msconform.files import formats

BUILDS = ["2.5", "2.6", "2.7", "2.10"]


@functools.cache
def reports():
    return {report["profile"]: report for report in stored_reports(ROOT / "reports")}


def case_named(profile, name):
    return next(case for case in suite.build(profile) if case.id == name)


@pytest.mark.parametrize("profile", suite.distinct_profiles())
def test_every_documented_entry_has_a_case(profile):
    assert inventory.uncovered(profile, suite.build(profile)) == []


def test_an_entry_without_a_case_is_found():
    cases = [case for case in suite.build("2.4") if "op_debug_option" not in str(case.steps) and not case.env]
    assert {"set_context.ascend_config.op_debug_option", "MS_WORKER_NUM"} <= set(
        inventory.uncovered("2.4", cases)
    )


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
    assert formats.violation("report", report) is None
    assert (report["complete"], report["level"]) == (True, "exact")
    assert set(by_id(report)) - {case.id for case in suite.build(profile)} == set()


@pytest.mark.parametrize("profile", BUILDS)
def test_a_stored_report_holds_none_of_upstreams_messages(profile):
    for seen in (seen for result in reports()[profile]["cases"] for seen in result["observed"]):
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
    assert Confirmations.of([reports()["2.7"]], {"2.7": [case]}).status(case) == "real"
    assert Confirmations.of([reports()["2.7"]], {"2.7": [longer]}).status(longer) == UNCONFIRMED


@functools.cache
def confirmations():
    return Confirmations.of(list(reports().values()), {profile: suite.build(profile) for profile in BUILDS})


def test_an_older_profile_is_confirmed_only_where_it_expects_the_same():
    assert confirmations().status(case_named("2.0", "set_context.mode/default")) == "real"
    assert confirmations().status(case_named("1.10", "set_context.mode/default")) == UNCONFIRMED
    assert confirmations().status(case_named("2.0", "set_context.max_device_memory/default")) == "simulated"


@pytest.mark.parametrize(("derived", "least"), [(True, 0.9), (False, 0.8)])
def test_real_builds_confirm_most_of_the_default_profile(derived, least):
    ways = [confirmations().status(case) for case in suite.build("2.4") if case.rule.derived == derived]
    assert 1 - ways.count(UNCONFIRMED) / len(ways) >= least


def test_the_generated_pages_are_current():
    outdated = [path.name for path, text in pages(ROOT).items() if path.read_text(encoding="utf-8") != text]
    assert outdated == [], "run tox -e reports"
