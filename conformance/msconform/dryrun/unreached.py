"""Ask the analyser which settings a run did not get to."""

from __future__ import annotations

import ast
import functools
import os
import re
from collections.abc import Collection, Iterable, Iterator

from ..analysis import idioms, lines
from ..analysis.imports import Module, Project
from ..analysis.influence import Branch
from ..analysis.upcoming_settings import Frame, Search, Site, rest
from ..contract import api, late, relations
from ..contract.keys import Key
from .records import Detour, Job, Trace, Unreached, place_of, relative

_REPORTS_OR_SETS = re.compile(r"print|debug|info|warn(ing)?|format|str|int|getenv|[gs]et(_\w+)?")


def shown_site(site: Site, cause: str, skipped: bool) -> Unreached:
    path = relative(site.file, os.path.realpath(os.curdir))
    return {"path": path, "line": site.first, "cause": f"{site.function} {cause}", "skipped": skipped}


def _only_reports(statement: ast.stmt) -> bool:
    calls = (part.func for part in ast.walk(statement) if isinstance(part, ast.Call))
    return all(_REPORTS_OR_SETS.fullmatch(idioms.last_name(each)) for each in calls)


def _cannot_be_refused(key: Key | None, value: object) -> bool:
    """Whatever came before, and without a bearing on any other setting."""
    from ..contract.verdict import refusals  # jsonschema is slow to import

    if not key or key.locked_by or key.affects or key.reads_as or key.children or key.is_left_out:
        return False
    return not (late.consequences(key) or relations.mention(key.name) or refusals(key.schema, value))


class Lookahead:
    def __init__(self, job: Job, trace: Trace, project: Project) -> None:
        self._job, self._calls, self._ending, self._project = job, trace.calls, trace.ending, project
        self._made = {(os.path.realpath(call["path"]), call["line"]) for call in trace.calls}
        self.after = functools.cache(self._after)

    def _search(self, with_init: bool = False) -> Search:
        return Search(self._project, self._job.script, self._ending["loaded"], with_init)

    def _attempt(self, file: str, line: int) -> tuple[Module, ast.Try] | None:
        """The ``try`` that has caught an error at a line."""
        module = self._project.module(file)
        attempt = module and lines.attempt_around(module, line)
        return (module, attempt) if module and attempt else None

    def not_made(self, sites: Iterable[Site]) -> list[Site]:
        return [site for site in sites if not any(site.holds(*each) for each in self._made)]

    def _after(self, frames: tuple[Frame, ...]) -> list[Site]:
        """The settings that the source shows after a point."""
        return self._search().add_rest(frames).sites()

    def within(self, branch: Branch, with_init: bool) -> list[Site]:
        search = self._search(with_init)
        for node in branch.code:
            if isinstance(node, ast.expr):
                search.add_expression(branch.module, node, branch.scope)
            else:
                search.add(branch.module, [node])
        return search.sites()

    @functools.cached_property
    def after_the_stop(self) -> list[Site]:
        """Unless training has begun, that includes whatever the rest of the script could call indirectly."""
        frames = [Frame(*each) for each in self._ending["frames"]]
        search = self._search().add_rest(frames)
        sites = search.sites()
        if frames and self._ending["stop"]["reason"] != "training":
            indirect = (site for site in search.add_indirect().sites() if site not in sites)
            sites = sorted([*sites, *(site for site in indirect if not self._is_always_accepted(site))])
        return self.not_made(sites)

    def _is_always_accepted(self, site: Site) -> bool:
        """Whether a call of set_context has only literals, which are accepted whenever it is made."""
        module = self._project.module(site.file)
        statement = (
            next((place.statement for place in module.tree.at_line(site.first)), None) if module else None
        )
        call = statement.value if isinstance(statement, ast.Expr) else None
        if site.function != api.SET_CONTEXT or not isinstance(call, ast.Call) or call.args:
            return False
        keys = api.functions(self._job.profile)[api.SET_CONTEXT].children
        return idioms.last_name(call.func) == api.SET_CONTEXT and all(
            isinstance(each.value, ast.Constant)
            and _cannot_be_refused(keys.get(each.arg or ""), each.value.value)
            for each in call.keywords
        )

    def survives(self, number: int) -> bool:
        """Whether the script catches the refusal of a call, and still does its work.

        A handler around the whole job catches it too, but then nothing follows.
        """
        call, stop = self._calls[number], self._ending["stop"]
        place = os.path.realpath(call["path"]), call["line"]
        detours = [each for each in self._ending["detours"] if tuple(each["frames"][0]) == place]
        ends_here = (
            stop["reason"] == "refused"
            and place_of(stop) == place_of(call)
            and number == len(self._calls) - 1
        )
        if ends_here or any(each["kind"] == "left" for each in detours):
            return False
        if stop["reason"] == "training" or any(not each["error"] for each in self._calls[number + 1 :]):
            return True
        return all(map(self._skips_no_work, (each for each in detours if each["kind"] == "survived")))

    def tests_a_message(self) -> bool:
        """Whether the script decides by the wording of a refusal, in which the reference differs."""
        caught = (each["frames"][-1] for each in self._ending["detours"] if each["kind"] == "survived")
        attempts = filter(None, (self._attempt(*place) for place in caught))
        return any(lines.tests_the_message(attempt) for _, attempt in attempts)

    def _skips_no_work(self, detour: Detour) -> bool:
        *inner, (file, line) = detour["frames"]
        if not (found := self._attempt(file, line)):
            return False
        home, attempt = found
        skipped = list(rest(home, line, attempt))[1:]
        for file, line in inner:
            skipped += list(rest(module, line, None))[1:] if (module := self._project.module(file)) else ()
        handlers = [handler for handler in attempt.handlers if not isinstance(handler.body[-1], ast.Return)]
        return bool(handlers) and all(map(_only_reports, skipped))

    def _skipped_by(self, detour: Detour) -> list[Site]:
        """A handler that makes settings of its own skips none: they take the others' place."""
        frames = [Frame(*each) for each in detour["frames"]]
        if detour["kind"] == "not run":
            return self._search().add_function(frames[0]).sites()
        if detour["kind"] == "left":
            return self._search().add_rest(frames).sites()
        found = self._attempt(*frames[-1])
        if detour["kind"] == "survived" or not found:  # the real job skips the same
            return []
        module, attempt = found
        if self._search().add(module, attempt.handlers).sites():
            return []
        return self._search().add_rest(frames, within=attempt).sites()

    def unreached(self, but_for: Collection[Site]) -> Iterator[Unreached]:
        detours = self._ending["detours"]
        skipped = {site: each["cause"] for each in detours for site in self.not_made(self._skipped_by(each))}
        for site in sorted({*self.after_the_stop, *skipped}.difference(but_for)):
            yield shown_site(site, skipped.get(site, "may come after the stop"), site in skipped)
