"""Run some ranks of a job on each release that is possible, until it is clear whether those agree."""

from __future__ import annotations

import functools
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..analysis.imports import Project
from ..contract.releases import span
from ..launch import processes
from ..launch.plan import Plan
from ..launch.rank import Rank
from .merging import merged
from .process import not_started, traces
from .records import Job, Result, Trace
from .redaction import redacted
from .unreached import Lookahead
from .verdict import judge
from .whole_job import WholeJob

_OUTCOMES = ("passes", "is refused", "gets no verdict")


class _Runs:
    def __init__(self, job: Job, plan: Plan, ranks: Sequence[Rank]) -> None:
        self._job, self._plan, self._ranks = job, plan, ranks
        self._whole = WholeJob(plan)
        self._project_at = functools.cache(
            lambda folders, packages: Project(Path.cwd(), list(map(Path, folders)), dict(packages))
        )

    def _of_rank(self, profile: str, rank: Rank) -> Job:
        return self._job._replace(profile=profile, rank=rank)

    def _traces(self, jobs: Sequence[Job]) -> list[Trace]:
        refused = {each.profile for each in jobs if self._whole.stops_at_once(each)}
        started = [each for each in jobs if each.profile not in refused]
        made = iter(
            traces([(each, processes.variables(self._plan, each.profile, each.rank)) for each in started])
        )
        return [not_started(each) if each.profile in refused else next(made) for each in jobs]

    def _judged(self, profiles: Sequence[str]) -> list[tuple[Job, Trace, Result]]:
        """All run side by side."""
        pending = [(profile, rank) for profile in profiles for rank in self._ranks]
        done = {}
        while jobs := [self._of_rank(*each) for each in pending if each not in done]:
            for job, trace in zip(jobs, self._traces(jobs)):
                ending = trace.ending
                project = self._project_at(tuple(ending["search_path"]), tuple(ending["libraries"].items()))
                lookahead = Lookahead(job, trace, project)
                # A loop over a dataset ends a run. If settings may follow, it is run again up to those.
                ahead = lookahead.after_the_stop if ending["at_loop"] else []
                if new := [site[:3] for site in ahead if site[:3] not in job.awaited]:
                    self._job = self._job._replace(awaited=list(dict.fromkeys([*self._job.awaited, *new])))
                else:
                    done[job.profile, job.rank] = job, trace, judge(job, trace, project, lookahead)
        return [done[each] for each in pending]

    def results(self, profiles: Sequence[str]) -> Iterator[tuple[Result, list[Trace]]]:
        """By release. As many run at once as the cores allow."""
        width = max(1, (os.cpu_count() or 1) // len(self._ranks))
        for batch in (profiles[start : start + width] for start in range(0, len(profiles), width)):
            judged = self._judged(batch)
            for runs in ([run for run in judged if run[0].profile == profile] for profile in batch):
                self._whole.add_findings(runs)
                yield merged({job.rank.number: result for job, _, result in runs}), [run[1] for run in runs]


def dry_run(job: Job, profiles: Sequence[str], plan: Plan, ranks: Sequence[Rank]) -> Result:
    """The result for the newest release, or for the first one that gives another verdict."""
    order = list(dict.fromkeys([profiles[-1], profiles[0], *reversed(profiles)]))  # the ends differ most
    runs: list[tuple[Result, list[Trace]]] = []
    for run in _Runs(job, plan, ranks).results(order):
        runs.append(run)
        codes = {each["profile"]: each["summary"]["exit_code"] for each, _ in runs}
        if len(set(codes.values())) > 1 or (set(codes.values()) == {2} and len(codes) > 1):
            break
    result, shown = next((run for run in runs if run[0]["summary"]["exit_code"]), runs[0])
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
    return redacted(result, shown, {name: word.text for name, word in plan.variables.items()})
