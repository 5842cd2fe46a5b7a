"""Level core takes an implementation that follows the docs wherever MindSpore's builds contradict them."""

import functools
from pathlib import Path

import pytest
from tests.support import by_id, report_of

from msconform.contract import suite

ADAPTER = str(Path(__file__).with_name("by_the_docs.py"))
#: The rules whose documented outcome the adapter cannot have, and why.
NOT_FOLLOWED = {
    "parallel-mode.cpu-takes-every-mode": (
        "Every case of a sharded mode runs on the CPU. So does parallel-mode.pynative-takes-auto-parallel, "
        "whose documented side needs the very call that this one refuses."
    ),
}

pytestmark = pytest.mark.parametrize("profile", ["2.4", "2.7"])


@functools.cache
def results(profile):
    return by_id(report_of(adapter=ADAPTER, profile=profile, level="core"))


def test_following_the_docs_conforms(profile):
    assert results(profile).keys() == {case.id for case in suite.build(profile, "core")}
    assert [name for name, result in results(profile).items() if result["outcome"] != "pass"] == []


def test_the_adapter_follows_every_documented_alternative(profile):
    """If a new erratum fails this, make by_the_docs.py follow it."""
    unfollowed = {
        case.rule.id
        for case in suite.build(profile, "core")
        if not case.rule.derived
        and any(step.documented for step in case.steps)
        and results(profile)[case.id].get("saw") != "docs"
    }
    assert unfollowed == NOT_FOLLOWED.keys()
