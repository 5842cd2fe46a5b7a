"""The specification of one release. `spec.md.jinja` has its layout and its general rules."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import jinja2

from ..contract import api, mentions, rules, suite, variables
from ..contract.cases import Case, Rule
from ..contract.keys import Key
from ..contract.releases import version_of
from ..contract.scope import Scope
from ..contract.variables import Variable
from . import details, environment, examples
from .subjects import Subjects

_MARKUP = re.compile(r"(`[^`]*`)|[\\*<\[]|(?<!\w)_")


def _text(text: str) -> str:
    """Escape what Markdown would take for markup, outside code spans."""
    return _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)


def _link(name: str) -> str:
    return f"[{_text(name)}](#{name.replace('.', '').lower()})"


def _case(case: Case) -> Iterator[str]:
    given = (f"{label}: {text}" for label, text in examples.start(case).items())
    yield f"# {'; '.join([case.id.partition('/')[2], *given])}"
    for action, expected in examples.steps(case):
        yield action if expected in ("", "succeeds") else f"{action}  ->  {expected}"


class _Release:
    """What the template shows of one release."""

    def __init__(self, profile: str, level: str, only: tuple[str, ...]) -> None:
        self.profile, self.level, self.only = profile, level, only
        whole = suite.load(profile)
        self._shown = Scope(only).select(whole)
        # `claimed` goes through these once for each function, so the cases derived from keys are left out.
        kept = [it for it in whole.cases if not it.rule.derived or it.id == suite.existence_id(it.rule.id)]
        self._written = replace(whole, cases=kept)
        self._ids = {name for case in self._shown for name in (case.id, case.rule.id)}
        self._subjects = Subjects([each for each in rules.load() if each.rule.id in self._ids], profile)
        self._core = {each.rule.id for each in self._subjects.rules if each.cases(profile, "core")}
        self.constants = {} if only else details.constants(profile)
        main = set(api.CONFIG_SECTIONS.values())
        self.functions = sorted(
            filter(self._is_shown, api.functions(profile).values()), key=lambda each: each.name not in main
        )

    def _is_shown(self, key: Key) -> bool:
        """With --only, a function that the cases merely call, as they do set_context, is not."""
        below = (each for each in key.walk() if each.path or not each.children)
        return not self.only or any(each.name in self._ids for each in below)

    def _links(self, found: Iterable[Rule]) -> str:
        return ", ".join(map(_link, dict.fromkeys(rule.id for rule in found if rule.id in self._ids)))

    def details(self, key: Key) -> dict[str, list[str]]:
        found = {label: list(map(_text, lines)) for label, lines in details.of_key(key, self.profile).items()}
        if key.path and (about := self._subjects.about_key(key)):
            core = [rule for rule in about if rule.id in self._core]
            by_level = {"rules": core, "rules at exact": [rule for rule in about if rule not in core]}
            found.update((label, [self._links(each)]) for label, each in by_level.items() if each)
        return found

    def keys(self, function: Key) -> list[Key]:
        """The documented keys first."""
        below = (key for key in function.walk() if key.path and not key.is_left_out and self._is_shown(key))
        return sorted(below, key=lambda key: key.lineage()[1].is_undocumented())

    def left_out(self, function: Key) -> list[str]:
        return [".".join(key.path) for key in function.walk() if key.is_left_out and not self.only]

    def claimed(self, function: Key) -> dict[str, str]:
        """By level: the written rules that judge an implementation of this function and its getter."""
        cases = [case for case in Scope(only=(function.name,)).select(self._written) if not case.rule.derived]
        core = {case.rule.id: case.rule for case in cases if case.level == "core"}
        exact = (case.rule for case in cases if case.rule.id not in core)
        return {
            level: links
            for level, links in (("core", self._links(core.values())), ("exact", self._links(exact)))
            if links
        }

    def other_functions(self) -> Iterator[dict[str, Any]]:
        """Those without a schema, such as the getters."""
        getters = filter(None, (function.getter for function in self.functions))
        for name in sorted(
            {*getters, *self._subjects.users}
            - api.keys(self.profile).keys()
            - details.constants(self.profile).keys()
        ):
            about = self._links(self._subjects.about_function(name))
            yield {"name": name, "reads": details.read_by(name, self.profile), "rules": about}

    def topics(self) -> Iterator[tuple[str, list[dict[str, Any]]]]:
        for topic, group in itertools.groupby(self._subjects.rules, lambda each: each.rule.topic):
            yield topic, [self._rule(each) for each in group]

    def _rule(self, written: rules.WrittenRule) -> dict[str, Any]:
        cases = [case for case in written.cases(self.profile, self.level) if case.id in self._ids]
        return {
            "rule": written.rule,
            "is_core": written.rule.id in self._core,
            "cases": "\n\n".join("\n".join(_case(case)) for case in cases),
        }

    def variables(self) -> Iterator[tuple[str, list[dict[str, Any]]]]:
        """Those that the release reads or lists, by topic."""
        known = variables.of(self.profile).values()
        shown = (each for each in known if each.is_read or self.profile in each.listed_in)
        used = set().union(*map(mentions.variables, self._shown))
        shown = (each for each in shown if not self.only or each.name in used)
        ordered = sorted(shown, key=lambda each: (each.topic, each.name))
        for topic, group in itertools.groupby(ordered, lambda each: each.topic):
            yield topic, [self._variable(each) for each in group]

    def _variable(self, variable: Variable) -> dict[str, Any]:
        facts = environment.facts(variable) if variable.is_read else {"read": "not by this release"}
        shown = {label: _text(text) for label, text in facts.items()}
        if variable.replacement:
            shown["instead"] = _text(variable.replacement)
        if about := self._subjects.about_variable(variable.name):
            shown["rules"] = self._links(about)
        return {"variable": variable, "facts": shown}


def page(profile: str, level: str = "core", only: tuple[str, ...] = ()) -> str:
    """The page, whole or of ``only`` some names. ``level`` says which written cases it shows."""
    templates = jinja2.Environment(trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined)
    templates.filters.update(text=_text, link=_link)
    template = templates.from_string(Path(__file__).with_suffix(".md.jinja").read_text(encoding="utf-8"))
    return (
        template.render(release=_Release(profile, level, only), version=version_of(profile)).rstrip() + "\n"
    )
