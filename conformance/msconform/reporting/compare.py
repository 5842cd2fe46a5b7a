"""What changed between two reports.

This compares what the implementation did. A known-deviations file changes nothing here: a listed failure is
still a failure, and a listed case that passes is a pass.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ..engine.records import Report, Result
from ..text import one_line
from . import matrix, terminal

REGRESSED = "regressed"
FIXED = "fixed"
CHANGED = "changed failure"
SKIPPED = "newly not applicable"
JUDGED = "newly applicable"
ADDED = "added"
REMOVED = "removed"
KINDS = (REGRESSED, FIXED, CHANGED, SKIPPED, JUDGED, ADDED, REMOVED)


@dataclass(frozen=True)
class Change:
    kind: str
    id: str
    before: Result | None
    after: Result | None


def _kind(before: Result | None, after: Result | None) -> str | None:
    if before is None or after is None:
        return ADDED if before is None else REMOVED
    ran, runs = (result["outcome"] != "not_applicable" for result in (before, after))
    if ran != runs:
        return JUDGED if runs else SKIPPED
    was, now = before.get("instead"), after.get("instead")
    if was == now:
        return None
    return REGRESSED if was is None else FIXED if now is None else CHANGED


def changes(before: Report, after: Report) -> list[Change]:
    old, new = ({result["id"]: result for result in report["cases"]} for report in (before, after))
    kinds = ((case, _kind(old.get(case), new.get(case))) for case in sorted({*old, *new}))
    return [Change(kind, case, old.get(case), new.get(case)) for case, kind in kinds if kind]


def notices(before: Report, after: Report) -> Iterator[str]:
    """Why the two may not be comparable."""
    for what, old, new in (
        ("profile", before["profile"], after["profile"]),
        ("level", before["level"], after["level"]),
        ("version of msconform", before["msconform"], after["msconform"]),
    ):
        if old != new:
            yield f"the {what} differs ({old} in A, {new} in B), so the cases may differ too"
    for side, report, kind in (("A", before, ADDED), ("B", after, REMOVED)):
        if lack := matrix.incomplete(report):
            yield f"{side} is incomplete: {lack}, and a case that it left out counts as {kind}"
        yield from (f"in {side}, {case} {terminal.STALE}" for case in report["stale"])


def _what_it_did(result: Result) -> str:
    if result["outcome"] == "not_applicable":
        return f"not applicable: {result['reason']}"
    label = f" [simulated {', '.join(result['simulated'])}]" if "simulated" in result else ""
    if "instead" not in result:
        return f"pass{label}"
    detail = result["end"]["detail"] if "end" in result else "; ".join(result["instead"])
    return f"{result['outcome']}{label}: {detail}"


def _describe(change: Change) -> Iterator[str]:
    if change.before and change.after:
        same = change.before["digest"] == change.after["digest"]
        yield f"  {change.id}" + ("" if same else " (the case itself differs)")
        yield f"    A: {_what_it_did(change.before)}"
        yield f"    B: {_what_it_did(change.after)}"
        if change.kind == REGRESSED:
            yield from (f"    expected: {p['expected']}" for p in change.after.get("problems", ())[:1])
    elif result := change.before or change.after:
        yield f"  {change.id}: {_what_it_did(result)}"


def render(before: Report, after: Report, found: list[Change]) -> str:
    """The regressions come last, beside the totals, where a long output ends."""
    groups = {kind: [change for change in found if change.kind == kind] for kind in KINDS}
    lines = []
    for kind in reversed(KINDS):
        if group := groups[kind]:
            lines += [f"{kind} ({len(group)}):", *(line for one in group for line in _describe(one)), ""]
    for side, report in (("A", before), ("B", after)):
        scope = f"profile {report['profile']}, level {report['level']}"
        lines.append(f"{side}: {terminal.title(report)}, {scope}: {terminal.counts(report)}")
    lines += [f"note: {notice}" for notice in notices(before, after)]
    shown = [kind for kind in KINDS if groups[kind] or kind in (REGRESSED, FIXED)]
    lines.append(", ".join(f"{len(groups[kind])} {kind}" for kind in shown))
    return "\n".join(map(one_line, lines))
