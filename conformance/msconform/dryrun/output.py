"""The result of a dry run as text or as JSON."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..contract.releases import span
from ..privacy import HIDDEN
from ..text import counted, one_line
from .records import Place, Refusal, Result, Setting, Variable

_OUTPUT_LINES = 10


def _where(place: Place) -> str:
    return f"{place['path']}:{place['line']}" if place["line"] else place["path"]


def _ranks(numbers: Sequence[int]) -> str:
    *others, last = map(str, numbers)
    return f"ranks {', '.join(others)} and {last}" if others else f"rank {last}"


def _only_on(record: Any) -> str:
    return f"  [{_ranks(record['ranks'])}]" if "ranks" in record else ""


def _section(title: str, rows: Iterable[tuple[Place, str]]) -> Iterator[str]:
    lines = [(one_line(_where(place)), one_line(text) + _only_on(place)) for place, text in rows]
    if lines:
        yield f"{title}:"
        width = max(len(where) for where, _ in lines)
        yield from (f"  {where:{width}}  {text}" for where, text in lines)


def _setting(setting: Setting) -> str:
    value = f" = {setting['value']}" if setting["value"] is not None else ""
    standing = f"  ({setting['status']}: {setting['cause']})" if setting["cause"] else ""
    return setting["name"] + value + standing


def _variable(variable: Variable) -> str:
    if variable["value"] == HIDDEN:
        return variable["name"]
    return variable["name"] + (" is removed" if variable["value"] is None else f"={variable['value']}")


def _verdict(result: Result) -> str:
    summary = result["summary"]
    if result["no_verdict"]:
        return f"no verdict, since {result['no_verdict']}"
    if summary["refused"]:
        return f"{counted(summary['refused'], 'setting')} refused"
    if caught := sum(each["caught"] for each in result["refusals"]):
        return f"{counted(caught, 'refusal')} caught by the script, and nothing else refused"
    return "nothing refused" + " before training" * bool(result["unreached"])


def _heading(refusal: Refusal) -> str:
    if refusal["caught"]:
        return "Refused, and caught by the script"
    return "Refused" if refusal["certain"] else "Refused if a placeholder has guessed right"


def as_text(result: Result) -> Iterator[str]:
    stop, summary = result["stop"], result["summary"]
    yield from _section("Settings", ((each, _setting(each)) for each in result["settings"]))
    yield from _section("Warnings", ((each, each["cause"]) for each in result["warnings"]))
    yield from _section("Variables", ((each, _variable(each)) for each in result["variables"]))
    for title in sorted(set(map(_heading, result["refusals"]))):
        refusals = [each for each in result["refusals"] if _heading(each) == title]
        yield from _section(title, ((each, f"{each['function']}: {each['cause']}") for each in refusals))
    yield from _section("Not reached", ((each, each["cause"]) for each in result["unreached"]))
    if result["found"]:
        yield one_line(f"Not installed, so imported from the project: {', '.join(result['found'])}")
    if result["missing"]:
        yield one_line(f"Not installed, so placeholders: {', '.join(result['missing'])}")
    if summary["exit_code"] == 2 and (lines := result["output"].splitlines()[-_OUTPUT_LINES:]):
        yield "The script's last output:"
        yield from (f"  {one_line(line[:200])}" for line in lines)
    who = f"Rank {result['rank']} stopped" if result["rank"] != result["tried_ranks"][0] else "Stopped"
    yield one_line(f"{who}{f' at {_where(stop)}' if stop['line'] else ''}: {stop['cause']}")
    shown = [result["profile"]] if result["no_verdict"] else result["tried"]
    ranks = f", {_ranks(result['tried_ranks'])} of {result['ranks']}" if result["ranks"] > 1 else ""
    yield (
        f"MindSpore {span(shown)} on a simulated {result['device'] or 'machine'}{ranks}: "
        f"{_verdict(result)}; "
        f"{counted(summary['checked'], 'value')} accepted, {summary['unchecked']} unchecked"
    )


def as_json(result: Result) -> Iterator[str]:
    yield json.dumps(result, indent=2)


FORMATS = {"text": as_text, "json": as_json}
