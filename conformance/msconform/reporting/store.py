"""The report as data: ``schemas/report.schema.json`` describes it."""

from __future__ import annotations

import json
import os
import secrets
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from .. import formats, yamlfile
from ..contract.cases import Rule
from ..errors import InputError

Report = dict[str, Any]
Result = dict[str, Any]

FORMAT = 1
FILE_NAME = "report.json"
MAX_BYTES = 256 << 20
OUTCOMES = ("pass", "fail", "known", "crash", "timeout", "not_applicable")
FAILURES = ("fail", "crash", "timeout")


def rule_id(result: Result) -> str:
    return str(result["id"].partition("/")[0])


def describe_rule(rule: Rule) -> dict[str, Any]:
    origin = "derived" if rule.derived else "written"
    return {"statement": rule.statement, "topic": rule.topic, "origin": origin, "source": dict(rule.source)}


def _summary(results: Sequence[Result]) -> dict[str, int]:
    counts = Counter(result["outcome"] for result in results)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def assemble(header: dict[str, Any], results: Sequence[Result]) -> Report:
    used = set(map(rule_id, results))
    ignored = {name for result in results for seen in result["observed"] for name in seen.get("ignored", ())}
    return {
        "format": FORMAT,
        "complete": len(results) == header["total"],
        "summary": _summary(results),
        **{name: value for name, value in header.items() if name != "rules"},
        "ignored_variables": sorted(ignored),
        "rules": {name: rule for name, rule in header["rules"].items() if name in used},
        "cases": list(results),
    }


def exit_code(report: Report) -> int:
    """0 if the implementation conforms, 1 if it does not, 2 if no case was judged."""
    summary = report["summary"]
    if report["stale"] or any(summary[outcome] for outcome in FAILURES):
        return 1
    return 0 if summary["pass"] or summary["known"] else 2


def joint_exit_code(codes: Collection[int | None]) -> int:
    """The exit code of several profiles. A filter may leave nothing to judge in some of them."""
    return 1 if 1 in codes else 0 if 0 in codes else 2


def write_atomically(path: Path, text: str) -> None:
    """Write a file so that a reader finds either the old one or the whole new one."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        if target.exists() and not target.is_file():
            raise OSError("this is not a regular file")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(text.encode(errors="backslashreplace"))
            os.replace(partial, target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(path, f"cannot be written: {error.strerror or error}") from None


def dumps(report: Report) -> str:
    """JSON with one rule or case a line, so that two reports compare well in version control."""

    def compact(data: object) -> str:
        return json.dumps(data, separators=(",", ":"))

    head = [
        f"{compact(name)}: {json.dumps(value)}"
        for name, value in report.items()
        if name not in ("rules", "cases")
    ]
    rules = ",\n".join(f"{compact(name)}:{compact(rule)}" for name, rule in report["rules"].items())
    cases = ",\n".join(map(compact, report["cases"]))
    return "{\n" + ",\n".join([*head, f'"rules": {{\n{rules}\n}}', f'"cases": [\n{cases}\n]']) + "\n}\n"


def _inconsistency(report: Report) -> str | None:
    cases = report["cases"]
    if report["summary"] != _summary(cases) or (report["complete"] and len(cases) != report["total"]):
        return "its cases do not add up to its summary"
    if len({result["id"] for result in cases}) < len(cases):
        return "a case is listed twice"
    for result in cases:
        if rule_id(result) not in report["rules"]:
            return f"the rule of {result['id']} is not listed"
        numbers = [problem["step"] for problem in result.get("problems", ())]
        if len(result["observed"]) > len(result["steps"]) or max(numbers, default=-1) >= len(
            result["observed"]
        ):
            return f"the steps of {result['id']} do not match its observations"
    return None


def _number(text: str) -> float:
    """Other tools may rewrite 1 as 1.0. A report's own floats are tagged texts."""
    number = float(text)
    return int(number) if number.is_integer() else number


def load(path: Path, *, check: bool = True) -> Report:
    """Read a report, or the one in a folder. Raises InputError for one that is cut off or not valid."""
    path = path / FILE_NAME if path.is_dir() else path
    try:
        report = json.loads(yamlfile.read_text(path, MAX_BYTES), parse_float=_number)
        if not isinstance(report, dict) or "format" not in report:
            raise InputError(path, "this is not a report of msconform")
        if report["format"] != FORMAT:
            raise InputError(path, f"this msconform reads report format {FORMAT}, not {report['format']!r}")
        if check and (found := formats.problem("report", report)):
            raise InputError(path, f"not a valid report: {found[1]}")
    except json.JSONDecodeError as error:
        raise InputError(path, f"the report is cut off or is not JSON: {error.msg}", error.lineno) from None
    except RecursionError:
        raise InputError(path, "the report is nested too deeply") from None
    if cause := _inconsistency(report):
        raise InputError(path, f"the report is damaged: {cause}")
    return report
