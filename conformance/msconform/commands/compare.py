"""``msconform compare``: exits with 1 if a case that passed in A fails in B."""

from __future__ import annotations

import argparse
from pathlib import Path

from ..engine.records import Report
from ..errors import UsageError
from ..reporting import compare, store


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", metavar="A", type=Path, help="the earlier report.json, or its folder")
    parser.add_argument("after", metavar="B", type=Path, help="the later one")


def _judged(report: Report) -> set[str]:
    return {result["id"] for result in report["cases"] if result["outcome"] != "not_applicable"}


def main(arguments: argparse.Namespace) -> int:
    before, after = store.load(arguments.before), store.load(arguments.after)
    if _judged(before).isdisjoint(_judged(after)):
        raise UsageError(
            f"no case was judged in both {arguments.before} and {arguments.after}, so nothing can be compared"
        )
    found = compare.changes(before, after)
    print(compare.render(before, after, found))
    return int(any(change.kind == compare.REGRESSED for change in found))
