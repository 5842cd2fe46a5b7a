"""The checks. Each module of `checks` registers its own, and is found by being there."""

from __future__ import annotations

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Callable, NamedTuple, TypeVar

from ..contract import catalogue
from ..files.source import SHELL, Source
from .events import Event
from .findings import Finding
from .job import Job

E = TypeVar("E", bound=Event)
Run = Callable[[E, Job], Iterable[Finding]]


class Example(NamedTuple):
    """A file that gets a finding of the code. The page of codes shows it with its real output."""

    name: str
    text: str
    options: str = ""
    beside: Mapping[str, str] = {}  # the texts of other files that it needs


def script(code: str, options: str = "") -> Example:
    return Example("train.py", f"import mindspore as ms\n{code}\n", options)


def calls_the_api(source: Source) -> bool:
    return (
        source.language != SHELL and "mindspore" in source.text and catalogue.mentions_function(source.text)
    )


@dataclass(frozen=True)
class Check:
    code: str
    description: str
    on: type[Event]
    run: Run[Any]
    rules: tuple[str, ...]
    example: Example
    concerns: Callable[[Source], bool]


_CHECKS: dict[str, Check] = {}


def check(
    code: str,
    on: type[E],
    *,
    rules: Iterable[str],
    example: Example,
    concerns: Callable[[Source], bool] = calls_the_api,
) -> Callable[[Run[E]], Run[E]]:
    """Register a function that is called with each event of a kind. Its docstring goes on the page of codes.

    `rules` are the ids of the rules that it enforces, whose cases a test replays through it. A script in a
    folder is parsed only if its source `concerns` some check.
    """

    def register(run: Run[E]) -> Run[E]:
        _CHECKS[code] = Check(code, inspect.getdoc(run) or "", on, run, tuple(rules), example, concerns)
        return run

    return register


@functools.cache
def checks() -> dict[str, Check]:
    """By code."""
    package = importlib.import_module(f"{__package__}.checks")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")
    return dict(sorted(_CHECKS.items()))


def concerns(source: Source) -> bool:
    return any(test(source) for test in dict.fromkeys(each.concerns for each in checks().values()))


def findings(job: Job) -> Iterator[Finding]:
    yield from job.program.findings
    for event in job.program.events:
        for each in checks().values():
            for finding in each.run(event, job) if isinstance(event, each.on) else ():
                yield replace(finding, code=each.code, event=event).softened(event.guards.unused)
