"""The worker's side of the protocol."""

from __future__ import annotations

import functools
import json
import os
import signal
import sys
import traceback
from typing import TYPE_CHECKING, Any, Iterator

from .children import adopt_orphans, end_children
from .isolate import TOO_MUCH, Forker
from .observe import Observer, import_failure, set_environment
from .steps import AdapterFault, run_steps
from .subject import Subject
from .wire import MAX_MESSAGE, PROTOCOL

if TYPE_CHECKING:
    from .messages import Observation

_SUPPORTS = (
    *("look-up", "then", "setenv", "thread", "import", "warnings", "env", "files"),
    *("arguments", "results", "process", "subclasses", "replace", "cd"),
)


def _type_name(value: object) -> str:
    return f"<{type(value).__name__}>"


class Channel:
    """Takes stdin and stdout for itself: the implementation reads nothing and prints to stderr."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)

    def requests(self) -> Iterator[tuple[dict[str, Any], bytes]]:
        """Each request, and the line that holds it, until the harness closes the channel."""
        for line in iter(self._requests.readline, b""):
            yield json.loads(line), line

    def send(self, message: dict[str, Any] | bytes) -> None:
        line = message if isinstance(message, bytes) else json.dumps(message, default=_type_name).encode()
        if len(line) >= MAX_MESSAGE:
            line = json.dumps({"steps": [], "end": TOO_MUCH}).encode()
        self._replies.write(line + b"\n")
        self._replies.flush()

    def close(self) -> None:
        os.close(self._requests.fileno())
        os.close(self._replies.fileno())


def _leave(*_: object, code: int = 0) -> None:
    end_children(set())
    os._exit(code)  # the implementation's exit handlers and threads may never finish


def _load(
    config: dict[str, Any], request: dict[str, Any], observer: Observer
) -> tuple[Subject | None, Observation]:
    """Import the implementation in the request's folder. Returns it, if that works, and what it did."""
    os.chdir(request["folder"])
    if "reference" in config:  # it reads its devices at import, and a case may watch what follows from them
        os.environ["MSCONTEXT_DEVICES"] = ",".join(["CPU", *request["simulate"]])
    subjects = []

    def load() -> None:
        try:
            subjects.append(Subject(config))
        except BaseException:
            traceback.print_exc(limit=-4, chain=False)
            raise

    observed = observer.watch(load, request["folder"])
    observer.hear_every_warning()
    return subjects[0] if subjects else None, observed


def _import_then_steps(
    config: dict[str, Any], observer: Observer, request: dict[str, Any]
) -> Iterator[Observation]:
    """A case about the import, in a process that has not made it yet. The first observation is of that."""
    set_environment(request["env"])
    subject, observed = _load(config, request, observer)
    yield observed
    if subject:
        yield from run_steps(subject, observer, {**request, "env": {}})


def _serve_imports(channel: Channel, config: dict[str, Any], observer: Observer) -> None:
    """Never import the implementation here: each case does that in its own fork."""
    forker = Forker(functools.partial(_import_then_steps, config, observer), channel.close)
    channel.send({"protocol": PROTOCOL, "reusable": True})
    for request, line in channel.requests():
        channel.send(forker.run(line, request["timeout"], request["import_timeout"]))


def _serve_cases(channel: Channel, config: dict[str, Any], start: dict[str, Any], observer: Observer) -> None:
    subject, observed = _load(config, start, observer)
    if subject is None:
        channel.send({"error": import_failure(observed), "import": observed})
        return
    signal.signal(signal.SIGTERM, _leave)
    steps = functools.partial(run_steps, subject, observer)
    forker = Forker(steps, channel.close) if config["fork"] and hasattr(os, "fork") else None
    resets = callable(getattr(subject.adapter, "reset", None))
    facts = {"protocol": PROTOCOL, "runtime": f"Python {sys.version.split()[0]}", "supports": _SUPPORTS}
    channel.send({**facts, **subject.facts, "reusable": bool(forker), "resets": resets, "import": observed})
    shared = None
    for request, line in channel.requests():
        try:
            if request["op"] == "share":
                from .sharing import SharedProcess  # what it imports would slow down each fork

                if forker:  # it would fork a process that is no longer as the import left it
                    forker.close()
                    forker = None
                shared = shared or SharedProcess(subject, observer)
                channel.send(shared.run(request))
            elif forker:
                channel.send(forker.run(line, request["timeout"]))
            else:
                channel.send({"steps": list(steps(request))})
        except AdapterFault as fault:
            channel.send({"error": str(fault)})


def _converse(channel: Channel, config: dict[str, Any]) -> None:
    observer = Observer()
    start, _ = next(channel.requests(), None) or sys.exit()
    sys.path.insert(0, os.getcwd())
    if start["profile"]:
        os.environ["MSCONFORM_PROFILE"] = os.environ["MSCONTEXT_PROFILE"] = start["profile"]
    if start.get("import_per_case"):
        _serve_imports(channel, config, observer)
    else:
        _serve_cases(channel, config, start, observer)


def serve(config: str) -> None:
    """Answer ``start``, then each ``run``, until the harness closes the channel."""
    channel = Channel()
    adopt_orphans()
    signal.signal(signal.SIGTERM, _leave)
    try:
        _converse(channel, json.loads(config))
    except BaseException:
        try:
            traceback.print_exc()
        finally:
            _leave(code=1)
    _leave()
