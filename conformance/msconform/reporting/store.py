"""Write and read ``report.json``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import cast

from ..engine.records import Report
from ..engine.reports import FORMAT, count_outcomes, rule_id
from ..errors import InputError
from ..files.reading import read_text
from .upgrade import upgrade

FILE_NAME = "report.json"
MAX_BYTES = 256 << 20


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
    if report["summary"] != count_outcomes(cases) or (report["complete"] and len(cases) != report["total"]):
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
    from ..files import formats  # slow to import, and writing a report does not need it

    path = path / FILE_NAME if path.is_dir() else path
    try:
        data = json.loads(read_text(path, MAX_BYTES), parse_float=_number)
        if not isinstance(data, dict) or "format" not in data:
            raise InputError(path, "this is not a report of msconform")
        if data["format"] != FORMAT:
            raise InputError(path, f"this msconform reads report format {FORMAT}, not {data['format']!r}")
        if check and (found := formats.violation("report", data)):
            raise InputError(path, f"not a valid report: {found[1]}")
    except json.JSONDecodeError as error:
        raise InputError(path, f"the report is cut off or is not JSON: {error.msg}", error.lineno) from None
    except InputError:
        raise
    except ValueError:
        raise InputError(path, "the report is damaged: a number in it has too many digits") from None
    except RecursionError:
        raise InputError(path, "the report is nested too deeply") from None
    report = cast(Report, data)
    if cause := _inconsistency(report):
        raise InputError(path, f"the report is damaged: {cause}")
    upgrade(report)
    return report
