"""What counts as a difference, and how it is printed, on observations written out by hand."""

import pytest

from msconform.contract import rules
from msconform.engine.judge import judge
from msconform.fuzz import rulefile
from msconform.fuzz.compare import first_difference
from msconform.fuzz.sequence import Action, JsonFile, Sequence
from msconform.worker.wire import encode

READ = Action.fixed('get_context("mode")')
THREADS = Action.fixed('get_context("runtime_num_threads")')
SIZES = Action.fixed("get_offload_context()")
WARNING = {"deprecation": False, "names": [], "text": "one wording"}
NOTICE = {**WARNING, "deprecation": True}


def gave(value=None, **effects):
    return {"returned": encode(value), **effects}


def difference(actions, tested, against, **setup):
    """The observations are those of the last action. Every earlier one succeeds."""
    sequence = Sequence(tuple(actions), **setup)
    replies = [{"steps": [*[gave()] * len(actions), last]} for last in (tested, against)]
    return first_difference(sequence, sequence.case("2.6"), *replies)


@pytest.mark.parametrize(
    ("tested", "against"),
    [
        (gave(1), gave(True)),
        (gave(1), gave(1.0)),
        (gave([1]), gave((1,))),
        (gave(0), gave(None)),
        (gave(0), gave({"a": [float("-inf"), 1e300, -0.0, 10**320]})),
        (gave(""), gave('it\'s "é" \\ \0 \n\x1b[2J # ON')),
        (gave(""), gave('it\'s "é" \\ # ON')),
        (gave("<cwd>/a"), gave("<cwd>/a.1700000000")),
        (gave(), {"missing": "get_context"}),
        ({"raised": ["TypeError"]}, {"raised": ["ValueError"]}),
        ({"raised": ["OSError"]}, {"raised": ["FileNotFoundError", "OSError"]}),
        (gave(warnings=[WARNING]), gave(warnings=[WARNING, WARNING])),
        (gave(warnings=[NOTICE]), gave()),
        (gave(), gave(warnings=[NOTICE])),
        (gave(env={"A": "1"}), gave(env={"A": None})),
        (gave(files={"a": "dir 0755"}), gave(files={"a": "dir 0700"})),
    ],
)
def test_a_difference_is_printed_as_a_case_that_tells_the_sides_apart(tested, against, tmp_path):
    arguments = {"ascend_config": {"parallel_speed_up_json_path": JsonFile(a=1)}}
    write = Action("set_context", arguments, setenv={"B": None}, thread=True)
    setup = {"target": "GPU", "devices": frozenset({"CPU", "GPU"}), "env": {"B": "2.10"}}
    found = difference([write, READ], tested, against, **setup)
    path = tmp_path / "found.yaml"
    path.write_text(rulefile.render(found, "2.6", "a: b", "c\n#"), encoding="utf-8")
    (case,) = rules.load_file(path)[0].cases("2.6", "exact")
    assert case.digest == found.sequence.case("2.6").digest
    assert not judge(case, [gave(), gave(), against], "exact").mismatches
    assert judge(case, [gave(), gave(), tested], "exact").mismatches


@pytest.mark.parametrize(
    ("actions", "tested", "against"),
    [
        ([READ], gave(warnings=[WARNING]), gave(warnings=[{**WARNING, "text": "another"}])),
        ([READ], gave(warnings=[NOTICE]), gave(warnings=[NOTICE, NOTICE])),
        ([READ], {"raised": ["a.Mine", "ValueError"]}, {"raised": ["b.Theirs", "ValueError"]}),
        ([READ], gave("<cwd>/a.1700000000"), gave("<cwd>/a.1700000001")),
        ([THREADS], gave(2), gave(30)),
        ([SIZES], gave({"offload_cpu_size": 1}), gave({"offload_cpu_size": 2})),
        ([Action("set_context", {"device_target": "GPU"})], gave(), gave(warnings=[WARNING])),
    ],
)
def test_wording_and_the_machine_make_no_difference(actions, tested, against):
    assert difference(actions, tested, against) is None


def test_what_depends_on_the_machine_is_compared_in_type_and_once_it_is_set():
    assert difference([THREADS], gave(2.0), gave(2))
    assert difference([Action("set_context", {"runtime_num_threads": 30}), THREADS], gave(2), gave(30))
    assert difference([SIZES], gave({"aio_block_size": 1}), gave({"aio_block_size": 2}))


def test_when_the_other_side_crashes_the_case_expects_what_the_tested_side_did():
    sequence = Sequence((READ, THREADS))
    crashed = {"steps": [gave()], "end": {"outcome": "crash", "detail": "exit 3"}}
    found = first_difference(sequence, sequence.case("2.6"), {"steps": [gave(), gave(1), gave(2)]}, crashed)
    assert found.sequence.actions == (READ,)
    text = rulefile.render(found, "2.6", "mine", "theirs")
    assert 'source: {build: "mine"}' in text
    assert text.endswith("returns: 1")
