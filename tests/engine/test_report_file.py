"""report.json: it round-trips, is never half-written, and says nothing private."""

import functools
import gzip
import json
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from tests.support import LIKE_REFERENCE, msconform, report_of

from msconform.contract import suite
from msconform.engine import observation, results
from msconform.engine.reports import assemble
from msconform.errors import InputError
from msconform.files.writing import write_atomically
from msconform.reporting import store, terminal
from msconform.worker import wire

TEXT = st.text(st.characters(exclude_categories=["Cs"]), max_size=12) | st.just("\ud800\x1b[2J\r")
CHANGES = st.dictionaries(TEXT, st.none() | TEXT, max_size=2)
OUTCOME = st.one_of(
    st.builds(lambda value: {"returned": wire.encode(value)}, st.floats() | st.integers() | st.tuples(TEXT)),
    st.fixed_dictionaries({"raised": st.lists(TEXT, min_size=1, max_size=2), "message": TEXT}),
)
EFFECTS = st.fixed_dictionaries(
    {},
    optional={
        "env": CHANGES,
        "files": CHANGES,
        "warnings": st.lists(st.fixed_dictionaries({"text": TEXT}), max_size=2),
    },
)


@functools.cache
def sample():
    return report_of("set_context.mode/")


@st.composite
def reports(draw):
    cases = suite.select(suite.build("2.4", "core"), ["set_context.mode/"])
    finished = []
    for index in draw(st.sets(st.integers(0, len(cases) - 1), max_size=3)):
        steps = [{**draw(OUTCOME), **draw(EFFECTS)} for _ in cases[index].steps]
        observation.normalise(cases[index], steps, {"mode"})
        end = (
            {"end": {"outcome": "crash", "detail": draw(TEXT), "stderr": draw(TEXT)}}
            if draw(st.booleans())
            else {}
        )
        finished.append(results.conclude(cases[index], {"steps": steps, **end}, "core", ()))
    header = {name: value for name, value in sample().items() if name not in ("complete", "summary", "cases")}
    return assemble({**header, "notices": [draw(TEXT)]}, finished)


@seed(4)
@settings(max_examples=60, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(reports())
def test_a_report_survives_its_file_and_prints_as_plain_text(tmp_path_factory, report):
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    write_atomically(path, store.dumps(report))
    assert store.load(path) == report
    assert terminal.render(report).replace("\n", "").isprintable()


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.999])
def test_a_cut_off_report_is_refused(tmp_path, share):
    text = store.dumps(sample())
    (tmp_path / "report.json").write_text(text[: int(len(text) * share)])
    with pytest.raises(InputError, match="cut off"):
        store.load(tmp_path)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda report: {"cases": report["cases"][1:]}, "do not add up"),
        (lambda report: {"format": 2}, "reads report format 1, not 2"),
        (lambda report: {"rules": {}}, "is not listed"),
        (lambda report: {"cases": [{"id": "a/b"}]}, "not a valid report"),
    ],
)
def test_a_damaged_report_is_refused(tmp_path, change, cause):
    (tmp_path / "report.json").write_text(store.dumps({**sample(), **change(sample())}))
    with pytest.raises(InputError, match=cause):
        store.load(tmp_path)


def test_whole_numbers_rewritten_with_a_point_still_open(tmp_path):
    frozen = Path(__file__).parents[1] / "promises" / "format-1"
    (tmp_path / "report.json").write_text(
        json.dumps(json.loads((frozen / "report.json").read_text(), parse_int=float))
    )
    assert terminal.render(store.load(tmp_path)) == terminal.render(store.load(frozen))


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "report.json"
    path.write_text("old")

    def disk_full(self, data):
        self.write_text("ne")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, "new")
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["report.json"])


@pytest.mark.parametrize(
    "leak",
    [
        "return said",
        "raise ValueError(said)",
        "os.environ['COPY'] = said",
        "print(said, flush=True); os._exit(1)",
    ],
)
def test_no_inherited_value_or_home_path_reaches_a_file(workspace, monkeypatch, tmp_path, leak):
    monkeypatch.setenv("MY_TOKEN", "hunter2-hunter2")
    monkeypatch.setenv("HOME", str(tmp_path / "alice"))
    body = (
        f"def get_context(key):\n    said = os.environ['MY_TOKEN'] + os.path.expanduser('~/x')\n    {leak}\n"
    )
    workspace("leaky.py", LIKE_REFERENCE + body)
    msconform(
        "run", "--module", "leaky", "-k", "mode/default", "--report", "out", "--write-known", "out/known.yaml"
    )
    assert "${MY_TOKEN}~/x" in Path("out/report.json").read_text()
    for path in Path("out").iterdir():
        assert not any(private in path.read_text() for private in ("hunter2", "alice", str(tmp_path))), path


def test_a_variable_that_happens_to_spell_a_word_of_the_case_is_not_redacted(workspace, monkeypatch):
    monkeypatch.setenv("MY_SETTING", "max_call_depth")
    workspace("mine.py", LIKE_REFERENCE + "def get_context(key): return 5\n")
    (result,) = report_of("max_call_depth/default", module="mine")["cases"]
    assert result["instead"] == ['get_context("max_call_depth") returns 5']


def test_a_compressed_report_is_read_unless_a_run_has_written_a_new_one(tmp_path):
    old, new = sample(), {**sample(), "level": "exact" if sample()["level"] == "core" else "core"}
    (tmp_path / "report.json.gz").write_bytes(gzip.compress(store.dumps(old).encode()))
    assert store.load(tmp_path)["level"] == store.load(tmp_path / "report.json.gz")["level"] == old["level"]
    (tmp_path / "report.json").write_text(store.dumps(new))
    assert store.load(tmp_path)["level"] == new["level"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{}", "not compressed"),
        (gzip.compress(b"{}" * 500)[:20], "cut off"),
        (gzip.compress(b" " * (3 << 20)), "limit of 2 MiB"),
    ],
    ids=["plain", "cut", "large"],
)
def test_a_bad_compressed_report_is_named(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(store, "MAX_BYTES", 2 << 20)
    (tmp_path / "report.json.gz").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        store.load(tmp_path)
