"""Take out of a result whatever may be a secret. The child process reports everything as it is."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence

from ..contract import api, catalogue, variables
from ..privacy import HIDDEN, Redactor, is_secret
from ..worker import wire
from .records import Result, Trace

_MAX_CAUSE, _MAX_OUTPUT = 500, 4_000
_FOLDERS = ("PWD", "OLDPWD")  # the paths in the result show them anyway
_SEARCH_PATHS = ("PATH", "PYTHONPATH", "LD_LIBRARY_PATH")  # MindSpore reads them, but they are not its own


def _is_mindspores(variable: str) -> bool:
    return variable not in _SEARCH_PATHS and (
        variable in variables.names() or catalogue.is_variable(variable)
    )


def _public_words(profile: str) -> Iterator[str]:
    """A variable may hold one of these by chance, as when a conda environment is called mindspore."""
    yield from ("mindspore", "MindSpore", "placeholder")
    for key in api.keys(profile).values():
        yield from (key.name, *map(str, key.constraints.members or ()))


def redacted(result: Result, traces: Sequence[Trace], inherited: Mapping[str, str]) -> Result:
    """Texts are cut only afterwards, since half of a secret would not be recognised."""
    assigned = [(each["name"], each["value"]) for each in result["variables"] if each["value"]]
    foreign = [
        (name, value)
        for name, value in (*os.environ.items(), *inherited.items(), *assigned)
        if not (_is_mindspores(name) or name in _FOLDERS)
    ]
    passwords = [
        wire.decode(each["value"])
        for trace in traces
        for call in trace.calls
        for each in call["given"]
        if is_secret(each["name"])
    ]
    redactor = Redactor(foreign, passwords).sparing(lambda: _public_words(result["profile"]))

    def clean(text: str) -> str:
        return wire.shortened(redactor.redact(text), _MAX_CAUSE)

    for setting in result["settings"]:
        value, cause = setting["value"], setting["cause"]
        setting["value"] = value and (f'"{HIDDEN}"' if is_secret(setting["name"]) else redactor.redact(value))
        setting["cause"] = cause and clean(cause)
    for variable in result["variables"]:
        if value := variable["value"]:
            variable["value"] = clean(value) if _is_mindspores(variable["name"]) else HIDDEN
    for record in (*result["refusals"], *result["warnings"], *result["unreached"]):
        record["cause"] = clean(record["cause"])
    if result["stop"]["reason"] in ("error", "blocked"):
        result["stop"]["cause"] = clean(result["stop"]["cause"])
    result["output"] = redactor.redact(result["output"])[-_MAX_OUTPUT:]
    return result
