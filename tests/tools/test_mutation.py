"""The mutation run's operators, and the fates of a few mutants whose fate is known."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from tests.support import import_tool

import_tool("cosmic_ray")
pytest.importorskip("resource")

from cosmic_ray.mutating import mutate_code
from tools.mutation import fence, mutants, operators, page, reasons, record
from tools.mutation.campaign import Campaign
from tools.mutation.search import Lead

REFERENCE = Path(__file__).parents[2] / "reference" / "mscontext"


@pytest.mark.parametrize(
    ("operator", "example"), [(kind, example) for kind in operators.OWN for example in kind.examples()]
)
def test_an_operator_makes_its_examples(operator, example):
    mutated = mutate_code(example.pre_mutation_code, operator(), example.occurrence)
    assert mutated == example.post_mutation_code


def mutants_of(tmp_path, source):
    (tmp_path / "module.py").write_text(source)
    return mutants.find(tmp_path)


def test_annotations_messages_and_non_python_are_skipped(tmp_path):
    source = 'def f(*, a: int | None, b: type[OSError]) -> int | None:\n    log.warning(f"{a - 1}")\n'
    assert mutants_of(tmp_path, source) == []


def test_ids_are_distinct_and_outlive_an_edit_elsewhere(tmp_path):
    source = 'T = Table(\n    Key("depth", at_most(7)),\n)\n\n\ndef f():\n    g(True)\n    g(True)\n'
    found = mutants_of(tmp_path, source)
    assert [mutant.id for mutant in found] == [
        "module.py:T.depth: , at_most( [7 => 8] )),",
        "module.py:T.depth: , at_most( [7 => 6] )),",
        "module.py:f: g( [True => False] )",
        "module.py:f: g( [True => False] ) #2",
    ]
    assert found[3].apply(source).endswith("g(True)\n    g(False)\n")
    assert [mutant.id for mutant in mutants_of(tmp_path, f"import os\n\n{source}")] == [it.id for it in found]


def test_the_fence_stops_a_write_outside_its_folder(tmp_path):
    (tmp_path / "inside").mkdir()
    program = tmp_path / "program.py"
    program.write_text("open('inside/a', 'w').close()\nopen('b', 'w')\n")
    done = subprocess.run(
        [sys.executable, fence.__file__, "inside", str(program)], cwd=tmp_path, capture_output=True, text=True
    )
    assert "PermissionError" in done.stderr
    assert (tmp_path / "inside" / "a").exists()
    assert not (tmp_path / "b").exists()


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mutation")
    return Campaign(
        REFERENCE,
        folder,
        profiles=["2.2", "2.4"],
        patterns=["set_context.debug_level/", "set_context.device_id/"],
    )


def plant(campaign, old, new):
    """A mutant of the table of set_context. No word of it points to a case."""
    source = (campaign.package / "_context_keys.py").read_text()
    start = source.index(old)
    line = source.count("\n", 0, start) + 1
    lines, span = range(line, line + 1), (start, start + len(old))
    return mutants.Mutant(
        f"planted: {new}", "Planted", "_context_keys.py", line, lines, frozenset(), span, new
    )


@pytest.mark.parametrize(
    ("new", "outcome"),
    [
        ('Key("debug_level", int, 1', "failed"),  # runs only in the import that the cases share
        ('Key("debug_level", int, -0', "survived"),
        ('Key("debug_level", int, 0 // 0', "unimportable"),
    ],
)
def test_the_fate_of_a_planted_mutant(campaign, new, outcome):
    mutant = plant(campaign, 'Key("debug_level", int, 0', new)
    misleading = {mutant.id: Lead("2.4", "a.rule/that-is-gone")}
    (verdict,) = campaign.verdicts([mutant], misleading)
    assert verdict.outcome == outcome
    assert campaign.false_witnesses([verdict]) == []


def test_a_mutant_that_only_changes_a_closure_is_caught(campaign):
    mutant = plant(campaign, "at_most(4095)", "at_most(4094)")
    (verdict,) = campaign.verdicts([mutant], {})
    assert (verdict.outcome, verdict.lead.case) == ("failed", "set_context.device_id/is-stored")


def test_a_mutant_that_no_case_looks_at_survives(campaign):
    mutant = plant(campaign, 'Key("max_call_depth", int, 1000', 'Key("max_call_depth", int, 999')
    assert [verdict.outcome for verdict in campaign.verdicts([mutant], {})] == ["survived"]


def test_the_page_counts_timeouts_and_survivors_as_uncaught(campaign, tmp_path):
    entries = [{"id": f"is {name}", "operator": "Planted", "outcome": name} for name in record.OUTCOMES]
    facts = {"complete": True, "hinted": 0, "jobs": 1, "seconds": 1, "processor_seconds": 1}
    made = record.assemble(campaign, entries, **facts)
    record.explain(made, {"is survived": reasons.Reason("equivalent", "It is the same.")})
    record.write(made, tmp_path / "record.json")
    text = page.render(json.loads((tmp_path / "record.json").read_text()))
    assert "2 of 4 mutants of the reference: 50.0%" in text
    assert "It is the same.\n\n- `is survived`" in text
