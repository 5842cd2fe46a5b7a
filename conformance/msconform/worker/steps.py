"""Carry out the steps of one case in the current process."""

from __future__ import annotations

import os
import threading
import time
from functools import partial
from typing import TYPE_CHECKING, Any, Callable, Iterator

from .arguments import Arguments, empty
from .observe import Observer, outcome_of, set_environment, text_of
from .subject import Subject
from .surroundings import read_process
from .wire import decode

if TYPE_CHECKING:
    from .messages import Observation


class AdapterFault(Exception):
    """The adapter's own code failed, so the implementation cannot be blamed."""


def _evaluate(subject: Subject, arguments: Arguments, call: dict[str, Any], step: dict[str, Any]) -> Any:
    if "batch" in call:
        return _time(subject, call["batch"], call["repeat"])
    value = subject.find(call["function"])
    for link in (call, *call.get("then", ())):
        if "attribute" in link:
            value = getattr(value, link["attribute"])
        elif "item" in link:
            value = value[decode(link["item"])]
        elif "args" in link:
            args, kwargs = arguments.build(link, step)
            value = value(*args, **kwargs)
            if link is call and "results" in step.get("watch", ()):
                arguments.keep(call["function"], value)
            if step.get("empty"):
                empty((*args, *kwargs.values()))
    return value


def _time(subject: Subject, batch: list[dict[str, Any]], repeat: int) -> float:
    calls = [
        (subject.find(s["function"]), decode(s["args"]), dict(decode(s["kwargs"]))) for s in batch
    ] * repeat
    start = time.perf_counter()
    for function, args, kwargs in calls:
        function(*args, **kwargs)
    return time.perf_counter() - start


def _in_new_thread(action: Callable[[], Observation]) -> Observation:
    results = []
    thread = threading.Thread(target=lambda: results.append(action()))
    thread.start()
    thread.join()
    return results[0]


def _ask_adapter(subject: Subject, name: str, *args: object) -> None:
    try:
        getattr(subject.adapter, name)(*args)
    except Exception as error:
        raise AdapterFault(f"{name}() raised {type(error).__name__}: {text_of(error.__str__)}") from error


def _perform(
    subject: Subject, observer: Observer, arguments: Arguments, step: dict[str, Any], folder: str
) -> Observation:
    set_environment(step.get("setenv", {}))
    if "hook" in step:
        _ask_adapter(subject, step["hook"].replace("-", "_"))
        return {"returned": None}

    def act() -> Observation:
        if "each" not in step:
            return observer.watch(partial(_evaluate, subject, arguments, step, step), folder)
        each = [outcome_of(partial(_evaluate, subject, arguments, call, step)) for call in step["each"]]
        for outcome in each:
            outcome.pop("message", None)
        return {"returned": None, "each": each}

    watch = step.get("watch", ())
    before = read_process() if "process" in watch else {}
    observed = _in_new_thread(act) if step.get("thread") else act()
    if before:
        parts = [name for name, now in read_process().items() if now != before[name]]
        observed.update({"process": parts} if parts else {})
    if "arguments" in watch or "results" in watch:
        names = arguments.changed()
        observed.update({"arguments": names} if names else {})
    return observed


def run_steps(subject: Subject, observer: Observer, request: dict[str, Any]) -> Iterator[Observation]:
    """Yield one observation a step. No call is made that the case lacks: a read can lock a key."""
    process, arguments = os.getpid(), Arguments()
    os.chdir(request["folder"])
    set_environment(request["env"])
    if hasattr(subject.adapter, "simulate"):
        _ask_adapter(subject, "simulate", request["simulate"])
    for step in request["steps"]:
        observed = _perform(subject, observer, arguments, step, request["folder"])
        if os.getpid() != process:  # the implementation forked, and its child came back here
            os._exit(0)
        yield observed
