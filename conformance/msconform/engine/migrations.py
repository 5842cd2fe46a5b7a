"""Read what earlier releases of msconform stored: reports and known-deviations files."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..contract import releases
from .records import MismatchRecord, Report, Result, StepRecord

_VARIABLE = re.compile(r"(?:^|; )(?:un)?sets (\w+)")
_BLOCKED = re.compile(r"needs (\S+), which is missing; (\S+) fails for it")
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


def _blocked(report: Report) -> None:
    results = {result["id"]: result for result in report["cases"]}
    for result in report["cases"]:
        if result["outcome"] == "not_applicable" and (found := _BLOCKED.fullmatch(result["reason"])):
            result["blocked_by"] = found[2]
            if "instead" in results.get(found[2], {}):
                results[found[2]]["lacks"] = {"kind": "function", "name": found[1]}


def upgrade_report(report: Report) -> None:
    """Add the fields that say as data what a report of msconform 0.1 holds only in words."""
    if report["msconform"].startswith("0.1."):
        _blocked(report)
    for result in report["cases"]:
        for step in result["steps"] if report["msconform"].startswith("0.1.") else ():
            _step(step)
        for mismatch in result.get("problems", ()):
            if not mismatch.get("aspect"):
                _mismatch(mismatch)


def report_folders_without_index() -> Sequence[str]:
    """msconform 0.1 wrote a folder for each profile of a run, and no list of them."""
    return releases.PROFILES


def old_pins(result: Result, redacted: list[str]) -> list[list[str]]:
    """The other ways in which msconform 0.1 pinned a failure in a known-deviations file.

    It pinned a crash or a timeout by that word alone. And it redacted every value that equals an inherited
    variable's, even by chance; ``redacted`` is the failure worded so.
    """
    return [[result["outcome"]], redacted]


def old_profile(version: str) -> str | None:
    """The short name as which msconform 0.1 took a version. Its known-deviations files hold that name."""
    series = releases.numbers(version.strip())[:2]
    names = [name for name in releases.SHORT_NAMES.values() if releases.numbers(name) <= series]
    return names[-1] if names else None
