"""Put the written and the derived cases of a profile together. `suite` keeps the result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..errors import UsageError
from . import api, derive, mentions
from .cases import Case, Rule, applies, build_case
from .contents import Suite, read_signature
from .derive.background import TARGET_KEY
from .features import ASSUMED, DEVICE_HOOKS
from .keys import Source
from .rules import WrittenRule
from .steps import Data

_RESET = Rule("reset", "An adapter's reset() leads back to the state after the import.", "", {})


def _source(function: str, users: Sequence[Case]) -> Source:
    """For a function without a schema: a caller's source if that is the function, or else only a release."""
    name, first = function.rpartition(".")[2].lstrip("_"), users[0].rule.source
    release: Source = (
        {"tag": first["tag"]} if "tag" in first else {"build": first["build"]} if "build" in first else first
    )
    return next(
        (user.rule.source for user in users if user.rule.source.get("symbol", "").lstrip("_") == name),
        release,
    )


def _existence(cases: Sequence[Case], profile: str) -> Iterator[tuple[Rule, dict[str, object]]]:
    """A case for each function that the others call."""
    callers: dict[str, list[Case]] = {}
    core: set[str] = set()
    for case in cases:
        for step in case.steps:
            call = step.call or (step.group[0] if step.kind == "snapshot" else None)
            if call and call.args is not None and not step.expected.missing:
                callers.setdefault(call.function, []).append(case)
                core.update([call.function] if step.call and case.level == step.level == "core" else [])
    for function, users in sorted(callers.items()):
        first, key = users[0].rule, api.functions(profile).get(function)
        statement = f"The function {function} exists."
        rule = (
            derive.rule_for(key)
            if key
            else Rule(function, statement, first.topic, _source(function, users), True)
        )
        hooks = frozenset.intersection(*(user.hooks for user in users)) - DEVICE_HOOKS - ASSUMED
        level = "core" if function in core else "exact"
        yield rule, {"level": level, "target": None, "hooks": hooks, "steps": [{"call": function}]}


def _vocabulary(cases: Iterable[Case], profile: str) -> frozenset[str]:
    names = {name for key in api.keys(profile).values() for name in key.name.split(".")}
    for case in cases:
        for step in case.steps:
            for expected in filter(None, (step.expected, step.documented)):
                names.update(expected.warns or (), expected.deprecates or (), expected.env)
    return frozenset(names)


def _outer_first(names: Iterable[str]) -> tuple[str, ...]:
    """The order in which missing keys are blamed. Every case selects a target."""
    return tuple(sorted(names, key=lambda name: (name != TARGET_KEY, name.count("."), name)))


def _needed(case: Case, profile: str) -> set[str]:
    """The keys without which a case shows nothing. A comparison needs its own key, even if only prepared."""
    own = api.keys(profile).get(case.rule.id) if case.compares else None
    return mentions.keys(case, profile).union(each.name for each in (own.lineage() if own else ()))


_latest: dict[tuple[str, str, str], tuple[Data, Case]] = {}  # by rule, name and level


def derived_cases(profile: str, level: str) -> list[Case]:
    """Where `derive` reuses a case's data from the release before, the case is reused too."""
    cases = []
    for rule, name, data in derive.derive(profile):
        if applies(data, profile, level):
            place = rule.id, name, level
            if place not in _latest or _latest[place][0] is not data:
                _latest[place] = data, build_case(rule, name, data, profile, level)
            cases.append(_latest[place][1])
    for rule, name, data in derive.variants(profile, level):
        cases.append(replace(build_case(rule, name, data, profile, level), is_variant=True))
    return cases


def assemble(profile: str, level: str, written: Sequence[WrittenRule], derived: Sequence[Case]) -> Suite:
    cases = [*(case for rule in written for case in rule.cases(profile, level)), *derived]
    existence = (each for each in _existence(cases, profile) if applies(each[1], profile, level))
    cases[:0] = [build_case(rule, "exists", data, profile, level) for rule, data in existence]
    owners: dict[str, bool] = {}
    acceptance: dict[str, list[Case]] = {}
    for case in cases:
        if owners.setdefault(case.rule.id, case.rule.derived) != case.rule.derived:
            raise UsageError(f"the rule id {case.rule.id} is the name of a function or key; choose another")
        if any(step.accepts for step in case.steps) and "." in case.rule.id:
            acceptance.setdefault(case.rule.id, []).append(case)
        _ = case.digest, case.features  # computed now, they are kept with the case
    reads: dict[str, tuple[str, ...]] = {}
    for key in api.keys(profile).values():
        if key.read_call and not key.lineage()[0].once:
            reads.setdefault(
                read_signature(key.read_call), _outer_first(each.name for each in key.lineage()[1:])
            )
    functions = api.functions(profile)
    return Suite(
        profile,
        level,
        cases,
        _vocabulary(cases, profile),
        acceptance,
        {case.id: _outer_first(_needed(case, profile) & acceptance.keys()) for case in cases},
        reads,
        {name: key.topic for name, key in functions.items()},
        {name: getter for name, key in functions.items() if (getter := key.getter)},
        build_case(_RESET, "trial", derive.reset_trial(profile), profile, level),
    )
