"""The harness's side of the protocol: the processes of one worker, started again whenever one is lost."""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, cast

from ..contract.steps import Data
from ..contract.values import CWD
from ..errors import AdapterError
from ..worker.observe import import_failure
from ..worker.wire import PROTOCOL
from .guardian import Guardian
from .implementation import Implementation
from .process import NoAnswer, Process
from .records import Observation, Ready, Reply
from .scratch import Scratch

_MAX_NESTING = 64
_START_FACTOR = 12  # an import may take this many times the limit of a case
_WORKER_GRACE = 5.0  # a forking worker times its child itself
_SHARED_LIMIT = 2.0  # seconds for a request with many cases; after that each gets a fork, and its own limit
#: The variables that Python or the system's loader reads as a process starts. A fork is too late for them.
_READ_AS_PYTHON_STARTS = re.compile(r"PYTHON|LD_|DYLD_|GLIBC_|MALLOC_|LC_|(LANG|LANGUAGE|TZ|HOME|PATH)$")

#: What a waiting process is for. A "fresh" one is as its import left it, and forks for a case if it can. A
#: "shared" one runs case after case itself. An "unimported" one forks before the import.
_Role = Literal["fresh", "shared", "unimported"]


def _with_folder(line: str, folder: str) -> str:
    return line.replace(CWD, json.dumps(folder)[1:-1])


def _is_within(data: Any, depth: int) -> bool:
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return depth >= 0 and all(_is_within(item, depth - 1) for item in items)


def _violation(kind: str, message: dict[str, Any]) -> str | None:
    """How a message breaks the protocol, if it does."""
    if not _is_within(message, _MAX_NESTING):
        return f"it is nested deeper than the limit of {_MAX_NESTING} levels"
    from ..files import formats  # slow to import, and the reference needs no check

    found = formats.violation(f"protocol#{kind}", message)
    return found[1] if found else None


class Request(NamedTuple):
    """Steps to run from a new process state, and what they start from."""

    steps: Sequence[str]  # each as JSON
    env: Data
    files: Data
    simulate: Sequence[str]

    def as_json(self, **more: object) -> str:
        fields = json.dumps({**more, "env": self.env, "simulate": self.simulate})
        return f'{fields[:-1]}, "steps": [{", ".join(self.steps)}]}}'


class ResetFault(Exception):
    """The adapter's ``reset()`` raised, or left the process changed."""


class _ImportFailed(NoAnswer):
    def __init__(self, detail: str, observed: Observation | None) -> None:
        super().__init__("crash", detail)
        self.observed = observed


class Driver:
    """Gets observations for cases. Not for use by two threads at once, except for `stop` and `interrupt`."""

    def __init__(
        self,
        implementation: Implementation,
        profile: str | None,
        env: Mapping[str, str],
        timeout: float,
        guardian: Guardian | None = None,
    ) -> None:
        self.implementation = implementation
        self._profile = profile
        self._env = env
        self._timeout = timeout
        self._import_timeout = timeout * _START_FACTOR
        self._guardian = guardian
        self._scratch = Scratch()
        if guardian:
            guardian.note("folder", self._scratch.root)
        self._waiting: dict[_Role, Process] = {}  # those that have started, and can take a case
        self._shared_folder = self._scratch.make({})
        self._latest: Process | None = None
        self._closed = False
        self._reusable = False
        self._valid: set[str] = set()  # observations that have passed the schema
        self.died_at_import = False  # in the latest case

    def _broken(self, cause: str) -> AdapterError:
        stderr = self._latest.stderr if self._latest else ""
        quoted = "".join(f"\n  | {line}" for line in stderr.splitlines()[-15:])
        return AdapterError(
            f"cannot talk to {self.implementation.name}: {cause}{quoted}", self.implementation.hint
        )

    def _start(self, folder: str, changes: Data, **fields: object) -> tuple[Process, Ready]:
        """Raises NoAnswer if the process does not get as far as a valid ``ready``."""
        merged = {**self._env, **json.loads(_with_folder(json.dumps(changes), folder))}
        try:
            process = Process(
                self.implementation.argv, {k: v for k, v in merged.items() if v is not None}, self._guardian
            )
        except OSError as error:
            raise self._broken(f"{self.implementation.argv[0]}: {error.strerror}") from None
        self._latest = process
        if self._closed:
            process.close()
        request = {"op": "start", "protocol": PROTOCOL, "profile": self._profile, "folder": folder}
        line = json.dumps({**request, "simulate": [], **fields})
        ready = process.ask(line, self._import_timeout, folder)
        cause = not self.implementation.is_reference and _violation(
            "error" if "error" in ready else "ready", ready
        )
        if not cause and "error" not in ready:
            return process, cast(Ready, ready)
        process.close()
        if cause:
            raise NoAnswer("crash", f"its answer to 'start' is not valid: {cause}")
        raise _ImportFailed(ready["error"], ready.get("import"))

    def handshake(self) -> Ready:
        """Start the worker and make sure that it speaks the protocol. Raises AdapterError."""
        try:
            self._waiting["fresh"], ready = self._start(self._scratch.make({}), {})
        except NoAnswer as failure:
            raise self._broken(failure.detail) from None
        self._reusable = ready.get("reusable", False) and not self.implementation.restarts
        trial = json.dumps({"function": "no_such_function", "args": [], "kwargs": []})
        reply = self.observe(Request([trial], {}, {}, []))
        if "end" in reply:
            raise self._broken(f"a first trial case did not finish: {reply['end']['detail']}")
        return ready

    @property
    def forks(self) -> bool:
        """Whether the worker forks for a case. Its reply then has the steps that came before a crash."""
        return self._reusable and not self.implementation.foreign

    def _process(self, role: _Role) -> Process:
        if role == "shared" and role not in self._waiting and "fresh" in self._waiting:
            self._waiting[role] = self._waiting.pop("fresh")  # another is started if a case needs a fork
        if role not in self._waiting or not self._waiting[role].is_open:
            fields = {"import_per_case": True} if role == "unimported" else {}
            self._waiting[role] = self._start(self._scratch.make({}), {}, **fields)[0]
        return self._waiting[role]

    def _run(
        self, process: Process, request: Request, folder: str, keep: bool, imports: bool = False
    ) -> Reply:
        """The process is ended afterwards, unless it is to be kept and has answered."""
        limits = {"timeout": self._timeout, **({"import_timeout": self._import_timeout} if imports else {})}
        line = _with_folder(request.as_json(op="run", folder=CWD, **limits), folder)
        self._latest = process
        try:
            answer = process.ask(line, sum(limits.values()) + _WORKER_GRACE * self.forks, folder)
            if "error" in answer:
                raise AdapterError(
                    f"the adapter of {self.implementation.name} failed: {answer['error']}",
                    "fix the adapter; the implementation has not been judged",
                )
            reply = cast(Reply, answer) if imports else self._checked(answer, len(request.steps))
        except NoAnswer as failure:
            keep = False
            reply = failure.as_reply()
        if not keep:
            process.close()
        if "end" in reply and process.stderr:
            reply["end"]["stderr"] = process.stderr
        return reply

    def _checked(self, reply: dict[str, Any], steps: int) -> Reply:
        if self.implementation.foreign:
            unchecked = reply
            if isinstance(reply.get("steps"), list) and _is_within(
                reply, _MAX_NESTING
            ):  # most of them repeat
                new = {text: each for each in reply["steps"] if (text := repr(each)) not in self._valid}
                unchecked = {**reply, "steps": list(new.values())}
            if cause := _violation("result", unchecked):
                raise NoAnswer("crash", f"its reply is not valid: {cause}")
            self._valid.update(map(repr, unchecked["steps"]))
        if len(reply["steps"]) > steps or (len(reply["steps"]) < steps and "end" not in reply):
            raise NoAnswer("crash", f"its reply has {len(reply['steps'])} observations for {steps} steps")
        return cast(Reply, reply)

    def _import_in_a_fork(self, request: Request, folder: str) -> Reply:
        reply = self._run(self._process("unimported"), request, folder, keep=True, imports=True)
        if not reply["steps"]:
            self.died_at_import = reply["end"]["outcome"] == "crash"
        elif "raised" in reply["steps"][0]:
            raise _ImportFailed(import_failure(reply["steps"][0]), reply["steps"][0])
        return reply

    def _import_in_a_new_process(self, request: Request, folder: str) -> Reply:
        try:
            process, ready = self._start(folder, request.env, simulate=request.simulate)
        except NoAnswer as failure:
            self.died_at_import = failure.died
            raise
        reply = self._run(process, request._replace(env={}), folder, keep=False)
        reply["steps"].insert(0, ready.get("import") or {"returned": None})
        return reply

    def observe(self, request: Request, watch_import: bool = False) -> Reply:
        """Run steps in a process and a folder of their own. ``end`` is there after a crash or a timeout."""
        folder = self._scratch.make(request.files)
        self.died_at_import = False
        try:
            if not watch_import:
                return self._run(self._process("fresh"), request, folder, keep=self._reusable)
            if self.forks and not any(map(_READ_AS_PYTHON_STARTS.match, request.env)):
                return self._import_in_a_fork(request, folder)
            return self._import_in_a_new_process(request, folder)
        except _ImportFailed as failure:
            # The import may be all that the case asks about.
            if failure.observed and not request.steps:
                return {"steps": [failure.observed]}
            return failure.as_reply()
        except NoAnswer as failure:
            return failure.as_reply()
        finally:
            self._scratch.discard(folder)

    def observe_shared(self, requests: Sequence[Request]) -> Iterator[list[Observation]]:
        """Run requests in one process with the adapter's ``reset()`` between them.

        Yields the observations of each, and ends early if the process is lost. Raises ResetFault.
        """
        cases = [request.as_json(files=request.files) for request in requests]
        limit = min(self._timeout, _SHARED_LIMIT)
        with contextlib.suppress(NoAnswer):
            while cases:
                process = self._latest = self._process("shared")
                head = json.dumps({"op": "share", "seconds": limit / 8, "folder": CWD})
                line = _with_folder(f'{head[:-1]}, "cases": [{",".join(cases)}]}}', self._shared_folder)
                answer = process.ask(line, limit, self._shared_folder)
                if not answer.get("cases"):
                    process.close()
                    if "reset_fault" in answer:
                        raise ResetFault(answer["reset_fault"])
                    return
                yield from answer["cases"]
                cases = cases[len(answer["cases"]) :]

    def stop(self) -> None:
        """Interrupt, and start no further process."""
        self._closed = True
        self.interrupt()

    def interrupt(self) -> None:
        """End the processes, so that a thread that waits for one comes back."""
        for process in (self._latest, *self._waiting.copy().values()):
            if process:
                process.close()

    def close(self) -> None:
        self.stop()
        self._scratch.close()
