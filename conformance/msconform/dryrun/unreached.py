"""Ask the analyser which settings a run did not get to."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..analysis import lines
from ..analysis.imports import Project
from ..analysis.upcoming_settings import Frame, Search, Site
from .records import Detour, Job, Trace, Unreached, relative


class Lookahead:
    def __init__(self, job: Job, trace: Trace) -> None:
        self._job, self._ending = job, trace.ending
        self._project = Project(Path.cwd(), list(map(Path, trace.ending["search_path"])))
        self._made = {(os.path.realpath(call["path"]), call["line"]) for call in trace.calls}

    def _search(self) -> Search:
        return Search(self._project, self._job.script, self._ending["loaded"])

    def _not_made(self, sites: Iterable[Site]) -> list[Site]:
        return [
            site
            for site in sites
            if self._made.isdisjoint((site.file, line) for line in range(site.first, site.last + 1))
        ]

    def after_the_stop(self) -> list[Site]:
        return self._not_made(
            self._search().add_rest(Frame(*each) for each in self._ending["frames"]).sites()
        )

    def _skipped_by(self, detour: Detour) -> list[Site]:
        """An ``except Exception`` that makes settings of its own skips none: they take the others' place."""
        frames = [Frame(*each) for each in detour["frames"]]
        if detour["kind"] == "not run":
            return self._search().add_function(frames[0]).sites()
        if detour["kind"] == "left":
            return self._search().add_rest(frames).sites()
        module = self._search().module(frames[-1].file)
        caught = module and lines.catcher_in(module, frames[-1].line, lines.BROAD)
        if not (module and caught) or self._search().add(module, caught[1].body).sites():
            return []
        return self._search().add_rest(frames, within=caught[0]).sites()

    def unreached(self) -> Iterator[Unreached]:
        detours = self._ending["detours"]
        skipped = {site: each["cause"] for each in detours for site in self._not_made(self._skipped_by(each))}
        for site in sorted({*self.after_the_stop(), *skipped}):
            yield {
                "path": relative(site.file, os.path.realpath(os.curdir)),
                "line": site.first,
                "cause": f"{site.function} {skipped.get(site, 'may come after the stop')}",
                "skipped": site in skipped,
            }
