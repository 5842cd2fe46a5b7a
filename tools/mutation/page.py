"""The Markdown page of a run."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

import jinja2

from .reasons import KINDS
from .record import Record, summary
from .trial import SURVIVED, TIMEOUT


def _grouped(entries: list[Record], field: str) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry.get(field, "")].append(entry)
    return groups


def percent(part: int, whole: int) -> str:
    """Rounded down, so that a near miss never reads as the target."""
    return f"{part * 1000 // whole / 10}%" if whole else "none"


def render(record: Record) -> str:
    environment = jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined)
    template = environment.from_string(Path(__file__).with_name("page.md.jinja").read_text("utf-8"))
    by_outcome = _grouped(record["mutants"], "outcome")
    by_kind = _grouped(by_outcome[SURVIVED], "kind")
    titles = {"": "Not explained yet", **KINDS}
    return template.render(
        record,
        percent=percent,
        operators={
            name: summary(group) for name, group in sorted(_grouped(record["mutants"], "operator").items())
        },
        timeouts=by_outcome[TIMEOUT],
        kinds=[
            (title, len(by_kind[kind]), _grouped(by_kind[kind], "reason"))
            for kind, title in titles.items()
            if by_kind[kind]
        ],
    )
