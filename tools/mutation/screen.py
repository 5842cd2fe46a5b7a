"""Run cases inside this process, with the worker's own observer and the engine's own judge.

This spares the fork that a case costs in the engine. It takes over the process's environment, folder and
logging, so it is only for a child that `forked` has made.
"""

from __future__ import annotations

import contextlib
import gc
import io
import json
import logging
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from msconform.contract.cases import Case
from msconform.contract.steps import Step
from msconform.contract.values import CWD
from msconform.engine import Implementation, Options, exchange, observation
from msconform.engine.judge import judge
from msconform.engine.records import Observation
from msconform.engine.scratch import Scratch
from msconform.worker.observe import Observer, set_environment
from msconform.worker.steps import AdapterFault, run_steps
from msconform.worker.subject import Subject

from . import fence
from .state import Picture, State, is_ours
from .suites import Suite, simulated

T = TypeVar("T")
_SECONDS = 3  # of processor time, for one case or one import


class Unimportable(Exception):
    """Importing the package raised. The argument is the observation of that."""


def forked(action: Callable[[], T], folder: Path) -> T | None:
    """The result of an action in a child that is fenced into a folder, or None if the child died."""
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            gc.freeze()
            os.close(reading)
            os.chdir(folder)
            fence.erect(str(folder))
            with open(writing, "wb") as pipe:
                pipe.write(pickle.dumps(action()))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as answer:
        data = answer.read()
    os.waitpid(child, 0)
    return pickle.loads(data) if data else None


def _forget_modules() -> dict[str, Any]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if is_ours(name)}


class _Import:
    """One import of the package, and the way back to the moment after it."""

    def __init__(self, subject: Subject, seen: Observation) -> None:
        self.subject, self.seen = subject, seen
        self.modules = {name: module for name, module in sys.modules.items() if is_ours(name)}
        self.environ = dict(os.environ)
        self.native = {name: value for name, value in seen.get("env", {}).items() if name not in os.environ}


class Screen:
    def __init__(self, package: Path) -> None:
        self._config = json.loads(Implementation.bundled("reference", Options(), package).argv[-1])
        self._scratch = Scratch()
        self._empty = self._scratch.make({})
        self._observer = Observer()
        self._observer.hear_every_warning()
        self._warm: dict[str, tuple[_Import, State]] = {}
        self._current: _Import | None = None  # whose modules and variables are in place
        self._written: set[str] = set()
        self._modules = 0
        logging.getLogger().handlers = [logging.NullHandler()]

    def _set_variables(self, variables: Mapping[str, str | None]) -> None:
        set_environment(dict.fromkeys([*os.environ, *self._written]))
        set_environment(dict(variables))

    def _import(self, profile: str, folder: str, env: Mapping[str, Any], devices: list[str]) -> _Import:
        """As the worker does when it starts."""
        signal.setitimer(signal.ITIMER_PROF, _SECONDS)
        _forget_modules()
        self._current = None
        chosen = {"MSCONTEXT_PROFILE": profile, "MSCONTEXT_DEVICES": ",".join(["CPU", *devices])}
        self._set_variables({**env, **chosen})
        os.chdir(folder)
        subjects = []

        def load() -> None:
            subject = Subject(self._config)
            subject.describe()
            subjects.append(subject)

        seen = self._observer.watch(load, folder)
        self._written.update(seen.get("env", ()))
        if not subjects:
            raise Unimportable(seen)
        return _Import(subjects[0], seen)

    def warm(self, profile: str) -> Picture:
        """Make the import that the cases of a profile share, and describe what it leaves behind."""
        if profile not in self._warm:
            made = self._import(profile, self._scratch.make({}), {}, [])
            self._warm[profile] = made, State(made.modules.values())
        made, state = self._warm[profile]
        variables = [*chain(*made.environ.items()), None, *chain(*made.native.items())]
        return Picture([*state.picture.shared, *variables], state.picture.private)

    def _rewind(self, profile: str) -> _Import:
        if profile not in self._warm:
            self.warm(profile)
        made, state = self._warm[profile]
        state.restore()
        if self._current is not made or self._modules != len(sys.modules):
            _forget_modules()
            sys.modules.update(made.modules)
            self._set_variables(made.environ)
            for name, value in made.native.items():
                os.putenv(name, value or "")
            self._current, self._modules = made, len(sys.modules)
        return made

    def _observe(self, profile: str, case: Case, stretch: list[Step], folder: str) -> list[Observation]:
        steps = list(exchange.messages(stretch))
        request = {"folder": folder, "env": case.env, "simulate": simulated(case), "steps": steps}
        request = json.loads(json.dumps(request).replace(CWD, folder))
        if stretch[0].kind == "import":
            try:
                made = self._import(profile, folder, request["env"], simulated(case))
            except Unimportable as failure:
                return [] if steps else list(failure.args)
            return [made.seen, *run_steps(made.subject, self._observer, {**request, "env": {}})]
        made = self._rewind(profile)
        signal.setitimer(signal.ITIMER_PROF, _SECONDS)
        return list(run_steps(made.subject, self._observer, request))

    def _stretch(self, suite: Suite, case: Case, stretch: list[Step]) -> list[Observation]:
        folder = self._scratch.make(case.files) if case.files else self._empty
        seen: list[Observation] = []
        os.umask(0o022)  # an import that logs to files changes it
        # The reference's native log writes to stderr.
        with contextlib.suppress(Unimportable, AdapterFault), contextlib.redirect_stderr(io.StringIO()):
            seen = self._observe(suite.profile, case, stretch, folder)
        written = [name for step in seen for name in step.get("env", ())]
        if (
            written
            or not seen
            or case.env
            or any("each" in step for step in seen)
            or any("setenv" in step.message for step in case.steps)
        ):
            self._written.update(written)
            self._current = None
        if folder == self._empty and (not seen or any("files" in step or "each" in step for step in seen)):
            self._empty = self._scratch.make({})
        return list(json.loads(json.dumps(seen).replace(folder, CWD)))

    def passes(self, suite: Suite, case: Case) -> bool:
        observed: list[Observation] = []
        for stretch in exchange.stretches(case.steps):
            observed += [{"returned": None}] if observed else []  # the restart
            observed += self._stretch(suite, case, stretch)
        observation.normalise(case, observed, suite.vocabulary)
        return len(observed) == len(case.steps) and not judge(case, observed, "exact").mismatches
