"""The harness's side of the protocol: one worker at a time, started again whenever it is lost."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, cast

from ..contract.steps import Data
from ..contract.values import CWD
from ..errors import AdapterError
from ..worker.wire import PROTOCOL
from .guardian import Guardian
from .implementation import Implementation
from .process import NoAnswer, Process
from .records import Observation, Ready, Reply
from .scratch import Scratch

_MAX_NESTING = 64
_START_FACTOR = 12  # an import may take this many times the limit of a case
_WORKER_GRACE = 5.0  # a forking worker times its child itself


def _with_folder(data: Any, folder: str) -> str:
    return json.dumps(data).replace(CWD, json.dumps(folder)[1:-1])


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


class _ImportFailed(NoAnswer):
    def __init__(self, detail: str, observed: Observation | None) -> None:
        super().__init__("crash", detail)
        self.observed = observed


class Driver:
    """Gets observations for cases. Not for use by two threads at once, except for `close`."""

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
        self._guardian = guardian
        self._scratch = Scratch()
        if guardian:
            guardian.note("folder", self._scratch.root)
        self._warm: Process | None = None  # has started and has no state from any case
        self._start_folder = self._scratch.make({})  # where that one was started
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

    def _start(self, folder: str, changes: Data, simulate: Collection[str] = ()) -> tuple[Process, Ready]:
        """Raises NoAnswer if the process does not get as far as a valid ``ready``."""
        merged = {**self._env, **json.loads(_with_folder(changes, folder))}
        try:
            process = Process(
                self.implementation.argv, {k: v for k, v in merged.items() if v is not None}, self._guardian
            )
        except OSError as error:
            raise self._broken(f"{self.implementation.argv[0]}: {error.strerror}") from None
        self._latest = process
        if self._closed:
            process.close()
        request: dict[str, Any] = {
            "op": "start",
            "protocol": PROTOCOL,
            "profile": self._profile,
            "folder": folder,
        }
        request["simulate"] = sorted(simulate)
        ready = process.ask(json.dumps(request), self._timeout * _START_FACTOR, folder)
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
        probe = {"function": "no_such_function", "args": [], "kwargs": []}
        try:
            self._warm, ready = self._start(self._start_folder, {})
        except NoAnswer as failure:
            raise self._broken(failure.detail) from None
        self._reusable = ready.get("reusable", False)
        folder = self._scratch.make({})
        reply = self._run(self._warm, {"folder": folder, "env": {}, "simulate": [], "steps": [probe]})
        if "end" in reply:
            raise self._broken(f"a first trial case did not finish: {reply['end']['detail']}")
        return ready

    def _run(self, process: Process, request: dict[str, Any]) -> Reply:
        keep = self._reusable and process is self._warm
        waits = self._timeout + (_WORKER_GRACE if keep and not self.implementation.foreign else 0)
        try:
            line = _with_folder({"op": "run", "timeout": self._timeout, **request}, request["folder"])
            answer = process.ask(line, waits, request["folder"])
            if "error" in answer:
                raise AdapterError(
                    f"the adapter of {self.implementation.name} failed: {answer['error']}",
                    "fix the adapter; the implementation has not been judged",
                )
            reply = self._checked(answer, len(request["steps"]))
        except NoAnswer as failure:
            keep = False
            reply = failure.as_reply()
        if not keep:
            process.close()
            self._warm = None if process is self._warm else self._warm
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

    @property
    def keeps_observations(self) -> bool:
        """Whether a reply has the steps that came before a crash."""
        return self._reusable and not self.implementation.foreign

    def observe(
        self,
        steps: Sequence[Data],
        env: Data,
        files: Data,
        simulate: Collection[str],
        watch_import: bool = False,
    ) -> Reply:
        """Run steps from a new process state, in a new folder. ``end`` is there after a crash or timeout."""
        folder = self._scratch.make(files)
        request = {"folder": folder, "env": env, "simulate": sorted(simulate), "steps": steps}
        process = None
        self.died_at_import = False
        try:
            if watch_import:
                process, ready = self._start(folder, env, simulate)
                reply = self._run(process, {**request, "env": {}})
                reply["steps"].insert(0, ready.get("import") or {"returned": None})
                return reply
            if not (self._warm and self._warm.is_open):
                self._scratch.discard(self._start_folder)
                self._start_folder = self._scratch.make({})
                self._warm = self._start(self._start_folder, {})[0]
            return self._run(self._warm, request)
        except _ImportFailed as failure:
            # The import may be all that the case asks about.
            return {"steps": [failure.observed]} if failure.observed and not steps else failure.as_reply()
        except NoAnswer as failure:
            self.died_at_import = process is None and failure.died
            return failure.as_reply()
        finally:
            self._scratch.discard(folder)

    def stop(self) -> None:
        """Interrupt, and start no further process."""
        self._closed = True
        self.interrupt()

    def interrupt(self) -> None:
        """End the processes, so that a thread that waits for one comes back."""
        for process in (self._latest, self._warm):
            if process:
                process.close()

    def close(self) -> None:
        self.stop()
        self._scratch.close()
