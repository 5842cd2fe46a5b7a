from xml.etree import ElementTree

import pytest
from report_samples import SHOWN

from msconform.reporting import junit

# The part of Jenkins' xUnit schema (junit-10.xsd) that is used: required attributes, others, and children.
JENKINS = {
    "testsuites": ("", "name tests failures errors", "testsuite"),
    "testsuite": ("name tests failures errors", "skipped", "properties testcase system-out"),
    "properties": ("", "", "property"),
    "property": ("name value", "", ""),
    "testcase": ("name", "classname", "skipped error failure system-out"),
    **dict.fromkeys(["skipped", "error", "failure"], ("", "type message", "")),
    "system-out": ("", "", ""),
}


def parse(*reports):
    return ElementTree.fromstring(junit.render(reports).encode())


def by_id(root):
    return {f"{case.get('classname')}/{case.get('name')}": case for case in root.iter("testcase")}


def test_each_outcome_has_its_element(bad):
    root = parse(bad)
    assert {name: [child.tag for child in case] for name, case in by_id(root).items()} == {
        "toy.depth-is-kept/five": ["skipped"],
        "toy.depth-is-positive/zero": ["failure"],
        "toy.depth-is-positive/one": [],
        "toy.mode-is-kept/graph": ["error"],
        "toy.on-a-gpu/id": ["skipped"],
        "msconform.stale/toy.gone/case": ["failure"],
    }
    assert root.attrib == {"name": "msconform", "tests": "6", "failures": "2", "errors": "1"}
    assert [root[0].get(name) for name in ("tests", "failures", "errors", "skipped")] == list("6212")
    assert [skipped.get("message") for skipped in root.iter("skipped")] == [
        "known deviation: counts the top frame",
        "not applicable: needs the device GPU",
    ]


def test_jenkins_allows_every_element_and_attribute(good, bad, partial, telling):
    for element in parse(good, bad, partial, telling).iter():
        required, optional, children = (set(names.split()) for names in JENKINS[element.tag])
        assert required <= set(element.attrib) <= required | optional, element.tag
        assert {child.tag for child in element} <= children


def test_a_suite_names_its_scope_and_tells_blocked_cases_from_others(telling):
    (suite,) = root = parse(telling)
    assert suite.get("name") == "toy 4: all but offload, 2.4, core"
    verdict = suite.find("properties/property[@name='verdict']").get("value")
    assert verdict == "does not conform: all but offload, 2.4, core"
    kinds = [by_id(root)[case][0].get("type") for case in ("toy.reset/plain", "toy.on-a-gpu/id")]
    assert kinds == ["blocked", "not_applicable"]


def test_a_failure_reads_alone(bad):
    failure = parse(bad).find(".//failure")
    assert failure.get("message") == "expected: raises ValueError; observed: raises IndexError"
    assert "Zero is refused." in failure.text
    assert "import toy as ms" in failure.text


def test_a_simulated_pass_says_so(good):
    root = parse(good)
    assert (root.get("failures"), root.get("errors"), root[0].get("skipped")) == ("0", "0", "0")
    assert by_id(root)["toy.on-a-gpu/id"].findtext("system-out") == "on a simulated GPU"


def test_an_incomplete_run_shows_as_a_test(partial):
    cases = by_id(parse(partial))
    assert cases["msconform.run/complete"][0].get("message") == "incomplete: only 3 of 4 cases ran"
    assert "remove the entry" in cases["toy.depth-is-kept/five"].find("failure").get("message")


def test_a_run_that_judged_nothing_is_an_error(make_report):
    assert parse(make_report(gpu=False, only="gpu")).get("errors") == "1"


def test_joined_runs_keep_their_tests_apart(good, bad):
    root = parse(good, good, bad)
    assert [suite.get("name") for suite in root] == ["toy 1, run 1", "toy 1, run 2", "toy 2"]
    assert len(by_id(root)) == int(root.get("tests")) == 16


@pytest.mark.parametrize("kind", SHOWN)
def test_hostile_text_stays_text(hostile, kind):
    root = parse(hostile)
    assert SHOWN[kind] in root[0].get("name")
    assert SHOWN[kind] in root.find(".//failure").text
    assert f"msconform.stale/{SHOWN[kind]}" in by_id(root)
