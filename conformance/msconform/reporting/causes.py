"""The failures of a report, grouped by what is wrong. Every format opens with this list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from ..engine import wording
from ..engine.records import FAILURES, Report, Result
from ..engine.reports import rule_id
from ..text import counted

_NOT_STORED = "not stored, or read back wrongly"
_BY_ASPECT = {
    "stored": _NOT_STORED,
    "state": "changes or loses other state",
    "arguments": "changes its arguments",
    "process": "changes the process",
    "warnings": "a missing or extra warning",
    "notices": "a missing or extra warning",
    "variable": "a missing or extra effect",
    "path": "a missing or extra effect",
}
_NAMES_SHOWN = 4


@dataclass(frozen=True)
class Cause:
    title: str
    results: list[Result]  # the best example first
    blocked: int  # cases that were not judged because of these
    missing: list[str]  # the functions or keys, those that block the most first

    @property
    def example(self) -> Result:
        return self.results[0]

    @property
    def size(self) -> str:
        """Such as ``17 cases, which block 1204 more``."""
        blocks = f", which block{'s' * (len(self.results) == 1)} {self.blocked} more" if self.blocked else ""
        return counted(len(self.results), "case") + blocks

    @property
    def summary(self) -> str:
        """What is missing, or else what happened in the example."""
        if self.missing:
            rest = len(self.missing) - _NAMES_SHOWN
            return ", ".join(self.missing[:_NAMES_SHOWN]) + (f" and {rest} more" if rest > 0 else "")
        result = self.example
        if not result.get("problems"):
            return result["end"]["detail"] if "end" in result else result.get("reason", "")
        if "culprit" in result:
            return f"{wording.culprit(result['culprit'])}; then {result['problems'][0]['observed']}"
        first = result["problems"][0]
        step = result["steps"][first["step"]]
        call = step["call"] + wording.manner(step)
        if first["aspect"] in ("state", "stored") or call == "prepare":
            return result["instead"][0]  # the sentence that says what the implementation did instead
        return f"{call} {first['observed']}; expected: {first['expected']}"


def _wrong_outcome(result: Result, number: int) -> str:
    expected, observed = result["steps"][number].get("outcome"), result["observed"][number]
    if "missing" in observed:
        return "a missing function"
    if expected == "missing":
        return "a name of another release"
    if expected == "raises":
        return "the wrong exception" if "raised" in observed else "no validation"
    if "raised" in observed:
        return "cannot be read" if expected == "returns" else "refuses what is valid"
    # Each case begins with a step that selects the device target. A later step without an expected
    # outcome is one that sets a value, so the getter that went wrong was not reading a default.
    has_set = any("outcome" not in step for step in result["steps"][1:number])
    return _NOT_STORED if has_set else "the wrong default"


def _shows_the_default(result: Result, defaults: Mapping[str, Result]) -> bool:
    """Whether a case goes wrong as a failing case of a default does, or since its value is that default."""
    first = result["problems"][0]
    if first["aspect"] == "stored":
        return rule_id(result) in defaults
    value = first["expected"].removeprefix("returns ")
    if any(f"={value})" in step["call"] for step in result["steps"][1 : first["step"]]):
        return False  # the case has set that value itself
    return any(_first_failure(result) == _first_failure(each) for each in defaults.values())


def _first_failure(result: Result) -> tuple[str, str, str]:
    first = result["problems"][0]
    return result["steps"][first["step"]]["call"], first["expected"], first["observed"]


def _title(result: Result, defaults: Mapping[str, Result]) -> str:
    if "lacks" in result:
        return f"a missing {result['lacks']['kind']}"
    if result["outcome"] != "fail":
        return f"a {result['outcome']}"
    if not result.get("problems"):
        return "a known deviation that passes"
    if "culprit" in result and result["culprit"]["should_raise"]:
        return "no validation"
    first = result["problems"][0]
    title = _BY_ASPECT.get(first["aspect"]) or _wrong_outcome(result, first["step"])
    return "the wrong default" if title == _NOT_STORED and _shows_the_default(result, defaults) else title


def _obscurity(result: Result) -> tuple[bool, bool, bool, int]:
    """A sort key that puts the best example first: public, documented, on the CPU and short."""
    private = any(part.startswith("_") for part in result["id"].split("."))
    return private, result["level"] != "core", "devices" in result, len(result["steps"])


def causes(report: Report) -> list[Cause]:
    """The largest first, counting the cases that each blocks."""
    blocked = Counter(result["blocked_by"] for result in report["cases"] if "blocked_by" in result)
    deviating = [result for result in report["cases"] if result["outcome"] in FAILURES]
    defaults = {
        rule_id(each): each for each in deviating if each["id"].endswith("/default") and each.get("problems")
    }
    groups: dict[str, list[Result]] = {}
    for result in deviating:
        groups.setdefault(_title(result, defaults), []).append(result)
    found = []
    for title, results in groups.items():
        results.sort(key=lambda each: (_obscurity(each)[0], -blocked[each["id"]], _obscurity(each)))
        missing = dict.fromkeys(each["lacks"]["name"] for each in results if "lacks" in each)
        found.append(Cause(title, results, sum(blocked[each["id"]] for each in results), list(missing)))
    return sorted(found, key=lambda cause: -len(cause.results) - cause.blocked)


def blocked(report: Report) -> int:
    """The number of cases that were not judged because a function or key is missing."""
    return sum("blocked_by" in result for result in report["cases"])
