"""The scripts and configs that the launchers of a run start. Each is read once, and only if it is needed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ..analysis.api_uses import START
from ..analysis.imports import Project, load_module
from ..errors import InputError
from ..files import source
from ..launch import rank_table, script_options
from ..launch.options import Parser, flags
from ..launch.plan import Plan
from ..launch.set_up import SetUp
from ..upgrade.script_in_project import usage_around
from .events import Event, Launch, ModelSizes, Unchecked
from .judging import set_up
from .readers import configs, python
from .readers.mindformers.sizes import Sizes
from .readers.program import Program, Request

_MAY_START = re.compile(r"\binit\b|init_process_group")
_CHANGES_ARGUMENTS = re.compile(r"argv(\[[^\n=]*\])? *[+]?=[^=]|argv\.(pop|remove|clear)|del sys\.argv")
_CONFIG_FLAG = re.compile(r"--?(c|cfg|config|config[-_](path|file)|yaml([-_](path|file))?)")


def _load(path: str) -> source.Source:
    return source.load(path, source.language(path) or source.YAML)


class Launched:
    """`Job.shared` holds one under this class."""

    def __init__(self, shared: dict[Any, Any], checked: frozenset[str], ranks: int | None) -> None:
        self._shared, self._ranks = shared, ranks
        self.checked = checked  # the real paths of the files that the run checks
        self.with_ranks: set[str] = set()  # those of the files to which a launcher gives a number of ranks
        self._script = cache(self._read_script)
        self._config = cache(self._read_config)
        self._parser = cache(self._read_parser)
        self._set_up = cache(self._read_set_up)
        self._never_starts = cache(self._has_no_start)

    def _project(self, path: Path) -> Project:
        return usage_around(path, self._shared).project

    def _read_script(self, path: Path) -> Program | None:
        try:
            return python.read(source.load(os.path.relpath(path), source.PYTHON))
        except InputError:
            return None

    def _read_config(self, path: Path, profile: str) -> list[Event]:
        try:
            request = Request((profile,), False, "auto", {}, _load)
            return configs.read(_load(os.path.relpath(path)), request)[profile].events
        except InputError:
            return []

    def _read_parser(self, path: Path) -> Parser | None:
        project = self._project(path)
        if not script_options.may_be_plain(project.text(path)):
            return None
        module = load_module(path)
        return script_options.parser_of(module) if module else None

    def _has_no_start(self, path: Path) -> bool:
        """Whether neither a script nor anything that it imports can call init()."""
        module = program.module if (program := self._script(path)) else None
        if (
            not module
            or "getattr(" in module.script.text
            or any(use.function == START for use in module.api_uses)
        ):
            return False
        return not (self._is_imported(_MAY_START, path) or self._project(path).closure(module)[1])

    def _is_imported(self, pattern: re.Pattern[str], path: Path) -> bool:
        return any(map(pattern.search, self._project(path).imported_texts(path).values()))

    def _read_set_up(self, path: Path, profile: str) -> SetUp:
        if not (program := self._script(path)):
            return SetUp()
        found = set_up.of_script(program.events, profile)
        has_none = found.starts is None and "mindspore" in program.source.text and self._never_starts(path)
        return found._replace(starts=False) if has_none else found

    def is_followed(self, plan: Plan) -> bool:
        """Whether the sizes in a job's files are read. Doing so for every single process would be slow."""
        return plan.is_group

    def parser(self, plan: Plan) -> Parser | None:
        return self._parser(plan.script_path) if plan.script_path and any(flags(plan.arguments)) else None

    def may_change_arguments(self, plan: Plan) -> bool:
        return bool(plan.script_path and self._is_imported(_CHANGES_ARGUMENTS, plan.script_path))

    def set_up(self, plan: Plan, profile: str) -> SetUp:
        if not plan.script_path:
            return SetUp()
        found = self._set_up(plan.script_path, profile)
        is_asked = plan.method == "loop" and "DEVICE_ID" not in plan.changing
        if is_asked and self._is_imported(re.compile("device_id"), plan.script_path):
            return found._replace(may_choose_card=True)
        return found

    def may_change_config(self, plan: Plan) -> bool:
        """MindFormers' own entry changes sizes only as its flags say. Another script may do anything."""
        path = plan.script_path
        text = self._project(path).text(path) if path and path.name != "run_mindformer.py" else ""
        return bool(re.search(r"use_parallel|parallel_config|(data|model)_parallel|pipeline_stage", text))

    def config_path(self, plan: Plan) -> Path | None:
        named = [word.text for flag, word in plan.given.items() if _CONFIG_FLAG.fullmatch(flag)]
        beside = [plan.script_path.parent] if plan.script_path else []
        return plan.find(named[0], beside) if named and named[0].endswith((".yaml", ".yml")) else None

    def config(self, plan: Plan, profile: str) -> list[Event]:
        return self._config(path, profile) if (path := self.config_path(plan)) else []

    def _unknown_parts(self, plan: Plan) -> Iterator[tuple[str, str]]:
        if plan.is_group and not plan.ranks:
            yield "the number of ranks is not known here", "give it with --ranks"
        if plan.is_group and plan.table and not rank_table.of(plan):
            yield "the rank table is not found here", "name it to have it checked on its own"
        if plan.is_group and not plan.script_path:
            yield "the script that this job starts is not found", "put msconform dry-run before the command"
        elif any(flags(plan.arguments)) and not self.parser(plan):
            yield (
                "the flags are not compared with the script's parser",
                "put msconform dry-run before the command",
            )
        if plan.is_group and any(map(_CONFIG_FLAG.fullmatch, plan.given)) and not self.config_path(plan):
            yield "the job's config is not found here", "name it, and give --ranks"

    def ranks_of(self, program: Program) -> int | None:
        """What ``--ranks`` says, unless a launcher, which is checked first, has a number for this file."""
        is_open = self._ranks and os.path.realpath(program.source.path) not in self.with_ranks
        return self._ranks if is_open else None

    def unchecked(self, program: Program, profile: str) -> Iterator[Unchecked]:
        """The parts of a launcher's jobs that cannot be judged, and the sizes of a config without a job."""
        for event in (each for each in program.events if isinstance(each, ModelSizes)):
            has_ranks = self._ranks or os.path.realpath(program.source.path) in self.with_ranks
            if not has_ranks and Sizes(event.config, profile).need_ranks:
                yield Unchecked(
                    event.span, "the sizes are not compared with a number of ranks", "give --ranks"
                )
        for plan in (each.plan for each in program.events if isinstance(each, Launch) and each.plan):
            if plan.ranks:
                self.with_ranks.update(
                    str(each) for each in (plan.script_path, self.config_path(plan)) if each
                )
            if parts := list(self._unknown_parts(plan)):
                causes, advice = zip(*parts)
                yield Unchecked(plan.span, ", and ".join(causes), advice[0], len(parts))
