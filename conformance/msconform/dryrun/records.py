"""What the dry run and its child process tell each other, and what the user is told."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from ..launch.rank import Rank

INIT = "communication.init"

Reason = Literal["finished", "training", "refused", "error", "blocked", "limit", "crash"]
Status = Literal["effective", "ignored", "unchecked"]
#: An error "left" the frames, or the last of them "caught" it, or that one "survived" a refusal of
#: MindSpore's. Or the one frame is the first line of a function that is "not run".
DetourKind = Literal["left", "caught", "survived", "not run"]


class Job(NamedTuple):
    script: str
    arguments: list[str]
    profile: str
    device: str | None
    rank: Rank
    timeout: float
    module: str = ""  # if the script is run as ``python -m`` runs one
    #: Settings that may follow a training loop, each as a file and its first and last line. No loop ends the
    #: run before they are all made.
    awaited: Sequence[tuple[str, int, int]] = ()
    required: Sequence[str] = ()  # the packages that the project's requirements files name, in lower case


class Place(TypedDict):
    path: str
    line: int | None


class Given(TypedDict):
    """An argument, or an entry of one that is a dict of keys."""

    name: str
    value: Any  # as `worker.wire` encodes it
    unchecked: str | None  # why


class Call(Place):
    """A use of the context API that sets something or fails."""

    function: str
    given: list[Given]
    warnings: list[str]
    dropped: bool  # the function logged an error and did nothing
    error: str | None
    fails_alone: bool  # the error comes in a new process too. This is tried only after a guess.


class Variable(Place):
    name: str
    value: str | None


class Stop(Place):
    reason: Reason
    cause: str


class Unreached(Place):
    cause: str
    skipped: bool  # the script went on without it, as against being stopped before it


class Detour(TypedDict):
    """Some of the script's code that the run went past: an error cut it short, or it is another process's."""

    kind: DetourKind
    frames: list[tuple[str, int]]  # the file and line of each function that was left, innermost first
    cause: str


class Guess(TypedDict):
    """A place where a placeholder has given a real answer, or where a file was not found."""

    source: str  # the placeholder; empty for a file
    stack: list[tuple[str, int, Sequence[int]]]  # each frame's file, line and extent, innermost first
    calls_before: int
    is_success: bool  # the guess is that a call of the placeholder raises no error


class Ending(TypedDict):
    stop: Stop
    at_loop: bool  # it was stopped only because a loop looked like training
    frames: list[tuple[str, int]]  # where the script would have gone on, innermost first
    is_excused: bool  # its error plainly comes from a missing file or a placeholder
    detours: list[Detour]
    guesses: list[Guess]
    search_path: list[str]  # the project's folders on sys.path
    libraries: dict[str, str]  # the installed packages that use MindSpore, and the folder that holds each
    loaded: list[str]  # the files that were run: the project's, and those packages' that mention MindSpore
    reads: dict[str, Any]  # by a getter's call, what it returns in the end
    variables: list[Variable]
    missing: list[str]
    found: list[str]


class Trace(NamedTuple):
    """All that one run of the script has shown."""

    calls: list[Call]
    ending: Ending
    output: str


class Setting(Place):
    name: str
    value: str | None
    status: Status
    cause: str | None


class Refusal(Place):
    function: str
    cause: str
    certain: bool
    caught: bool


class Notice(Place):
    cause: str


class Summary(TypedDict):
    checked: int
    unchecked: int
    refused: int
    exit_code: int


class Result(TypedDict):
    """schemas/dry-run.schema.json describes each field."""

    format: int
    script: str
    profile: str
    device: str | None
    ranks: int
    rank: int
    tried_ranks: list[int]
    settings: list[Setting]
    refusals: list[Refusal]
    warnings: list[Notice]
    variables: list[Variable]
    unreached: list[Unreached]
    missing: list[str]
    found: list[str]
    stop: Stop
    output: str
    no_verdict: str | None
    tried: dict[str, int]
    summary: Summary


def place_of(record: Place) -> Place:
    return {"path": record["path"], "line": record["line"]}


def relative(file: str, folder: str) -> str:
    """A path from a folder, if it is inside."""
    return os.path.normpath(os.path.join(folder, file)).removeprefix(folder.rstrip(os.sep) + os.sep)


JOB_FILE = "job.json"
JOURNAL_FILE = "journal.jsonl"
#: In the scratch folder, the one that takes what the script writes.
WRITTEN = "written"
