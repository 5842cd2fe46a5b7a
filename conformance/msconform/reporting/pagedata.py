"""The matrix as the data that ``page/page.js`` reads.

Runs mostly agree, and cases share most of their steps. So the data is a pool in which each text and each list
stands once: a list holds the positions of its members, which come before it, and the last entry is the whole.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any, Union

from ..contract import words
from ..contract.values import literal
from ..engine import wording
from ..engine.records import Report, Result
from ..text import printable
from . import reproducer
from .matrix import Column, Row

Tree = Union[str, Sequence["Tree"]]


def _step(result: Result, number: int) -> Tree:
    step = result["steps"][number]
    seen = result["observed"][number] if number < len(result["observed"]) else None
    before = [wording.variable(*change) for change in step.get("setenv", {}).items()]
    before += ["in a new thread"] if step.get("thread") else []
    problems = [(p["expected"], p["observed"]) for p in result.get("problems", ()) if p["step"] == number]
    said = [seen.get("message"), *(item.get("text") for item in seen.get("warnings", ()))] if seen else []
    return (
        step["call"],
        "; ".join(before),
        step["expected"],
        step.get("documented", ""),
        wording.observation(seen) if seen else "",
        problems,
        [text for text in said if text],
    )


def _setting(result: Result) -> Iterator[str]:
    yield from (f"with {device}" for device in result.get("devices", ()))
    yield from (f"without {device}" for device in result.get("absent", ()))
    for name, value in result.get("env", {}).items():
        yield f"{name} unset" if value is None else f"{name}={literal(value)}"
    yield from (f"{name} exists" for name in result.get("files", ()))


def _notes(result: Result) -> Iterator[Tree]:
    if "reason" in result:
        yield "Reason", result["reason"]
    if "end" in result:
        yield result["end"]["outcome"].capitalize(), result["end"]["detail"]
        if "stderr" in result["end"]:
            yield "Its stderr", result["end"]["stderr"]
    if "saw" in result:
        yield "Erratum", f"The docs and the builds disagree here. This run follows the {result['saw']}."
    if setting := ", ".join(_setting(result)):
        yield "Set-up", setting


def _case(result: Result) -> Tree:
    return (
        result["id"].partition("/")[2],
        result["outcome"],
        result["level"],
        " and ".join(result.get("simulated", ())),
        list(_notes(result)),
        [_step(result, number) for number in range(len(result["steps"]))],
    )


def _cell(name: str, results: list[Result], report: Report) -> Tree:
    if not results:
        return ()
    rule = report["rules"][name]
    scripts = [reproducer.of(result, report).split("\n") for result in results]
    cited = (rule["statement"], rule["origin"], words.source(rule["source"]), rule["source"].get("url", ""))
    return (cited, list(map(_case, results)), scripts)


def _pool(whole: Tree) -> list[Any]:
    positions: dict[str | tuple[int, ...], int] = {}

    def add(tree: Tree) -> int:
        entry = printable(tree) if isinstance(tree, str) else tuple(map(add, tree))
        return positions.setdefault(entry, len(positions))

    add(whole)
    return list(positions)


def dumps(columns: Sequence[Column], rows: Sequence[Row]) -> str:
    """JSON without a ``<``, so that nothing in it can end the script element that holds it."""
    table = [
        (
            row.id,
            row.rule["topic"],
            row.rule["statement"],
            [_cell(row.id, results, column.report) for results, column in zip(row.cells, columns)],
        )
        for row in rows
    ]
    pool = _pool(([column.label for column in columns], table))
    return json.dumps(pool, separators=(",", ":")).replace("<", "\\u003c")
