"""What a run writes: nothing of the user's is lost, and no earlier run passes for the last."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from tests.support import LIKE_REFERENCE, msconform

from msconform.engine.known import Known
from msconform.engine.scratch import Scratch

ONE = ("-k", "set_context.mode/default")
WRONG = LIKE_REFERENCE + "def get_context(key): return 7\n"
COMMENTED = """\
# Our deviations.
format: 1
profile: "2.4"  # pinned
level: core
deviations:
    # The mode.
    set_context.mode/default:
        reason: >
            A long
            story.
        instead: [get_context("mode") returns 5]  # was 4

    # Mended by now.
    set_context.max_call_depth/int-0:  # see the tracker
        instead:
            - crash
        reason: old
    set_context.mode/int-0:
        instead:
            - 'get_context("mode") returns 7'  # stays
        reason: |
            Two # lines
            here.
# The end.
"""


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_write_known_keeps_what_it_need_not_change(workspace, encode):
    workspace("mine.py", WRONG + "def set_context(**given): mscontext.set_context(**given)\n")
    path = Path("known.yaml")
    path.write_bytes(encode(COMMENTED))
    path.chmod(0o640)
    options = ("--module", "mine", *ONE, "-k", "mode/int-0", "-k", "mode/int-1", "-k", "max_call_depth/int-0")
    msconform("run", *options, "--write-known", path)
    expected = (
        COMMENTED.replace(
            '        instead: [get_context("mode") returns 5]  # was 4\n',
            '        # was 4\n        instead:\n        - get_context("mode") returns 7\n',
        )
        .replace("    set_context.max_call_depth/int-0:  # see", "    # see")
        .replace("        instead:\n            - crash\n        reason: old\n", "")
        .replace("format: 1", "format: 2")
        .replace(
            "# The end.",
            "causes:\n  not stored, or read back wrongly:\n    reason: not explained yet\n    cases:\n"
            '      set_context.mode/int-1: get_context("mode") returns 7\n# The end.',
        )
    )
    assert path.read_bytes() == encode(expected)
    assert stat.S_IMODE(path.stat().st_mode) == 0o640
    assert msconform("run", *options, "--known", path).code == 0


@pytest.mark.parametrize(
    "text",
    [
        "# Mine.\nformat: 1\ndeviations:  # none yet\n",
        "# Mine.\n{format: 1, deviations: {}}  # none yet",
        "# Mine.\nformat: 1\ndeviations:\n  gone/case: &old {instead: [crash], reason: why}  # none yet\n"
        "  set_context.mode/int-0: *old\n",
    ],
    ids=["empty", "on-one-line", "anchor"],
)
def test_write_known_keeps_the_comments_of_any_layout(workspace, text):
    workspace("mine.py", WRONG)
    path = workspace("known.yaml", text)
    msconform("run", "--module", "mine", *ONE, "--write-known", path)
    assert ONE[1] in Known.load(path).entries
    assert "gone/case" not in Known.load(path).entries
    assert [comment for comment in ("# Mine.", "# none yet") if comment not in path.read_text()] == []


def test_a_known_crash_is_pinned_to_its_step_and_cause(workspace):
    options = ("--module", "mine", "-k", "set_context.mode/int-0")
    workspace("mine.py", LIKE_REFERENCE + "def get_context(key): os._exit(3)\n")
    msconform("run", *options, "--write-known", "known.yaml")
    assert msconform("run", *options, "--known", "known.yaml").code == 0
    for other in ("def get_context(key): os._exit(44)", "def set_context(**given): os._exit(3)"):
        workspace("mine.py", f"{LIKE_REFERENCE}{other}\n")
        assert msconform("run", *options, "--known", "known.yaml").code == 1


@pytest.mark.parametrize("name", ["report.json", "report.md", "junit.xml", "report.html"])
def test_someone_elses_file_is_not_replaced(workspace, name):
    path = workspace(f"out/{name}", '{"mine": true}')
    finished = msconform("run", *ONE, "--report", "out")
    assert (finished.code, finished.out, "is not msconform's" in finished.err) == (2, "", True)
    assert (path.read_text(), os.listdir("out")) == ('{"mine": true}', [name])


def test_the_folder_shows_its_last_run(workspace):
    workspace("mine.py", WRONG)
    for options, expected in (
        (["--profile", "2.4"], "1 pass"),
        (["--profile", "2.4,2.6,2.7", "--module", "mine"], "1 fail\n" * 3),
        (["--profile", "2.4,2.6"], "1 pass\n" * 2),
        (["--profile", "2.6", "--module", "mine"], "1 fail"),
    ):
        msconform("run", *ONE, "--report", "out", *options)
        lines = [line for line in msconform("report", "out").out.splitlines() if "level core:" in line]
        assert [line.partition("core: ")[2][:6] for line in lines] == expected.splitlines()
        assert Path("out/report.html").exists() == (len(lines) == 1)


@pytest.mark.parametrize("option", ["--report", "--write-known"])
def test_an_unwritable_output_is_refused_before_the_import(workspace, option):
    workspace("mine.py", f"open({str(Path('imported').absolute())!r}, 'w')")
    finished = msconform("run", "--module", "mine", option, f"{workspace('file', '')}/below")
    assert (finished.code, "cannot be written" in finished.err, Path("imported").exists()) == (2, True, False)


def test_a_disk_that_fills_up_keeps_what_has_finished(workspace, monkeypatch):
    make, calls = os.makedirs, []

    def until_full(path, *args, **kwargs):
        calls.append(path)
        if len(calls) > 12:
            raise OSError(28, "No space left on device")
        make(path, *args, **kwargs)

    monkeypatch.setattr(sys.modules[Scratch.__module__].os, "makedirs", until_full)
    finished = msconform("run", "-j1", "--fork", "-k", "set_context.mode/", "--report", "out")
    assert (finished.code, "No space left" in finished.err, "incomplete" in finished.out) == (2, True, True)
    assert json.loads(Path("out/report.json").read_text())["summary"]["pass"] > 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full and a shell")
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", "| true"])
def test_an_output_that_is_full_or_closed(workspace, redirection):
    command = f"set -o pipefail; {sys.executable} -m msconform run {' '.join(ONE)} --report out {redirection}"
    done = subprocess.run(["bash", "-c", command], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), "cannot go on" in done.stderr) == (2, 1, True)
    assert Path("out/report.json").exists() or redirection == ">&-"


def test_a_number_with_thousands_of_digits(workspace):
    msconform("run", *ONE, "--report", "out")
    path = Path("out/report.json")
    path.write_text(path.read_text().replace('"format": 1', f'"format": {"9" * 5000}'))
    finished = msconform("report", "out")
    assert (finished.code, finished.err.startswith("msconform: ")) == (2, True)
