"""Carry out the steps of one case in the current process."""

from __future__ import annotations

import functools
import os
import threading
import time
from typing import TYPE_CHECKING, Any, Callable, Iterator

from . import folders
from .call_arguments import Arguments, empty
from .observe import Observer, outcome_of, set_environment, text_of
from .process_state import read_process
from .subject import Subject
from .wire import decode

if TYPE_CHECKING:
    from .messages import Observation


class AdapterFault(Exception):
    """The adapter's own code failed, so the implementation cannot be blamed."""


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


class _Performer:
    """Performs the steps of one case."""

    def __init__(self, subject: Subject, observer: Observer, folder: str) -> None:
        self._subject = subject
        self._observer = observer
        self._folder = folder
        self._arguments = Arguments()
        self._functions: dict[str, Any] = {}
        self._kept: tuple[list[dict[str, Any]], str] = ([], "")  # the calls of a snapshot, and their outcomes
        self._has_watched = False  # whether nothing has run since the observer last looked

    def _find(self, name: str) -> Any:
        if name not in self._functions:
            self._functions[name] = self._subject.find(name)
        return self._functions[name]

    def _time(self, batch: list[dict[str, Any]], repeat: int) -> float:
        calls = [(self._find(each["function"]), *self._arguments.build(each, {})) for each in batch] * repeat
        start = time.perf_counter()
        for function, args, kwargs in calls:
            function(*args, **kwargs)
        return time.perf_counter() - start

    def _evaluate(self, call: dict[str, Any], step: dict[str, Any]) -> Any:
        if "batch" in call:
            return self._time(call["batch"], call["repeat"])
        value = self._find(call["function"]) if "args" in call else self._subject.find(call["function"])
        for link in (call, *call["then"]) if "then" in call else (call,):
            if "args" in link:
                args, kwargs = self._arguments.build(link, step)
                value = value(*args, **kwargs)
                if link is call and "results" in step.get("watch", ()):
                    self._arguments.keep(call["function"], value)
                if "empty" in step:
                    empty((*args, *kwargs.values()))
            elif link is not call:
                value = value[decode(link["item"])] if "item" in link else getattr(value, link["attribute"])
        return value

    def _call_plainly(self, call: dict[str, Any]) -> Any:
        """A shortcut through `_evaluate`, which most of a case's time would otherwise go to."""
        function = self._functions.get(call["function"])
        if function is None or "then" in call or "args" not in call:
            return self._evaluate(call, {})
        return function(*map(decode, call["args"]), **{name: decode(value) for name, value in call["kwargs"]})

    def _several(self, step: dict[str, Any]) -> Observation:
        """Only outcomes are observed. Those that repeat a snapshot's are not sent again."""
        calls = self._kept[0] if "again" in step else step["each"]
        with self._observer.deaf():
            is_plain = step.keys().isdisjoint(("watch", "subclasses", "empty"))
            action = self._call_plainly if is_plain else functools.partial(self._evaluate, step=step)
            each = [outcome_of(action, call, brief=True) for call in calls]
        if "keep" in step:
            self._kept = calls, repr(each)
        unwanted = "discard" in step or ("again" in step and repr(each) == self._kept[1])
        return {"returned": None} if unwanted else {"returned": None, "each": each}

    def _act(self, step: dict[str, Any]) -> Observation:
        follows, self._has_watched = self._has_watched, not ("each" in step or "again" in step)
        if not self._has_watched:
            return self._several(step)
        return self._observer.watch(lambda: self._evaluate(step, step), self._folder, follows)

    def perform(self, step: dict[str, Any]) -> Observation:
        if "setenv" in step or "replace" in step or "hook" in step:
            self._has_watched = False
        if "replace" in step:
            folders.replace(self._folder, step["replace"])
        if "cd" in step:
            os.chdir(os.path.join(self._folder, step["cd"]))
        if "setenv" in step:
            set_environment(step["setenv"])
        if "hook" in step:
            _ask_adapter(self._subject, step["hook"].replace("-", "_"))
            return {"returned": None}
        watch = step.get("watch", ())
        before = read_process() if "process" in watch else {}
        observed = _in_new_thread(lambda: self._act(step)) if step.get("thread") else self._act(step)
        if before:
            parts = [name for name, now in read_process().items() if now != before[name]]
            observed.update({"process": parts} if parts else {})
        if "arguments" in watch or "results" in watch:
            names = self._arguments.changed()
            observed.update({"arguments": names} if names else {})
        return observed


def run_steps(subject: Subject, observer: Observer, request: dict[str, Any]) -> Iterator[Observation]:
    """Yield one observation a step. No call is made that the case lacks: a read can lock a key."""
    process, performer = os.getpid(), _Performer(subject, observer, request["folder"])
    os.chdir(request["folder"])
    set_environment(request["env"])
    if hasattr(subject.adapter, "simulate"):
        _ask_adapter(subject, "simulate", request["simulate"])
    for step in request["steps"]:
        observed = performer.perform(step)
        if os.getpid() != process:  # the implementation forked, and its child came back here
            os._exit(0)
        yield observed
