"""The second family of mutants can give each of its three verdicts."""

import json
import os
import subprocess
import sys
from unittest import mock

import pytest
from tests.support import ROOT
from tools.mistakes import campaign, written
from tools.mistakes.catalogue import Catalogue
from tools.mistakes.planting import WRITTEN
from tools.mistakes.sets import FIRST_TRIES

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


WITNESS = """
import logging, os, sys, mscontext as ms
from tools.mistakes import planting, sets
written, logs, handler = planting.WRITTEN[sys.argv[1]], [], logging.Handler()
handler.emit = lambda record: logs.append(record.getMessage())
logging.getLogger("mscontext").handlers[:] = [handler]
if sys.argv[2] == "planted":
    written.plant(ms)
try:
    exec(written.witness)
except Exception as error:
    seen = type(error)
print(repr(seen).replace(os.getcwd(), "."))
"""


def witness(name, folder):
    folder.mkdir(parents=True)
    path = os.pathsep.join([str(ROOT), os.environ.get("PYTHONPATH", "")])
    env = {**os.environ, "MSCONTEXT_PROFILE": WRITTEN[name].profile, "PYTHONPATH": path}
    return subprocess.check_output([sys.executable, "-c", WITNESS, name, folder.name], cwd=folder, env=env)


def test_each_witness_of_the_last_set_shows_its_mistake(tmp_path):
    names = [name for name in WRITTEN if name.startswith(f"{[*FIRST_TRIES][-1]}.")]
    alike = [
        it for it in names if witness(it, tmp_path / it / "planted") == witness(it, tmp_path / it / "plain")
    ]
    assert (len(names), alike) == (40, [])


def test_the_stored_case_still_catches_each_written_mistake():
    stored = json.loads((ROOT / "reports" / "mistakes" / "mistakes.json").read_text())["written"]
    assert stored.keys() == WRITTEN.keys()
    with mock.patch.dict(os.environ):
        passed = [name for name, catch in stored.items() if not written.by_a_case(name, catch["case"])]
    assert passed == []
