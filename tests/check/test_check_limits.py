"""Hostile input gets an answer, in a time that grows as its size does."""

import sys

import pytest
from tests.check.in_memory import findings

CALL = "ms.set_context(device_id=1)"
DOUBLED = "a0 = 1\n" + "".join(f"a{i + 1} = (a{i}, a{i})\n" for i in range(30))
SHAPES = {
    "early returns": lambda n: "def f():\n" + f"  if a == b:\n    {CALL}\n    return\n" * n,
    "branches": lambda n: "".join(f"if a{i}:\n  ms.set_device('CPU')\n" for i in range(n)),
    "and": lambda n: " and ".join([CALL] * n),
    "reads": lambda n: f"ms.get_context('device_id')\n{CALL}\n" * n,
    "functions": lambda n: "".join(f"def f{i}():\n  {CALL}\n  f{i + 1}()\n  f{i + 1}()\n" for i in range(n)),
    "constants": lambda n: DOUBLED + "ms.set_context(mode=a30)\n" * (n // 10),
}


def steps(code):
    """The calls of Python functions, which unlike time do not vary with the machine's load."""
    counted = 0

    def count(frame, event, argument):
        nonlocal counted
        counted += 1

    before = sys.gettrace()
    sys.settrace(count)
    try:
        findings(code, "2.7")
    finally:
        sys.settrace(before)
    return counted


@pytest.mark.parametrize("shape", SHAPES)
def test_the_work_grows_as_the_input_does(shape):
    findings(SHAPES[shape](4), "2.7")  # it loads the contract
    small, large = (steps(SHAPES[shape](size)) for size in (40, 120))
    assert large < 3.6 * small


def test_a_size_of_very_many_digits(script):
    (error,) = script(f"ms.set_context(max_device_memory='{'1' * 160_000}G')").errors  # quadratic: 20 minutes
    assert "cannot be" in error


@pytest.mark.parametrize(
    "code",
    ["f = " + "lambda: " * 1500 + CALL, "f = " + "lambda: " * 150 + CALL, "a = " + "(" * 1500 + ")" * 1500],
    ids=["many lambdas", "some lambdas", "brackets"],
)
def test_deep_nesting_is_refused(script, code):
    outcome = script(code)
    assert (outcome.code, "nested" in outcome.unreadable[0]) == (2, True)


def test_a_long_chain_of_elifs_is_judged(script):
    code = "if a: pass\n" + "elif a: pass\n" * 500 + "else: ms.set_context(mode=7)"
    assert len(script(code).errors) == 1


def test_a_long_shell_list_is_judged(write, check):
    assert len(check(write("run.sh", "a && " * 3000 + "export GLOG_v=INFO")).errors) == 1


def test_deep_shell_nesting_is_refused(write, check):
    assert check(write("run.sh", "{ " * 3000 + "export GLOG_v=1" + "; }" * 3000)).code == 2
