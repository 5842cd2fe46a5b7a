"""Carry out the steps of one case in the current process."""

from __future__ import annotations

import os
import threading
import time
from typing import Any, Callable, Iterator

from .observe import Observer, set_environment, text_of
from .subject import Subject
from .wire import decode


class AdapterFault(Exception):
    """The adapter's own code failed, so the implementation cannot be blamed."""


def _apply(value: Any, link: dict[str, Any]) -> Any:
    if "attribute" in link:
        return getattr(value, link["attribute"])
    if "item" in link:
        return value[decode(link["item"])]
    if "args" in link:
        return value(*decode(link["args"]), **dict(decode(link["kwargs"])))
    return value


def _evaluate(subject: Subject, step: dict[str, Any]) -> Any:
    if "batch" in step:
        return _time(subject, step["batch"], step["repeat"])
    value = _apply(subject.find(step["function"]), step)
    for link in step.get("then", ()):
        value = _apply(value, link)
    return value


def _time(subject: Subject, batch: list[dict[str, Any]], repeat: int) -> float:
    calls = [
        (subject.find(s["function"]), decode(s["args"]), dict(decode(s["kwargs"]))) for s in batch
    ] * repeat
    start = time.perf_counter()
    for function, args, kwargs in calls:
        function(*args, **kwargs)
    return time.perf_counter() - start


def _in_new_thread(action: Callable[[], dict[str, Any]]) -> dict[str, Any]:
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


def _perform(subject: Subject, observer: Observer, step: dict[str, Any], folder: str) -> dict[str, Any]:
    set_environment(step.get("setenv", {}))
    if "hook" in step:
        _ask_adapter(subject, step["hook"].replace("-", "_"))
        return {"returned": None}

    def watch() -> dict[str, Any]:
        return observer.watch(lambda: _evaluate(subject, step), folder)

    return _in_new_thread(watch) if step.get("thread") else watch()


def run_steps(subject: Subject, observer: Observer, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """Yield one observation a step. No call is made that the case lacks: a read can lock a key."""
    process = os.getpid()
    os.chdir(request["folder"])
    set_environment(request["env"])
    if hasattr(subject.adapter, "simulate"):
        _ask_adapter(subject, "simulate", request["simulate"])
    for step in request["steps"]:
        observed = _perform(subject, observer, step, request["folder"])
        if os.getpid() != process:  # the implementation forked, and its child came back here
            os._exit(0)
        yield observed
