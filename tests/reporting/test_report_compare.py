import copy

import pytest
from report_samples import SHOWN

from msconform.reporting import compare

KEPT, ZERO = "toy.depth-is-kept/five", "toy.depth-is-positive/zero"
MODE, GPU = "toy.mode-is-kept/graph", "toy.on-a-gpu/id"


def kinds(before, after):
    return {change.id: change.kind for change in compare.changes(before, after)}


@pytest.fixture
def compared(saved, command):
    return lambda before, after: command("compare", saved(before), saved(after).parent)


def test_a_regression_exits_1_even_if_it_is_a_known_deviation(good, bad, compared):
    assert kinds(good, bad) == {
        KEPT: "regressed",
        ZERO: "regressed",
        MODE: "regressed",
        GPU: "newly not applicable",
    }
    code, text, _ = compared(good, bad)
    assert code == 1
    assert f"  {ZERO}\n    A: pass\n    B: fail: set_context(max_call_depth=0) raises IndexError\n" in text
    assert "    expected: raises ValueError\n" in text
    assert "A: pass [simulated GPU]\n    B: not applicable: needs the device GPU" in text
    assert "note: in B, toy.gone/case is a known deviation, but no such case exists" in text
    assert text.endswith("\n3 regressed, 0 fixed, 1 newly not applicable\n")


def test_fixes_exit_0(good, bad, compared):
    assert kinds(bad, good) == {KEPT: "fixed", ZERO: "fixed", MODE: "fixed", GPU: "newly applicable"}
    assert compared(bad, good)[0] == 0


def test_the_same_failures_are_no_change(bad, compared):
    code, text, _ = compared(bad, bad)
    assert (code, text.splitlines()[-1]) == (0, "0 regressed, 0 fixed")


def test_another_failure_is_a_change_and_an_unlisted_one_is_not(bad, make_report, compared):
    other = make_report("off-by-one", "lenient", "crash", gpu=False)
    assert kinds(bad, other) == {ZERO: "changed failure"}
    assert compared(bad, other)[0] == 0


def test_a_known_deviation_that_passes_is_fixed(good, bad, partial):
    assert kinds(bad, partial)[KEPT] == "fixed"
    assert KEPT not in kinds(good, partial)


def test_runs_of_another_scope_get_notices(good, partial, compared):
    assert kinds(good, partial) == {MODE: "removed", GPU: "removed"}
    assert kinds(partial, good) == {MODE: "added", GPU: "added"}
    code, text, _ = compared(good, partial)
    assert code == 0
    assert f"removed (2):\n  {MODE}: pass\n" in text
    assert "the profile differs (2.4 in A, 2.6 in B)" in text
    assert "the level differs (exact in A, core in B)" in text
    assert "B is incomplete: only 3 of 4 cases ran" in text
    assert "note:" not in compared(good, good)[1]


def test_a_case_whose_steps_changed_is_marked(good, bad, compared):
    older = copy.deepcopy(good)
    next(result for result in older["cases"] if result["id"] == ZERO)["digest"] = "another"
    marked = [line for line in compared(older, bad)[1].splitlines() if "the case itself differs" in line]
    assert marked == [f"  {ZERO} (the case itself differs)"]


def test_runs_with_no_judged_case_in_common_are_refused(bad, make_report, compared):
    code, text, errors = compared(make_report(only="gpu"), bad)
    assert (code, text) == (2, "")
    assert "no case was judged in both" in errors


@pytest.mark.parametrize(("content", "cause"), [('{"format": 1, "ca', "cut off"), ("[]", "not a report")])
def test_unusable_input_exits_2(good, saved, tmp_path, command, content, cause):
    (tmp_path / "other.json").write_text(content)
    code, _, errors = command("compare", saved(good), tmp_path / "other.json")
    assert code == 2
    assert cause in errors


def test_hostile_text_cannot_steer_the_terminal(good, hostile, compared):
    text = compared(good, hostile)[1]
    assert text.replace("\n", "").isprintable()
    assert all(f"note: in B, {words} is a known" in text for words in SHOWN.values())
