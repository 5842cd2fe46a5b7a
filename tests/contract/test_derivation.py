"""Cases follow from the API schemas, and jsonschema judges them as Python would."""

import pytest

from msconform.contract import api, suite
from msconform.contract.derive.samples import samples, slug
from msconform.contract.derive.steps import value_case
from msconform.contract.verdict import refusals
from msconform.engine import wording


def expectations(profile, rule):
    """By case name, what the setting step of each of a rule's cases expects."""
    cases = (case for case in suite.build(profile) if case.rule.id == rule)
    return {case.id.partition("/")[2]: wording.expectation(case.steps[1].expected) for case in cases}


def test_both_sides_of_each_bound_are_tried():
    found = expectations("2.4", "set_context.device_id")
    assert [found[f"int-{number}"] for number in (-1, 0, 4095, 4096)] == [
        "raises ValueError",
        "succeeds",
        "succeeds",
        "raises ValueError",
    ]


def test_each_wrong_type_is_tried():
    found = expectations("2.4", "set_context.check_bprop")
    assert {found[name] for name in ("int-1", "float-1.0", "str-1", "list-1", "tuple-1", "dict")} == {
        "raises TypeError"
    }
    assert found["none"] == "raises RuntimeError"


def test_a_dropped_member_keeps_its_id_and_changes_its_expectation():
    assert expectations("2.4", "set_context.exec_order")["str-gpto"] == "succeeds"
    assert expectations("2.5", "set_context.exec_order")["str-gpto"] == "raises ValueError"


def test_a_key_is_refused_outside_its_releases():
    assert expectations("2.2", "set_context.jit_config") == {"absent": "raises ValueError"}


def test_different_values_get_different_names():
    values = [
        1,
        1.0,
        True,
        "1",
        [1],
        (1,),
        [1, 1],
        [11],
        [True],
        {},
        [],
        "",
        " ",
        "a b",
        "a_b",
        "a/b",
        None,
        "None",
    ]
    assert len({slug(value) for value in values}) == len(values)


@pytest.mark.parametrize(
    ("kind", "value", "accepted"),
    [("integer", 1, True), ("integer", 1.0, False), ("integer", True, False), ("array", (1,), True)],
)
def test_types_are_pythons(kind, value, accepted):
    assert (not refusals({"type": kind}, value)) is accepted


def test_a_refusal_names_the_place_and_the_exception():
    schema = api.functions("2.4")["set_context"].schema
    found = refusals(schema, {"jit_config": {"jit_level": "O3"}, "mode": "0", "mdoe": 0})
    assert {(each.path, each.kind, each.exception) for each in found} == {
        (("jit_config", "jit_level"), "value", "ValueError"),
        (("mode",), "type", "TypeError"),
        (("mdoe",), "unknown", "ValueError"),
    }


def test_an_example_that_jsonschema_refuses_stops_the_derivation():
    key = api.keys("2.4")["set_context.device_id"]
    wrong = key.parent.child("device_id", {**key.schema, "examples": [5000]})
    with pytest.raises(AssertionError, match="refuses 5000"):
        value_case(wrong, samples(wrong)[0])


@pytest.mark.parametrize(
    ("rule", "twice"),
    [
        ("runtime.dispatch_threads_num.threads_num", "raises RuntimeError"),
        ("set_device.device_id", "succeeds"),
    ],
)
def test_a_function_that_is_set_once_is_called_twice(rule, twice):
    cases = {case.id: case for case in suite.build("2.7")}
    assert wording.expectation(cases[f"{rule}/set-twice"].steps[2].expected) == twice
