"""The second family of mutants can give each of its three verdicts."""

import os
from unittest import mock

import pytest
from tools.mistakes import campaign
from tools.mistakes.catalogue import Catalogue

PROFILE = "2.6"


@pytest.fixture(scope="module")
def judge():
    catalogue = Catalogue(PROFILE)
    mutants = {mutant.name: mutant for mutant in catalogue.mutants()}
    with mock.patch.dict(os.environ), campaign.open_run(PROFILE, "exact") as run:
        yield lambda name: campaign.verdict(run, mutants[name], catalogue.reads(), {})


def test_a_mistake_is_caught_by_a_case_of_its_kind(judge):
    assert judge("set_context.mode changes the module path") == (
        "caught",
        "set_context.mode/leaves-the-process-alone",
    )


def test_it_is_missed_without_that_case(judge, monkeypatch):
    monkeypatch.setattr(campaign, "MOST_CASES", 3)
    assert judge("set_context.mode changes the module path").outcome == "missed"


def test_a_mistake_that_a_lock_undoes_is_not_counted(judge):
    assert judge("set_context.device_id is cleared by a read").outcome == "unnoticeable"
