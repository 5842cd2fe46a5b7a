"""The worker's side of the protocol."""

from __future__ import annotations

import functools
import json
import os
import signal
import sys
import traceback
from typing import Any

from .children import adopt_orphans, end_children
from .isolate import TOO_MUCH, Forker
from .observe import Observer
from .steps import AdapterFault, run_steps
from .subject import Subject
from .wire import MAX_MESSAGE, PROTOCOL

_SUPPORTS = (
    *("look-up", "then", "setenv", "thread", "import", "warnings", "env", "files"),
    *("arguments", "results", "process", "subclasses"),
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

    def receive(self) -> dict[str, Any] | None:
        line = self._requests.readline()
        return dict(json.loads(line)) if line else None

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


def _start(config: dict[str, Any], request: dict[str, Any], observer: Observer) -> tuple[Any, dict[str, Any]]:
    """Import the implementation. Returns it (or None) and the reply to ``start``."""
    sys.path.insert(0, os.getcwd())
    os.chdir(request["folder"])
    if request["profile"]:
        os.environ["MSCONFORM_PROFILE"] = os.environ["MSCONTEXT_PROFILE"] = request["profile"]
    if "reference" in config:  # it reads its devices at import, and a case may watch what follows from them
        os.environ["MSCONTEXT_DEVICES"] = ",".join(["CPU", *request["simulate"]])
    subjects = []
    facts = {"protocol": PROTOCOL, "runtime": f"Python {sys.version.split()[0]}", "supports": _SUPPORTS}

    def load() -> None:
        try:
            subject = Subject(config)
            facts.update(subject.describe())
        except BaseException:
            traceback.print_exc(limit=-4, chain=False)
            raise
        subjects.append(subject)

    observed = observer.watch(load, request["folder"])
    if not subjects:
        return None, {
            "error": f"the import raised {observed['raised'][0]}: {observed['message']}",
            "import": observed,
        }
    return subjects[0], {**facts, "reusable": config["fork"] and hasattr(os, "fork"), "import": observed}


def _converse(channel: Channel, config: dict[str, Any]) -> None:
    observer = Observer()
    subject, ready = _start(config, channel.receive() or sys.exit(), observer)
    signal.signal(signal.SIGTERM, _leave)
    forker = Forker(channel.close) if ready.get("reusable") else None
    observer.hear_every_warning()
    channel.send(ready)
    for request in iter(channel.receive, None):
        steps = functools.partial(run_steps, subject, observer, request)
        try:
            channel.send(forker.run(steps, request["timeout"]) if forker else {"steps": list(steps())})
        except AdapterFault as fault:
            channel.send({"error": str(fault)})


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
