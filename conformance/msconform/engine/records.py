"""The types of results and reports. `schemas/report.schema.json` describes each field."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypedDict, get_args

from ..worker.messages import End, Observation, Ready, Reply

if TYPE_CHECKING:
    from ..contract.keys import Source

__all__ = ["End", "Observation", "Ready", "Reply"]

Outcome = Literal["pass", "fail", "known", "crash", "timeout", "not_applicable"]
Aspect = Literal[
    "outcome", "warnings", "notices", "variable", "path", "state", "stored", "arguments", "process"
]
Isolation = Literal["reset", "fork", "process", "command"]

OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
FAILURES: tuple[Outcome, ...] = ("fail", "crash", "timeout")


class _StepRecord(TypedDict):
    call: str
    expected: str


class StepRecord(_StepRecord, total=False):
    documented: str
    outcome: Literal["returns", "raises", "missing"]
    variables: list[str]
    writes: bool
    calls: list[str]
    setenv: dict[str, str | None]
    replace: dict[str, Any]
    cd: str
    thread: bool
    watch: list[str]
    subclasses: bool
    empty: bool


class _MismatchRecord(TypedDict):
    step: int  # counted from 0
    expected: str
    observed: str
    aspect: Aspect


class MismatchRecord(_MismatchRecord, total=False):
    name: str


class Lacking(TypedDict):
    kind: Literal["function", "key"]
    name: str


class Culprit(TypedDict):
    """The one call of a prepare step after which a read differs."""

    step: int
    call: str
    did: str
    should_raise: bool  # its value is invalid, and it was accepted


class _Result(TypedDict):
    id: str
    outcome: Outcome
    level: str
    digest: str
    steps: list[StepRecord]
    observed: list[Observation]


class Result(_Result, total=False):
    """How one case went."""

    env: dict[str, str | None]
    files: dict[str, Any]
    devices: list[str]
    absent: list[str]
    simulated: list[str]
    saw: Literal["builds", "docs"]  # the side that it followed; report format 1 fixes this name
    reason: str
    problems: list[MismatchRecord]  # and this one
    instead: list[str]
    culprit: Culprit
    lacks: Lacking
    blocked_by: str
    end: End


class _RuleRecord(TypedDict):
    statement: str
    topic: str
    origin: Literal["written", "derived"]
    source: Source


class RuleRecord(_RuleRecord, total=False):
    erratum: str  # what the docs say, where the builds do otherwise


class Identity(TypedDict, total=False):
    """What an implementation says of itself. It always has a name."""

    name: str
    version: str
    module: str
    runtime: str
    command: bool  # it is a program that speaks the protocol itself


class Devices(TypedDict):
    present: list[str]
    simulated: list[str]


class ScopeRecord(TypedDict):
    only: list[str]
    skip: list[str]


class _Header(TypedDict):
    msconform: str
    implementation: Identity
    profile: str
    level: str
    devices: Devices
    total: int
    notices: list[str]
    stale: list[str]
    rules: dict[str, RuleRecord]


class Header(_Header, total=False):
    """What a report says about its run, apart from the results."""

    isolation: Isolation
    scope: ScopeRecord
    verdict: str  # in a report, if it has a scope


class Report(Header):
    format: int
    complete: bool
    summary: dict[Outcome, int]
    ignored_variables: list[str]
    cases: list[Result]
