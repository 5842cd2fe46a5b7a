"""The matrix as the data that ``page/data.js`` reads."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..contract import words
from ..contract.keys import Source
from ..engine.records import Report, Result
from ..text import literal
from . import matrix, pagesteps, reproducer
from .matrix import Column, Row
from .standalone import Tree

_UPSTREAM = "https://github.com/mindspore-ai/mindspore"


def source_url(source: Source) -> str:
    """Where a source can be read. Empty for one that names only a build, which has no tag."""
    if re.match(r"https?://", url := source.get("url", "")):
        return url
    tag, file = source.get("tag", ""), source.get("file", "")
    if not re.fullmatch(r"v\d[\w.-]*", tag, re.ASCII):
        return ""
    # Dots alone would lead out of the repository.
    if re.fullmatch(r"\w[\w.+-]*(/\w[\w.+-]*)*", file, re.ASCII):
        return f"{_UPSTREAM}/blob/{tag}/{file}"
    return f"{_UPSTREAM}/tree/{tag}"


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


def _case(result: Result, cause: str) -> Tree:
    return (
        result["id"].partition("/")[2],
        matrix.standing(result),
        result["level"],
        " and ".join(result.get("simulated", ())),
        cause,
        result.get("blocked_by", ""),
        list(_notes(result)),
        pagesteps.steps(result),
        pagesteps.gist(result),
    )


def _script(result: Result, report: Report) -> Tree:
    if not pagesteps.is_spelt_out(result):
        return ()
    return reproducer.of(pagesteps.as_accepted(result), report).split("\n")


def _cell(name: str, results: list[Result], report: Report, causes: dict[str, str]) -> Tree:
    if not results:
        return ()
    rule = report["rules"][name]
    return (
        (rule["statement"], rule["origin"], words.source(rule["source"]), source_url(rule["source"])),
        [_case(result, causes.get(result.get("blocked_by", result["id"]), "")) for result in results],
        [_script(result, report) for result in results],
    )


def _erratum(row: Row) -> str:
    """What the docs say, if the builds do otherwise. Older reports show that only in their cases."""
    documented = any("documented" in step for cell in row.cells for case in cell for step in case["steps"])
    return row.rule.get("erratum", "Some cases have another outcome in the docs." if documented else "")


def tree(columns: Sequence[Column], rows: Sequence[Row]) -> Tree:
    causes = [
        {result["id"]: cause.title for cause in column.causes for result in cause.results}
        for column in columns
    ]
    table = [
        (
            row.id,
            row.rule["topic"],
            row.rule["statement"],
            _erratum(row),
            [
                _cell(row.id, results, column.report, titles)
                for results, column, titles in zip(row.cells, columns, causes)
            ],
        )
        for row in rows
    ]
    return [column.label for column in columns], table
