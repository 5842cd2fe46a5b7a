import os
import re
import subprocess
import sys

import pytest
from report_samples import SHOWN

from msconform.reporting import folder, html, store, terminal

FORMATS = ("text", "markdown", "junit", "html")


def test_a_run_writes_what_the_command_renders_from_its_json(tmp_path, command):
    assert command("run", "-k", "max_call_depth", "--report", tmp_path)[0] == 0
    assert sorted(os.listdir(tmp_path)) == ["junit.xml", "report.html", "report.json", "report.md"]
    for name in folder.RENDERED:
        assert command("report", tmp_path, "-o", tmp_path / "again" / name) == (0, "", "")
        assert (tmp_path / "again" / name).read_bytes() == (tmp_path / name).read_bytes()


def test_one_report_prints_as_its_run_did(bad, saved, command):
    assert command("report", saved(bad)) == (0, terminal.render(bad) + "\n", "")


def test_several_print_as_a_matrix(good, bad, partial, saved, command):
    lines = command("report", *map(saved, (good, bad, partial)))[1].splitlines()
    assert [re.split("  +", line) for line in lines[:5]] == [
        ["rule", "toy 1", "toy 2", "toy 3"],
        ["toy.depth-is-kept", "1 pass", "1 known", "1 fail"],
        ["toy.depth-is-positive", "2 pass", "1 fail, 1 pass", "2 pass"],
        ["toy.mode-is-kept", "1 pass", "1 crash", "-"],
        ["toy.on-a-gpu", "1 pass (1 simulated)", "1 not applicable", "-"],
    ]


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_shows_stale_entries_and_incomplete_runs(good, bad, partial, saved, command, name):
    for reports in ([good], [bad], [partial], [good, bad, partial]):
        text = command("report", *map(saved, reports), "--format", name)[1]
        assert ("toy.gone/case" in text) == (bad in reports)
        assert ("3 of 4 cases" in text) == (partial in reports)


@pytest.mark.parametrize("name", FORMATS)
def test_a_run_that_was_interrupted_at_once_renders(make_report, saved, command, name):
    code, text, _ = command("report", saved(make_report(only="no case")), "--format", name)
    assert code == 0
    assert "0 of 5 cases" in text


def test_a_folder_of_profiles_is_joined_in_release_order(good, tmp_path, command):
    for profile in ("2.10", "2.4"):
        folder.write({**good, "profile": profile}, tmp_path / profile)
    head = command("report", tmp_path)[1].splitlines()[0]
    assert re.split("  +", head) == ["rule", "toy 1, profile 2.4", "toy 1, profile 2.10"]


def test_a_cut_off_report_is_refused_and_the_output_kept(good, saved, tmp_path, command):
    path, output = saved(good), tmp_path / "page.html"
    path.write_text(path.read_text()[:-200])
    output.write_text("yesterday")
    code, _, errors = command("report", saved(good), path, "-o", output)
    assert (code, output.read_text()) == (2, "yesterday")
    assert "cut off" in errors


def test_the_output_cannot_replace_a_report(good, saved, command):
    path = saved(good)
    code, _, errors = command("report", path.parent, "--format", "html", "-o", path)
    assert (code, store.load(path)) == (2, good)
    assert "is one of the reports" in errors


def test_an_unknown_suffix_needs_a_format(good, saved, tmp_path, command):
    code, _, errors = command("report", saved(good), "-o", tmp_path / "summary")
    assert code == 2
    assert "give --format" in errors
    assert command("report", saved(good), "-o", tmp_path / "summary", "--format", "markdown")[0] == 0
    assert (tmp_path / "summary").read_bytes().startswith(b"## ")


@pytest.mark.parametrize("count", [1, 2])
def test_hostile_text_cannot_steer_the_terminal(hostile, saved, command, count):
    text = command("report", *[saved(hostile)] * count)[1]
    assert text.replace("\n", "").isprintable()
    assert all(f"note: {words}\n" in text for words in SHOWN.values())


def test_the_page_has_the_same_bytes_under_any_hash_seed_and_encoding(good, bad, saved):
    arguments = [sys.executable, "-m", "msconform", "report", saved(good), saved(bad), "--format", "html"]
    for seed, encoding in (("1", "utf-8"), ("2", "ascii")):
        env = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONIOENCODING": encoding}
        assert subprocess.check_output(arguments, env=env) == html.render([good, bad]).encode()


def test_jinja_is_imported_only_to_render():
    code = "import sys, msconform.commands.run, msconform.commands.report; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
