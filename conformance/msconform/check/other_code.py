"""What the code that a reader does not follow has to do with a file's settings: other files, and wrappers.

Reading a project is slow, so it is done only for an error and for a call that may come once or too late.
"""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..analysis import idioms, operators
from ..analysis.backend_start import Usage
from ..analysis.imports import Module
from ..analysis.scopes import Scope
from ..analysis.statements import DEFINITIONS
from ..contract import api, imports, late
from ..contract.keys import Key
from ..files import source
from ..upgrade.script_in_project import usage_around
from .events import Call, Event, Export, Launch, Unchecked, VaryingName
from .findings import ERROR, NOTE, Finding
from .readers.program import Program

#: The errors that are none where the script catches them.
_CATCHABLE = ("set-twice", "too-late", "locked", "conflict", "other-release")
_SOURCED = re.compile(r"^[ \t]*(?:source|\.)[ \t].*?([\w.-]+)[\"']?[ \t]*(?:$|[#;&|])", re.MULTILINE)
_COMPUTES_AT_THE_TOP = re.compile(r"^\w[\w., ]*=.*\b(Tensor\(.*[-+*/@]|(ops|mint)\.[a-z])", re.MULTILINE)


@lru_cache(maxsize=4096)
def _holds(pattern: re.Pattern[str], text: str) -> bool:
    """Many files of a project import the same others."""
    return bool(pattern.search(text))


def _swallows_errors(definition: ast.AST) -> bool:
    """Of a decorator or a context manager."""
    for part in ast.walk(definition):
        if isinstance(part, ast.Try) and idioms.handled(part.handlers):
            return True
        if isinstance(part, ast.FunctionDef) and part.name == "__exit__":
            results = (each.value for each in ast.walk(part) if isinstance(each, ast.Return) and each.value)
            return any(getattr(each, "value", True) for each in results)
    return False


def _first_operator(module: Module) -> ast.expr | None:
    """One that an assignment at the top of a file certainly runs."""

    def made_by(node: ast.expr) -> str:
        return (module.script.scope.meaning(node.func) or "") if isinstance(node, ast.Call) else ""

    for statement in (each for each in module.script.body if isinstance(each, ast.Assign)):
        for part in [] if isinstance(statement.value, ast.Lambda) else ast.walk(statement.value):
            if isinstance(part, ast.Call) and operators.call_starts_backend(made_by(part)):
                return part
            if isinstance(part, ast.BinOp) and operators.arithmetic_starts_backend(f"{made_by(part.left)}()"):
                return part
    return None


class OtherCode:
    def __init__(self, program: Program, shared: dict[Any, Any]) -> None:
        self._program = program
        self._shared = shared
        self._replacer = cache(self._find_replacer)

    @cached_property
    def _path(self) -> Path:
        return Path(os.path.realpath(self._program.source.path))

    @cached_property
    def _usage(self) -> Usage:
        return usage_around(self._path, self._shared)

    @cached_property
    def _imported(self) -> dict[Path, str]:
        """The texts of the project's files that it imports and that mention MindSpore."""
        texts = self._usage.project.imported_texts(self._path)
        return {path: text for path, text in texts.items() if "mindspore" in text}

    def _modules_with(self, pattern: re.Pattern[str]) -> Iterator[Module]:
        paths = (path for path, text in self._imported.items() if _holds(pattern, text))
        return filter(None, map(self._usage.project.load, paths))

    # Whether a call comes first, and only once

    def _calls_with_an_order(self, profile: str) -> Iterator[tuple[Call, Key]]:
        for call in self._program.events if self._program.script else ():
            key = api.functions(profile).get(call.name) if isinstance(call, Call) else None
            if isinstance(call, Call) and key and (key.once or late.consequences(key)):
                yield call, key

    def unchecked(self, profile: str) -> Iterator[Unchecked]:
        """The calls of which this file alone does not show what comes before them."""
        for call, _ in self._calls_with_an_order(profile):
            if call.guards.root or self._imported:
                who = f"the callers of {call.guards.root}" if call.guards.root else "the imported files"
                cause = f"whether {call.name} comes twice or too late depends on {who}"
                yield Unchecked(call.span, cause, "try msconform dry-run")

    def notes(self, profile: str) -> Iterator[Finding]:
        """Where an imported file has plainly come first."""
        for call, key in self._calls_with_an_order(profile):
            if call.guards.caught("RuntimeError"):
                continue
            for module in self._modules_with(re.compile(call.name.rpartition(".")[2])) if key.once else ():
                for use in (each for each in module.api_uses if each.function == call.name):
                    if use.place.scope is module.script.scope and not module.tree.is_for_main(use.place):
                        cause = (
                            f"{call.name} is set only once, and {module.place(use.node)} calls it at import"
                        )
                        yield Finding(call.span, NOTE, cause, "keep one of the two", "set-twice")
            for module in self._modules_with(_COMPUTES_AT_THE_TOP) if late.consequences(key) else ():
                if operator := _first_operator(module):
                    cause = (
                        f"{call.name} may be too late: {module.place(operator)} runs an operator at import"
                    )
                    yield Finding(call.span, NOTE, cause, "set it before that import", "too-late")

    # Why an error may be none

    def _find_replacer(self, function: str) -> str:
        """A file that puts a function of its own in the place of MindSpore's."""
        name = function.rpartition(".")[2]
        pattern = re.compile(rf"\w\.{name} *=(?!=)|setattr\([\w.]+, *[\"']{name}[\"']|modules\[.*\b{name}\b")
        texts = {self._path: self._program.source.text, **self._imported}
        lines = (
            (path, line) for path, text in texts.items() if pattern.search(text) for line in text.split("\n")
        )
        found = (path for path, line in lines if pattern.search(line.partition("#")[0].replace("self.", "")))
        return next((f"{path.name} replaces {function}" for path in found), "")

    def _definitions(self, module: Module, wrapper: ast.expr, scope: Scope) -> Iterator[ast.AST]:
        homes = [(scope.owner(idioms.dotted(wrapper)), idioms.dotted(wrapper))]
        for dotted in filter(None, scope.meanings(wrapper)):
            origins = self._usage.project.origins(module, dotted).in_project
            homes += ((home.script.scope, name) for home, name in origins)
        for owner, name in homes:
            yield from (each for each in owner.bindings.get(name, ()) if isinstance(each, DEFINITIONS))

    @cached_property
    def _module_with_wrappers(self) -> Module | None:
        script = self._program.script
        return self._program.module if script and re.search(r"@|\bwith\b", script.text) else None

    def _catcher(self, event: Event) -> str:
        """A decorator or context manager of the project's, around an event, that catches errors."""
        if not (module := self._module_with_wrappers) or event.span.cell:
            return ""
        for span in (event.span, *event.guards.callers):
            for place in (
                each for first in module.tree.at_line(span.line)[:1] for each in module.tree.around(first)
            ):
                managers = [item.context_expr for item in getattr(place.statement, "items", ())]
                for each in (*managers, *getattr(place.statement, "decorator_list", ())):
                    wrapper = each.func if isinstance(each, ast.Call) else each
                    if any(map(_swallows_errors, self._definitions(module, wrapper, place.scope))):
                        return f"{idioms.dotted(wrapper)} may catch the error"
        return ""

    def _assigner(self, variables: Sequence[str]) -> str:
        """A file that the launcher sources, and that assigns one of the variables too."""
        names = set(_SOURCED.findall(self._program.source.text))
        for path in (each for each in self._usage.project.files() if each.name in names) if names else ():
            if any(re.search(rf"\b{name}=", source.ascii_text(path)) for name in variables):
                return f"{path.name} may change it"
        return ""

    def excuse(self, finding: Finding) -> str:
        if finding.severity != ERROR or not (event := finding.event):
            return ""
        if self._program.source.language == source.SHELL:
            if isinstance(event, Launch) and event.plan:
                places = (finding.span, *finding.related)
                return self._assigner(
                    [name for name, word in event.plan.variables.items() if word.span in places]
                )
            return self._assigner([event.name]) if isinstance(event, Export) else ""
        if isinstance(event, VaryingName):
            parts = map(str, imports.parts_that_vary(event.dotted, event.modules))
            return next(filter(None, map(self._replacer, parts)), "") or self._catcher(event)
        replacer = self._replacer(event.name) if isinstance(event, Call) and self._program.script else ""
        return replacer or (self._catcher(event) if finding.code in _CATCHABLE else "")
