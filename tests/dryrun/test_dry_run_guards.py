"""A dry run changes nothing. The fixture compares the test's folder before and after each run."""

import os
import socket
import subprocess
import sys

import pytest
from tests.support import ROOT, find_python

from msconform.dryrun.child import landlock

FILE_WORK = """
import glob, logging, os, shutil, tempfile
from pathlib import Path

def attempt(action, *arguments):
    try:
        action(*arguments)
    except OSError as error:
        print(type(error).__name__)

shutil.rmtree("old")
print(os.path.exists("old/model.ckpt"), sorted(os.listdir()))
os.makedirs("old/logs")
attempt(os.mkdir, "old")
attempt(os.rmdir, "old")
attempt(open, "nowhere/file", "w")
attempt(open, "notes.txt", "x")
attempt(os.remove, "old/model.ckpt")
logging.basicConfig(filename="old/logs/run.log", format="%(message)s")
logging.warning("logged")
with open("link", "a") as file:
    file.write("more")
Path("data/new.txt").write_text("new")
shutil.copy2("data/kept.txt", "old")
os.replace("data/gone.txt", "old/moved.txt")
os.chmod("notes.txt", 0o600)
os.remove("latest")
os.symlink("old", "latest")
with tempfile.NamedTemporaryFile(dir="data") as file, tempfile.TemporaryDirectory() as folder:
    Path(folder, "inner").write_text("")
print(open("notes.txt").read(), open("latest/logs/run.log").read(), sorted(glob.glob("*/*.txt")))
print(sorted(entry.path for folder in ("old", "latest/logs") for entry in os.scandir(folder)))
print(os.listdir(b"old/logs"))
print([(parent, sorted(files)) for parent, _, files in os.walk("old")], sorted(os.listdir("data")))
os.chdir("old/logs")
print(os.path.basename(os.getcwd()), Path("../../data/kept.txt").read_text(), os.path.exists("run.log"))
"""


def test_a_script_sees_its_changes_as_if_they_were_real(dry_run, workspace):
    for name in ("old/model.ckpt", "notes.txt", "data/kept.txt", "data/gone.txt"):
        workspace(name, name)
    os.symlink("notes.txt", "link")
    os.symlink("data", "latest")
    run = dry_run(FILE_WORK, first="")
    real = subprocess.run([sys.executable, "train.py"], capture_output=True, text=True, check=True)
    assert (run.stop, run["output"]) == (("finished", None), real.stdout)


SEES_WHAT_IT_WROTE = """
import importlib, os, pathlib
pathlib.Path("mycfg.py").write_text("MODE = 7")
os.makedirs("made/deep")
os.makedirs("made/deep", exist_ok=True)
pathlib.Path("made/deep/other.py").write_text("DEPTH = 9")
importlib.invalidate_caches()
import mycfg, made.deep.other
print(mycfg.MODE, made.deep.other.DEPTH, sorted(map(str, pathlib.Path().glob("**/*.py"))))
"""
WROTE = "7 9 ['made/deep/other.py', 'mycfg.py', 'train.py']\n"


def test_a_script_imports_what_it_wrote(dry_run, workspace):
    workspace("mycfg.py", "MODE = 0")
    assert dry_run(SEES_WHAT_IT_WROTE, first="")["output"] == WROTE


def in_the_overlay(python, code, tmp_path, first=""):
    """The output of some code, under the dry run's view of the files alone."""
    scratch, start = tmp_path / "scratch", tmp_path / "start"
    for folder in (scratch / "written", start):
        folder.mkdir(parents=True)
    (start / "train.py").touch()
    install = (
        "from msconform.dryrun.child import files, overlay\n"
        f"view = overlay.Overlay({str(scratch)!r}, {str(scratch / 'written')!r})\n"
        "files.Redirection(view, exit, lambda: None).install()\n"
    )
    variables = {**os.environ, "PYTHONPATH": str(ROOT / "conformance")}
    command = [python, "-B", "-c", first + install + code]
    output = subprocess.check_output(command, cwd=start, env=variables, text=True)
    assert os.listdir(start) == ["train.py"]
    return output


def test_the_newest_python_globs_what_was_written(tmp_path):
    assert in_the_overlay(find_python("3.13"), SEES_WHAT_IT_WROTE, tmp_path) == WROTE


def test_a_native_isdir_sees_a_new_folder(tmp_path):
    """As on Windows, where it does not go through os.stat."""
    native = "import os\nos.path.isdir = {'.'}.__contains__\n"
    assert in_the_overlay(sys.executable, SEES_WHAT_IT_WROTE, tmp_path, native) == WROTE


def test_neither_settings_nor_imports_leave_files(dry_run, workspace):
    workspace("helper.py", "")
    run = dry_run("""
        import helper, json
        json.dump({}, open("made.json", "w"))
        ms.set_context(save_graphs_path="a/b", env_config_path="made.json")
    """)
    assert list(run.settings().values()) == ['"a/b"', '"made.json"']


HARMLESS = f"[{sys.executable!r}, '-c', 'open(\"marker\", \"w\")']"


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("os.system('echo > marker')", "run echo > marker"),
        (f"subprocess.run({HARMLESS})", "run "),
        (f"os.execv(sys.executable, {HARMLESS})", "run "),
        ("os.fork()", "another process"),
        ("io.FileIO('kept/file', 'w')", "change kept/file"),
        ("os.truncate('kept/file', 0)", "change kept/file"),
        ("os.unlink('file', dir_fd=os.open('kept', os.O_RDONLY))", "change kept/file"),
        ("os.rename('kept', 'backup')", "move the folder"),
    ],
)
def test_it_stops_and_says_where(dry_run, workspace, statement, words):
    workspace("kept/file", "text")
    run = dry_run(f"""
        import io, os, subprocess, sys
        ms.set_context(mode=0)
        try:
            {statement}
        except BaseException:
            pass
        ms.set_context(mode=7)
    """)
    assert (run.code, run.stop, run.lines("unreached")) == (2, ("blocked", 5), [8])
    assert words in run["stop"]["cause"]


@pytest.mark.parametrize(
    "statement", ["socket.socket().connect(address)", "socket.create_connection(address)"]
)
def test_it_opens_no_connection(dry_run, statement):
    with socket.create_server(("127.0.0.1", 0)) as server:
        run = dry_run(f"\nimport socket\naddress = {server.getsockname()}\n{statement}\n")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (run.code, run.stop) == (2, ("blocked", 4))


def test_a_library_that_tries_a_program_at_import_goes_on_without_it(dry_run, workspace, monkeypatch):
    library = workspace(
        "site-packages/probing.py",
        f"import subprocess\ntry:\n    subprocess.run({HARMLESS})\nexcept OSError:\n    pass\n",
    )
    monkeypatch.setenv("PYTHONPATH", str(library.parent))
    assert dry_run("\nimport probing\nms.set_context(mode=0)\n").stop == ("finished", None)


@pytest.mark.skipif(not landlock.version(), reason="this system has no Landlock")
def test_native_code_cannot_write_either(dry_run):
    run = dry_run("""
        import ctypes
        print(ctypes.CDLL(None).mkdir(b"made", 0o700))
    """)
    assert run["output"] == "-1\n"
