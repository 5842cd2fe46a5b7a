"""Apply a file's fixes, and check it again, until none is left."""

from __future__ import annotations

import difflib
import os
from collections import Counter
from collections.abc import Collection
from typing import Callable, NamedTuple

from ...errors import InputError
from ...files.source import Source
from ..checker import Checked
from ..findings import ERROR, Fix
from .drafts import Draft, split_lines


class Repair(NamedTuple):
    old: Draft
    new: Draft
    checked: Checked  # the new text
    safe: int  # the numbers of findings that are fixed
    unsafe: int

    def diff(self) -> str:
        path = self.old.origin.path
        labels = [path if os.path.isabs(path) else f"{side}/{path}" for side in "ab"]
        old, new = (split_lines(draft.text) for draft in (self.old, self.new))
        lines = difflib.unified_diff(old, new, labels[0], labels[1])
        return "".join(
            line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines
        )


def _next(checked: Checked, path: str, unsafe: bool) -> dict[Fix, int]:
    """The fixes for one round, each with the number of its findings."""
    barred = {finding.fix for finding in checked.silenced}
    fixed = {(each.fix, each.span) for each in checked.findings if each.span.path == path}
    ready = Counter(fix for fix, _ in fixed if fix and fix not in barred and (unsafe or not fix.conditions))
    ordered = sorted(ready, key=lambda fix: (bool(fix.conditions), min(fix.edits), fix.edits))
    local = {fix.edits[0].span: fix for fix in ordered if fix.is_local}
    return {fix: ready[fix] for fix in list(local.values()) or ordered[:1]}


def _errors(checked: Checked, fixed: Collection[Fix]) -> Counter[str]:
    return Counter(each.code for each in checked.findings if each.severity == ERROR and each.fix not in fixed)


def repair(file: Source, checked: Checked, check: Callable[[Source], Checked], unsafe: bool) -> Repair | None:
    """None if there is nothing to fix. Raises InputError."""
    if not _next(checked, file.path, unsafe):
        return None
    old = new = Draft.of(file)
    counts: Counter[bool] = Counter()
    seen = {old.text}
    while fixes := _next(checked, file.path, unsafe):
        edited = new.edited([edit for fix in fixes for edit in fix.edits])
        try:
            after = check(edited.source)
        except InputError as error:
            raise InputError(file.path, f"not fixed, since the result would be {error.cause}") from None
        if _errors(checked, fixes) - _errors(after, {}):  # an error would vanish that these fixes are not for
            break
        new, checked = edited, after
        if new.text in seen:
            raise InputError(file.path, "not fixed, since its fixes undo each other")
        seen.add(new.text)
        for fix, count in fixes.items():
            counts[bool(fix.conditions)] += count
    return Repair(old, new, checked, counts[False], counts[True]) if counts else None
