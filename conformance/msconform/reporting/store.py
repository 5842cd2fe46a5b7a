"""Write and read ``report.json``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, cast

from ..engine.migrations import upgrade_report
from ..engine.records import Report
from ..engine.reports import FORMAT, count_outcomes, rule_id
from ..errors import InputError
from ..files.reading import read_text

FILE_NAME = "report.json"
COMPRESSED_NAME = "report.json.gz"  # a folder may hold this instead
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


def _without_repeats(cases: list[Any]) -> list[Any]:
    """Cases that are valid exactly if these are. Most steps and observations recur, and are kept once."""
    seen: set[str] = set()

    def new(kind: str, parts: list[Any]) -> list[Any]:
        fresh = {text: part for part in parts if (text := f"{kind} {part!r}") not in seen}
        seen.update(fresh)
        return list(fresh.values())

    kept = []
    for case in cases:
        fields = (
            [case.get(name) for name in ("id", "digest", "steps", "observed")]
            if isinstance(case, dict)
            else []
        )
        if list(map(type, fields)) != [str, str, list, list] or not case["steps"]:
            kept.append(case)
            continue
        steps, observed = new("step", case["steps"]), new("observation", case["observed"])
        if new("case", [{**case, "id": "", "digest": "", "steps": [], "observed": []}]) or steps or observed:
            kept.append({**case, "steps": steps or case["steps"][:1], "observed": observed})
    return kept


def violation(data: dict[str, Any]) -> str | None:
    """How data breaks the schema of a report, if it does."""
    from ..files import formats  # slow to import, and writing a report does not need it

    cases = data.get("cases")
    shorter = {**data, "cases": _without_repeats(cases)} if isinstance(cases, list) else data
    found = formats.violation("report", shorter)
    return found and found[1]


def file_in(folder: Path) -> Path:
    """The plain report, which is what a run writes, or else a compressed one."""
    plain, compressed = folder / FILE_NAME, folder / COMPRESSED_NAME
    return compressed if compressed.exists() and not plain.exists() else plain


def load(path: Path, *, check: bool = True) -> Report:
    """Read a report, or the one in a folder. Raises InputError for one that is cut off or not valid."""
    path = file_in(path) if path.is_dir() else path
    try:
        data = json.loads(read_text(path, MAX_BYTES), parse_float=_number)
        if not isinstance(data, dict) or "format" not in data:
            raise InputError(path, "this is not a report of msconform")
        if data["format"] != FORMAT:
            raise InputError(path, f"this msconform reads report format {FORMAT}, not {data['format']!r}")
        if check and (found := violation(data)):
            raise InputError(path, f"not a valid report: {found}")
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
    upgrade_report(report)
    return report
