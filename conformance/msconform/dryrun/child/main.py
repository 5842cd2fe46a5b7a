"""Prepare this process, and run the script as ``python SCRIPT ARGS`` would."""

from __future__ import annotations

import gc
import importlib
import json
import os
import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType

from ...launch.rank import Rank
from ..records import JOB_FILE, WRITTEN, Job
from . import instrumenting, landlock
from .endings import Endings
from .files import Redirection
from .guesses import Guesses
from .imports import MindSporeFinder, MissingFinder
from .journal import Journal
from .overlay import Overlay
from .recorder import Recorder
from .restrictions import Restrictions

_MAX_FILE = 256 << 20


def _limit_files() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if resource.getrlimit(resource.RLIMIT_FSIZE)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_FSIZE, (_MAX_FILE, resource.RLIM_INFINITY))


def _run(job: Job) -> None:
    path = os.path.abspath(job.script)
    sys.argv = [path if job.module else job.script, *job.arguments]
    sys.path.insert(0, os.getcwd() if job.module else os.path.dirname(os.path.realpath(path)))
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__, script.__loader__ = path, SourceFileLoader("__main__", path)
    if job.module:
        name = job.module.removesuffix(".__main__") + ".__main__" * (Path(path).name == "__main__.py")
        script.__spec__ = spec = ModuleSpec(name, script.__loader__, origin=path)
        script.__package__ = spec.parent
        if spec.parent:
            importlib.import_module(spec.parent)
    exec(instrumenting.compiled(Path(path).read_bytes(), path), vars(script))


def main() -> None:
    gc.set_threshold(200_000)  # imports make many objects and free few
    scratch = sys.argv[1]
    job = Job(**json.loads(Path(scratch, JOB_FILE).read_bytes()))
    job = job._replace(rank=Rank(*job.rank))
    journal = Journal(job, scratch)
    recorder = Recorder(journal)
    guesses = Guesses(journal, recorder)
    sys.meta_path.insert(0, MindSporeFinder(journal, recorder, guesses))
    sys.meta_path.append(MissingFinder(journal, guesses))

    _limit_files()
    landlock.confine(scratch)
    restrictions = Restrictions(journal, scratch)
    Redirection(
        Overlay(scratch, os.path.join(scratch, WRITTEN)), restrictions.block, lambda: journal.note_guess("")
    ).install()
    restrictions.install()
    endings = Endings(journal)
    endings.install()
    instrumenting.install(endings.caught, guesses.identified, journal.files)
    try:
        _run(job)
    except BaseException as error:
        endings.raised(error)
    endings.finished()
