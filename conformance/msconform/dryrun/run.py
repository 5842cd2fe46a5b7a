"""Run a script on each release that is possible, until it is clear whether they agree."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..analysis.imports import Project
from ..contract.releases import span
from .process import traces
from .records import Job, Result, Trace
from .redaction import redacted
from .unreached import Lookahead
from .verdict import judge

_OUTCOMES = ("passes", "is refused", "gets no verdict")


def _results(job: Job, profiles: Sequence[str], variables: dict[str, str]) -> Iterator[tuple[Result, Trace]]:
    """As many run side by side as there are cores."""
    project_at = functools.cache(
        lambda folders, packages: Project(Path.cwd(), list(map(Path, folders)), dict(packages))
    )
    pending, width = list(profiles), os.cpu_count() or 1
    while pending:
        jobs = [job._replace(profile=profile) for profile in pending[:width]]
        for each, trace in zip(jobs, traces(jobs, variables)):
            project = project_at(tuple(trace.ending["search_path"]), tuple(trace.ending["libraries"].items()))
            lookahead = Lookahead(each, trace, project)
            # A loop over a dataset ends a run. If settings may follow, the script is run again up to those.
            ahead = lookahead.after_the_stop if trace.ending["at_loop"] else []
            if new := [site[:3] for site in ahead if site[:3] not in each.awaited]:
                job = job._replace(awaited=list(dict.fromkeys([*job.awaited, *new])))
            else:
                pending.remove(each.profile)
                yield judge(each, trace, project, lookahead), trace


def dry_run(job: Job, profiles: Sequence[str], variables: dict[str, str]) -> Result:
    """The result for the newest release, or for the first one that gives another verdict."""
    order = list(dict.fromkeys([profiles[-1], profiles[0], *reversed(profiles)]))  # the ends differ most
    runs: list[tuple[Result, Trace]] = []
    for result, trace in _results(job, order, variables):
        runs.append((result, trace))
        codes = {each["profile"]: each["summary"]["exit_code"] for each, _ in runs}
        if len(set(codes.values())) > 1 or (set(codes.values()) == {2} and len(codes) > 1):
            break
    result, trace = next((run for run in runs if run[0]["summary"]["exit_code"]), runs[0])
    result["tried"] = codes
    if len(set(codes.values())) > 1:
        parts = (
            f"{_OUTCOMES[code]} on {span(profile for profile in codes if codes[profile] == code)}"
            for code in sorted(set(codes.values()))
        )
        result["no_verdict"] = (
            f"it depends on the release: the script {' and '.join(parts)}; choose with --profile"
        )
        result["summary"]["exit_code"] = 2
    return redacted(result, trace)
