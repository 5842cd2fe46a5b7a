"""Known deviations pin one way of failing."""

from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, by_id, msconform, report_of

from msconform.engine.known import Known
from msconform.errors import InputError

CASE = "set_context.mode/default"


@pytest.fixture
def default_mode(workspace, monkeypatch):
    """Calling it writes a module with another default for mode."""
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def write(expression):
        body = f"def get_context(key):\n    return {expression}\n"
        workspace("mine.py", LIKE_REFERENCE + body)

    write("0")
    assert run("--write-known", "known.yaml").code == 1
    return write


def run(*arguments, pattern=CASE):
    return msconform("run", "--module", "mine", "-k", pattern, *arguments)


def test_the_written_file_makes_the_run_green(default_mode):
    assert Known.load(Path("known.yaml")).entries == {
        CASE: {"instead": ['get_context("mode") returns 0'], "reason": "not explained yet"}
    }
    finished = run("--known", "known.yaml")
    assert (finished.code, "1 known" in finished.out) == (0, True)


@pytest.mark.parametrize(
    ("now", "words"),
    [("1", "passes; remove the entry"), ("False", "another way"), ("os._exit(1)", "another way")],
)
def test_any_other_result_fails_the_run(default_mode, now, words):
    default_mode(now)
    finished = run("--known", "known.yaml")
    assert (finished.code, words in finished.out) == (1, True)


def test_an_entry_without_a_case_fails_even_a_filtered_run(default_mode):
    Path("known.yaml").write_text(Path("known.yaml").read_text().replace(CASE, "gone/case"))
    finished = run("--known", "known.yaml", pattern="set_context.device_id/")
    assert (finished.code, "gone/case is a known deviation, but no such case" in finished.out) == (1, True)


@pytest.mark.parametrize("odd", ["os._exit(1)", "'a: b # \\n\\x1b\\ud800 \\x85'", "None"])
def test_odd_results_can_be_pinned(default_mode, odd):
    default_mode(odd)
    run("--write-known", "known.yaml")
    assert by_id(report_of(CASE, module="mine", known=Path("known.yaml")))[CASE]["outcome"] == "known"


@pytest.mark.parametrize("reason", ["We start in graph mode.", "1e3", "None", "图模式"])
def test_writing_again_keeps_reasons_and_cases_that_did_not_run(default_mode, reason):
    path = Path("known.yaml")
    path.write_text(path.read_text().replace("not explained yet", f'"{reason}"'), encoding="utf-8")
    run("--write-known", path, pattern="set_context.mode/int-1")
    run("--write-known", path)
    entries = Known.load(path).entries
    assert (entries[CASE]["reason"], set(entries)) == (reason, {CASE, "set_context.mode/int-1"})


def test_the_cases_of_a_cause_share_one_reason_and_each_stays_pinned(default_mode):
    path = Path("known.yaml")
    default_mode("7")
    run("--write-known", path, pattern="set_context.mode/")
    assert path.read_text().count("reason:") == 2  # a wrong default, and values that are read back wrongly
    path.write_text(path.read_text().replace("not explained yet", "Ours is 7."))
    entries = Known.load(path).entries
    assert (len(entries) > 5, {entry["reason"] for entry in entries.values()}) == (True, {"Ours is 7."})
    assert run("--known", path, pattern="set_context.mode/").code == 0
    default_mode("8")
    assert run("--known", path, pattern="set_context.mode/int-1").code == 1


def test_a_stale_entry_is_told_to_go_and_not_to_be_accepted(default_mode):
    default_mode("1")
    printed = run("--known", "known.yaml").out
    assert ("To remove the entries" in printed, "To accept" in printed) == (True, False)


def test_writing_again_drops_what_was_fixed(default_mode):
    default_mode("1")
    run("--known", "known.yaml", "--write-known", "known.yaml")
    assert run("--known", "known.yaml").code == 0


def test_a_file_that_is_something_else_is_not_overwritten(default_mode, workspace):
    notes = workspace("notes.yaml", "my: notes\n")
    assert (run("--write-known", notes).code, notes.read_text()) == (2, "my: notes\n")


def test_a_file_for_another_level_is_refused(default_mode):
    finished = run("--known", "known.yaml", "--level", "exact")
    assert (finished.code, "is for level core" in finished.err) == (2, True)


def test_a_file_saved_on_windows_with_a_bare_profile_loads(tmp_path):
    path = tmp_path / "known.yaml"
    path.write_bytes(
        b"\xef\xbb\xbfformat: 1\r\nprofile: 2.10\r\ndeviations:\r\n  a/b: {instead: [crash], reason: ON}\r\n"
    )
    known = Known.load(path)
    assert (known.scope, known.entries["a/b"]["reason"]) == ({"profile": "2.10"}, "ON")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("format: 1\ndeviations:\n  a/b: {instead: [crash]}\n", ":3: .*'reason' is a required"),
        ("format: 1\ndeviations:\n  a/b: &x {instead: [crash], reason: r}\n  a/b: *x\n", ":4: .*repeated"),
        ("format: 3\ndeviations: {}\n", ":1: format"),
        ("format: 2\ncauses:\n  slow:\n    cases: {a/b: crash}\n", ":[34]: .*'reason' is a required"),
        (
            "format: 2\ncauses:\n  x: &x {reason: r, cases: {a/b: crash}}\n  y: *x\n",
            ":[34]: .*listed twice",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(workspace, text, error):
    with pytest.raises(InputError, match=error):
        Known.load(workspace("known.yaml", text))
