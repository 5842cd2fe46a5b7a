"""A known deviation accounts for its own kind of difference, and for no other."""

import pytest

from msconform.contract.cases import Rule, build_case
from msconform.fuzz.compare import Difference
from msconform.fuzz.excuses import Deviation
from msconform.fuzz.sequence import Action, Sequence

READ = Action.fixed('get_context("mode")')


def deviation(calls, aspect="outcome", **setup):
    data = {"steps": [{"call": call} for call in calls], **setup}
    return Deviation.of(
        build_case(Rule("r", "", "", {}), "c", data, "2.6", "exact"), len(calls), [aspect], "2.6"
    )


def setting(**arguments):
    return Action("set_context", arguments)


def removals(known, *actions, aspect="outcome", **setup):
    sequence = Sequence(actions, **setup)
    found = known.removals(sequence, Difference(sequence, [], frozenset([aspect]), "", ""))
    return [(dict(rest.env), [step["call"] for step in rest.data()["steps"]]) for rest in found]


def test_a_value_is_taken_out_and_the_rest_of_its_call_stays():
    known = deviation(['set_context(exec_order="gpto")'])
    assert removals(known, setting(mode=0, exec_order="gpto")) == [({}, ["set_context(mode=0)"])]
    assert not removals(known, setting(exec_order="dfs"))


def test_a_notice_covers_any_value_and_nothing_but_notices():
    known = deviation(["set_context(mode=0)"], "notices")
    assert removals(known, setting(mode=7), aspect="notices") == [({}, ["set_context()"])]
    assert not removals(known, setting(mode=0), aspect="warnings")
    assert not removals(known, setting(mode=0))


@pytest.mark.parametrize(
    ("actions", "env", "number"),
    [
        ([setting(mode=0), READ], {"A": "2"}, 2),
        ([setting(mode=1), READ], {"A": "2"}, 1),
        ([setting(mode=0), READ], {}, 0),
        ([setting(mode=0)], {"A": "2"}, 0),
        ([READ], {"A": "2"}, 0),
    ],
)
def test_the_sequence_needs_the_keys_the_variables_and_the_call_of_the_case(actions, env, number):
    known = deviation(["set_context(mode=0)", READ.text], env={"A": "1"})
    found = removals(known, *actions, env=env)
    assert len(found) == number
    assert not found or found[0][0] == {}


def test_a_missing_function_covers_its_own_calls():
    known = deviation(["get_context"], target=None)
    assert removals(known, setting(mode=0), READ) == [({}, ["set_context(mode=0)", "set_context()"])]
    assert not removals(known, READ, setting(mode=0))
