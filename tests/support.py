"""What several test files need."""

import contextlib
import importlib
import io
import os
import shutil
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from msconform import cli
from msconform.contract import suite
from msconform.engine import Options, Run

ROOT = Path(__file__).parent.parent

# The start of a module that is the reference, but for what a test overrides.
LIKE_REFERENCE = """\
import os
import mscontext
from mscontext import *
"""


class Finished(NamedTuple):
    code: int
    out: str
    err: str


def msconform(*arguments):
    """Run the command line in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            code = cli.main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
    return Finished(code, out.getvalue(), err.getvalue())


def report_of(*patterns, **options):
    """The report of the cases that match."""
    with Run(Options(**options)) as run:
        return run.report(list(run.results(suite.select(run.cases, patterns))))


def by_id(report):
    return {result["id"]: result for result in report["cases"]}


def failed_rules(report):
    return {name.partition("/")[0] for name, result in by_id(report).items() if result["outcome"] == "fail"}


def default_signals():
    """For a child, which would ignore these if the tests run in the background or under nohup."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def lacking(tool):
    """End a test that needs a tool which is not there: in CI it fails, and elsewhere it is skipped."""
    if os.environ.get("CI", "").lower() not in ("", "0", "false"):
        pytest.fail(f"{tool} is not installed, and CI must run every test", pytrace=False)
    pytest.skip(f"{tool} is not installed", allow_module_level=True)


def find_program(*names):
    """The first of these that is on PATH."""
    return next(filter(None, map(shutil.which, names)), None) or lacking(names[0])


def import_tool(name):
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return lacking(name)


def find_python(version):
    """An interpreter on PATH or in pyenv."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in filter(
        None, [*pyenv.glob(f"versions/{version}.*/bin/python"), shutil.which(f"python{version}")]
    ):
        if subprocess.run([path, "-c", ""], capture_output=True).returncode == 0:
            return str(path)
    return lacking(f"Python {version}")
