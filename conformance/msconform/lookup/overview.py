"""The page of all releases: a row for each function, key and variable, as ``page/releases.js`` reads it."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .. import __version__
from ..contract import api, catalogue, rules, variables
from ..contract.releases import PROFILES, VERSIONS
from ..reporting import standalone
from ..reporting.standalone import Tree
from . import entries, environment, facts
from .entries import Entry
from .subjects import Subjects

#: For each rule, how each real build did. `python -m tools.evidence` writes it from the stored reports.
CONFIRMED = Path(__file__).with_name("confirmed.json")
REAL, SIMULATED, UNCONFIRMED = "r", "s", "-"

_ABSENT: Tree = (["absent"], [])


@functools.cache
def _confirmed() -> Any:
    return json.loads(CONFIRMED.read_bytes())


def _builds(rule_ids: Sequence[str]) -> Iterator[str]:
    """The builds that have passed all their cases of some of these rules."""
    marks = [_confirmed()["rules"][each] for each in rule_ids if each in _confirmed()["rules"]]
    for build, own in zip(_confirmed()["builds"], zip(*marks)):
        if REAL in own or SIMULATED in own:
            yield build + ("" if REAL in own else ", on a simulated device")


def _cell(entry: Entry, own_rule: str, is_changed: bool, is_deprecated: bool) -> Tree:
    standings = ["changed"] * is_changed + ["deprecated"] * is_deprecated
    errata = [(rule.id, rule.statement, rule.erratum["documented"]) for rule in entry.rules if rule.erratum]
    builds = list(_builds([own_rule] if own_rule else [rule.id for rule in entry.rules]))
    return standings or ["present"], (entry.description, list(entry.facts.items()), errata, builds)


def _key_cells(name: str, subjects: dict[str, Subjects]) -> Iterator[Tree]:
    keys = api.history(name)
    for previous, profile in zip(("", *PROFILES), PROFILES):
        if key := keys.get(profile):
            is_changed = previous in keys and bool(facts.changes(keys[previous], key))
            is_deprecated = any(each.deprecation for each in key.lineage()[1:] or [key])
            yield _cell(entries.of_key(key, subjects[profile]), name, is_changed, is_deprecated)
        else:
            yield _ABSENT


def _function_cells(name: str, profiles: Sequence[str], subjects: dict[str, Subjects]) -> Iterator[Tree]:
    for profile in PROFILES:
        if profile in profiles:
            yield _cell(entries.of_function(name, profiles, subjects[profile]), name, False, False)
        else:
            yield _ABSENT


def _variable_cells(name: str, subjects: dict[str, Subjects]) -> Iterator[Tree]:
    history = variables.history(name)
    for previous, profile in zip(("", *PROFILES), PROFILES):
        variable = variables.of(profile)[name]
        if variable.is_read:
            entry = entries.of_variable(variable, subjects[profile])
            is_changed = previous in history and environment.facts(history[previous]) != environment.facts(
                variable
            )
            yield _cell(entry, "", is_changed, variable.standing == "deprecated")
        else:
            yield _ABSENT


def _rows() -> Iterator[Tree]:
    subjects = {profile: Subjects(rules.load(), profile) for profile in PROFILES}
    keys = [key for key in catalogue.every_key().values() if not key.is_left_out]
    main = list(api.CONFIG_SECTIONS.values())
    for key in sorted(keys, key=lambda key: (key.function not in main, key.topic, key.function, key.path)):
        kind = "key" if key.path else "function"
        yield key.name, kind, key.topic, key.description, list(_key_cells(key.name, subjects))
    for name, profiles in entries.public_functions_without_a_schema().items():
        yield name, "function", "other functions", "", list(_function_cells(name, profiles, subjects))
    for variable in sorted(variables.of(PROFILES[-1]).values(), key=lambda each: (each.topic, each.name)):
        cells = list(_variable_cells(variable.name, subjects))
        yield variable.name, "variable", f"variables: {variable.topic}", variable.description, cells


def page() -> str:
    return standalone.render(
        "releases.html",
        ["releases"],
        (VERSIONS, list(_rows())),
        "releases",
        versions=VERSIONS,
        msconform=__version__,
    )
