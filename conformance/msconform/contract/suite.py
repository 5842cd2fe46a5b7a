"""All the cases of one profile and level."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from ..errors import UsageError
from . import api, derive, dialect, releases, rules
from .cases import Case, Rule, applies, build_case
from .rules import WrittenRule

NATIVE_DEVICE = "native-device"


def existence_id(function: str) -> str:
    """The id of the one case that fails when a function is missing."""
    return f"{function}/exists"


def _existence(cases: Sequence[Case], profile: str, level: str) -> Iterator[Case]:
    """A case for each function that the others call."""
    callers: dict[str, list[Case]] = {}
    core: set[str] = set()
    for case in cases:
        for step in case.steps:
            if step.call and step.call.args is not None and not step.expected.missing:
                callers.setdefault(step.call.function, []).append(case)
                core.update([step.call.function] if case.level == step.level == "core" else [])
    for function, users in sorted(callers.items()):
        first, key = users[0].rule, api.functions(profile).get(function)
        statement = f"The function {function} exists."
        rule = derive.rule_for(key) if key else Rule(function, statement, first.topic, first.source, True)
        data = {
            "level": "core" if function in core else "exact",
            "target": None,
            "hooks": frozenset.intersection(*(user.hooks for user in users)) - {NATIVE_DEVICE},
            "steps": [{"call": function}],
        }
        yield build_case(rule, "exists", data, profile, level)


@functools.cache
def _derived(profile: str, level: str) -> list[Case]:
    found = derive.derive(profile)
    return [build_case(*each, profile, level) for each in found if applies(each[-1], profile, level)]


def build(profile: str, level: str = "exact", written: Sequence[WrittenRule] | None = None) -> list[Case]:
    """The cases in the order in which they run: existence, written, derived."""
    written = rules.load() if written is None else written
    cases = [case for rule in written for case in rule.cases(profile, level)]
    cases += _derived(profile, level)
    cases[:0] = _existence(cases, profile, level)
    owners: dict[str, bool] = {}
    for case in cases:
        if owners.setdefault(case.rule.id, case.rule.derived) != case.rule.derived:
            raise UsageError(f"the rule id {case.rule.id} is the name of a function or key; choose another")
    return cases


def distinct_profiles(written: Sequence[WrittenRule] | None = None) -> list[str]:
    """One profile for each run of releases that have the same cases, by its short name if it has one."""
    written = rules.load() if written is None else written
    boundaries = dialect.boundaries().union(*(rule.boundaries() for rule in written))
    groups = dict.fromkeys(releases.alike(profile, boundaries) for profile in releases.PROFILES)
    short = releases.SHORT_NAMES.values()
    return [name for group in groups for name in [each for each in group if each in short] or group[:1]]


def select(cases: Sequence[Case], patterns: Sequence[str] | None) -> list[Case]:
    """The cases whose id contains one of the patterns, in any letter case. None selects all."""
    globs = [f"*{pattern.lower()}*" for pattern in patterns or ()]
    return [case for case in cases if not globs or any(fnmatchcase(case.id.lower(), glob) for glob in globs)]
