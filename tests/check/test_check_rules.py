"""The contract's cases replay through the checks, so that the two cannot drift apart."""

import functools

import pytest
from tests.check.replay import replay

from msconform.check import registry
from msconform.contract import rules, suite

PROFILES = ("1.10", "2.2", "2.6", "2.10")
DERIVED_IN = "2.2", "2.10"  # deriving a profile's cases takes seconds
#: Refusals that no reader of the script can see, by the start of the step's name.
UNSEEN = {
    "device-context.ascend-values-are-set-once/a-refused-call": "it depends on a file",
    "device-context.aclnn-cache-is-set-once/refused-values": "it follows from a call that was refused",
    "parallel-mode.pynative-refuses-manual-sharding/default-mode": "another file may choose graph mode",
    "dataset.tuple-needs-graph-mode/reading": "a read is not judged by the state",
    "late.sizes-are-locked/mempool_block_size-on-Ascend": "an operator locks it, and init() may not",
    "logging.files-need-a-folder": "the folder may be set outside the script, so it is a note",
    "logging.bad-values-stop-the-import/negative-count": "the count is used only when logs go to files",
    "locks.set-once/a-refused-call-spends-the-key": "it follows from a call that was refused",
}
#: Accepted steps that are errors all the same. No script means to rely on these.
QUIRKS = {
    "device.servers-get-the-cpu/scheduler": "it works only in the scheduler's process",
    "ps.servers-hide-the-parallel-mode": "it works only in a server's process",
    "device-context.op-compile-refuses-its-own-value/stored-text": "the text is taken only as a repeat",
    "edges.shard-size-takes-a-float-minus-one": "the float is taken only because it equals -1",
    "wrapper.fusion-is-checked-late/bad-entries: parallel": "it is refused once the network is compiled",
    "wrapper.scheduler-needs-interleaving/gpipe: parallel": "it is refused once the network is compiled",
    "parallel.counts-are-not-compared": "they are compared once a network is compiled",
}


@functools.cache
def cases(profile):
    """By rule."""
    written = [case for rule in rules.load() for case in rule.cases(profile, "exact")]
    found = {}
    for case in suite.build(profile) if profile in DERIVED_IN else written:
        if all(step.kind != "prepare" for step in case.steps):  # the outcomes of those calls are not stated
            found.setdefault(case.rule.id, []).append(case)
    return found


@pytest.mark.parametrize(
    ("code", "rule"), [(check.code, rule) for check in registry.checks().values() for rule in check.rules]
)
def test_a_cited_rule_replays_through_its_check(code, rule):
    steps = [step for each in PROFILES for case in cases(each).get(rule, ()) for step in replay(case, each)]
    assert any(finding.code == code for step in steps for finding in step.findings)
    for step in steps:
        if not step.name.startswith((*UNSEEN, *QUIRKS)):
            assert bool(step.errors) == step.refused, step.name


@pytest.mark.parametrize("profile", DERIVED_IN)
def test_no_step_that_a_written_rule_accepts_is_an_error(profile):
    written = (case for listed in cases(profile).values() for case in listed if not case.rule.derived)
    accepted = [step for case in written for step in replay(case, profile) if not step.refused]
    assert [step.name for step in accepted if step.errors and not step.name.startswith((*QUIRKS,))] == []
    assert len(accepted) > 1000


def test_only_checks_that_no_case_can_show_cite_no_rule():
    """A misspelt variable and an unknown value have no effect to observe, and a job needs hardware."""
    uncited = [code for code, check in registry.checks().items() if not check.rules]
    assert uncited == [
        "bad-launch",
        "bad-ranks",
        "hidden-device",
        "parallel-sizes",
        "rank-table",
        "unchecked",
        "unknown-flag",
        "unknown-variable",
    ]
