"""What the contract says about one key, function or variable in one release, for `explain` and the page."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..contract import api, catalogue, names, words
from ..contract.cases import Rule
from ..contract.keys import Key
from ..contract.releases import PROFILES, span
from ..contract.variables import Variable
from . import details, environment, facts
from .subjects import Subjects

_RULES_LISTED = 12


class Entry(NamedTuple):
    description: str
    facts: dict[str, list[str]]  # by label
    rules: Sequence[Rule]  # those that are about it


def rule_lines(rules: Sequence[Rule]) -> list[str]:
    """The first few in full, and the rest by id."""
    rest = ", ".join(rule.id for rule in rules[_RULES_LISTED:])
    lines = [f"{rule.statement} ({rule.id})" for rule in rules[:_RULES_LISTED]]
    return [*lines, f"and {rest}"] if rest else lines


def _entry(description: str, found: Mapping[str, Iterable[str | None]], rules: Sequence[Rule]) -> Entry:
    lines = {label: list(filter(None, each)) for label, each in found.items()}
    return Entry(description, {label: each for label, each in lines.items() if each}, rules)


@functools.cache
def _history_of_key(name: str) -> dict[str, list[str]]:
    return {"releases": [span(api.history(name))], "history": list(facts.history(name))}


@functools.cache
def _history_of_variable(name: str) -> list[str]:
    return list(environment.history(name))


def of_key(key: Key, subjects: Subjects) -> Entry:
    """For a function with a schema too."""
    found, rules = details.of_key(key, subjects.profile), subjects.about_key(key)
    if children := [name for name, child in key.children.items() if not child.is_left_out]:
        found["keys"] = [", ".join(children), *found.get("keys", ())]
    reads = [] if key.path else details.read_by(key.name, subjects.profile)
    rest = {"rules": rule_lines(rules), **_history_of_key(key.name), "source": [words.source(key.source)]}
    return _entry(key.description, {"reads": [", ".join(reads)], **found, **rest}, rules)


def of_function(name: str, profiles: Sequence[str], subjects: Subjects) -> Entry:
    """A function or constant that has no schema, such as a getter."""
    rules = subjects.about_function(name)
    found: dict[str, Iterable[str | None]] = {
        "value": [details.constants(subjects.profile).get(name)],
        "reads": [", ".join(details.read_by(name, subjects.profile))],
        "rules": rule_lines(rules),
        "releases": [span(profiles)],
    }
    return _entry("", found, rules)


def of_variable(variable: Variable, subjects: Subjects, instead: str | None = None) -> Entry:
    """``instead`` is what another release, which the reader asked about, has in its place."""
    rules = subjects.about_variable(variable.name)
    found: dict[str, Iterable[str | None]] = {
        **{label: [text] for label, text in environment.facts(variable).items()},
        "instead": [instead or variable.replacement],
        "rules": rule_lines(rules),
        "releases": [span(variable.read_in)],
        "listed in": [span(variable.listed_in) or "none of upstream's lists"],
        "history": _history_of_variable(variable.name),
    }
    return _entry(variable.description, found, rules)


def public_functions_without_a_schema() -> dict[str, list[str]]:
    """Each with the profiles that have it."""
    found: dict[str, set[str]] = {}
    for name in (name for members in names.modules().values() for name in members):
        if name.kind == "function" and not name.left_out and name.path not in catalogue.every_key():
            found.setdefault(name.path, set()).update(name.releases.profiles())
    return {name: [each for each in PROFILES if each in found[name]] for name in sorted(found)}
