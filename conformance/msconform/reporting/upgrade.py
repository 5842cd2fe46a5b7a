"""Give the reports of msconform 0.1 the fields that say as data what they hold only in words."""

from __future__ import annotations

import re

from ..engine.records import MismatchRecord, Report, StepRecord

_VARIABLE = re.compile(r"(?:^|; )(?:un)?sets (\w+)")
_PATH = re.compile(r"(?:^|; )(?:writes (.*) \(|removes (.*))")


def _step(step: StepRecord) -> None:
    expected = step["expected"]
    if expected.startswith(("returns", "raises")):
        step["outcome"] = "returns" if expected.startswith("returns") else "raises"
    elif expected.startswith("does not exist"):
        step["outcome"] = "missing"
    if variables := _VARIABLE.findall(expected):
        step["variables"] = variables
    if _PATH.search(expected):
        step["writes"] = True


def _mismatch(mismatch: MismatchRecord) -> None:
    words = mismatch["expected"], mismatch["observed"]
    if variable := next(filter(None, map(_VARIABLE.match, words)), None):
        mismatch.update({"aspect": "variable", "name": variable[1]})
    elif path := next(filter(None, map(_PATH.match, words)), None):
        mismatch.update({"aspect": "path", "name": path[1] or path[2]})
    elif mismatch["observed"].startswith("gives "):
        mismatch["aspect"] = "notices" if "deprecation notice" in mismatch["observed"] else "warnings"
    else:
        mismatch["aspect"] = "outcome"


def upgrade(report: Report) -> None:
    for result in report["cases"]:
        for step in result["steps"] if report["msconform"].startswith("0.1.") else ():
            _step(step)
        for mismatch in result.get("problems", ()):
            if not mismatch.get("aspect"):
                _mismatch(mismatch)
