"""All that the contract says about one name, for the terminal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..contract import api, names, suite, variables, words
from ..contract.cases import Case
from ..contract.releases import PROFILES, position, span, version_of
from ..contract.rules import WrittenRule
from ..engine import results
from ..errors import UsageError
from ..reporting import reproducer
from ..text import near_misses, printable
from . import entries, examples, facts, varying_names
from .entries import Entry
from .layout import labelled, wrapped
from .subjects import Subjects

Lines = Iterator[str]


def _by_closeness(profiles: Iterable[str], wanted: str) -> list[str]:
    return sorted(profiles, key=lambda profile: abs(position(profile) - position(wanted)))


def _heading(name: str, profiles: Iterable[str], wanted: str) -> tuple[str, str]:
    """The profile to speak of, and the line that says so."""
    profile = _by_closeness(profiles, wanted)[0]
    elsewhere = "" if profile == wanted else f" (it is not in {version_of(wanted)})"
    return profile, f"{name}, as of {version_of(profile)}{elsewhere}"


def _lines(heading: str, entry: Entry) -> Lines:
    yield heading
    if entry.description:
        yield wrapped(entry.description, "  ", 2)
    for label, lines in entry.facts.items():
        yield from labelled(label, lines)


def _key(name: str, written: Sequence[WrittenRule], wanted: str) -> Lines:
    profile, heading = _heading(name, api.history(name), wanted)
    return _lines(heading, entries.of_key(api.keys(profile)[name], Subjects(written, profile)))


def _function(name: str, profiles: Sequence[str], written: Sequence[WrittenRule], wanted: str) -> Lines:
    profile, heading = _heading(name, profiles, wanted)
    return _lines(heading, entries.of_function(name, profiles, Subjects(written, profile)))


def _left_out(name: names.Name) -> Lines:
    yield name.path
    yield wrapped(f"The contract leaves it out: {names.LEFT_OUT[name.left_out or '']}.", "  ", 2)


def _variable(name: str, written: Sequence[WrittenRule], wanted: str) -> Lines:
    variable = variables.of(wanted)[name]
    profile, heading = _heading(name, variable.read_in or PROFILES, wanted)
    subjects = Subjects(written, profile)
    return _lines(heading, entries.of_variable(variables.of(profile)[name], subjects, variable.replacement))


def _other_variable(name: str, written: Sequence[WrittenRule], wanted: str) -> Lines:
    """One that only a rule, or only upstream's code, names."""
    yield name
    if name in variables.names():
        yield wrapped("The code of some release reads it, and none of upstream's lists has it.", "  ", 2)
    profiles = {profile for rule in written if name in rule.variables() for profile in rule.profiles()}
    for profile in _by_closeness(sorted(profiles), wanted)[:1]:
        yield from labelled("rules", entries.rule_lines(Subjects(written, profile).about_variable(name)))


def _case(case: Case, profile: str) -> Lines:
    yield f"{case.id} ({case.level}), in {version_of(profile)}"
    for label, text in examples.start(case).items():
        yield from labelled(label, [text])
    for step in examples.steps(case):
        yield wrapped(": ".join(filter(None, step)), "  - ", 6)


def _rule(rule: WrittenRule, wanted: str) -> Lines:
    profiles = rule.profiles()
    yield from (rule.rule.id, wrapped(rule.rule.statement, "  ", 2))
    yield from labelled("the docs", [rule.rule.erratum["documented"]] if rule.rule.erratum else [])
    yield from labelled("releases", [span(profiles)])
    yield from labelled("source", [words.source(rule.rule.source)])
    profile = _by_closeness(profiles, wanted)[0]
    for case in rule.cases(profile, "exact"):
        yield from ("", *_case(case, profile))


def _one_case(name: str, written: Sequence[WrittenRule], wanted: str) -> Lines:
    owner = name.partition("/")[0]
    rule = next((each for each in written if each.rule.id == owner), None)
    # Deriving a profile's cases is slow, so only those are tried that have the rule or key.
    profiles = rule.profiles() if rule else list(api.history(owner)) or _called(written).get(owner, [])
    others = PROFILES if profiles and name.endswith("/absent") else profiles
    for profile in _by_closeness(others, wanted):
        for case in rule.cases(profile, "exact") if rule else suite.build(profile, "exact", written):
            if case.id == name:
                yield from (*_case(case, profile), *labelled("rule", [case.rule.statement]), "")
                yield printable(reproducer.script(results.describe(case), "mindspore"))
                return


def _called(written: Sequence[WrittenRule]) -> dict[str, list[str]]:
    """The functions and constants without a schema, each with the profiles whose cases use it."""
    found: dict[str, list[str]] = {}
    for profile in PROFILES:
        getters = (key.getter for key in api.functions(profile).values())
        for name in {*filter(None, getters), *Subjects(written, profile).users} - api.keys(profile).keys():
            found.setdefault(name, []).append(profile)
    return found


def _matching(name: str, known: Iterable[str]) -> list[str]:
    known = list(known)
    return [name] if name in known else [each for each in known if each.endswith(f".{name}")]


def explain(name: str, written: Sequence[WrittenRule], wanted: str) -> list[list[str]]:
    """The lines for each thing of that name. Raises UsageError if there is none."""
    keys = dict.fromkeys(key for profile in PROFILES for key in facts.listed(profile))
    named = {*variables.names(), *(variable for rule in written for variable in rule.variables())}
    found = [_key(key, written, wanted) for key in _matching(name, keys)]
    found += [_rule(rule, wanted) for rule in written if rule.rule.id == name]
    if name in named:
        found.append((_variable if name in variables.of(wanted) else _other_variable)(name, written, wanted))
    found += [_one_case(name, written, wanted)] if "/" in name else []
    if texts := list(filter(None, map(list, found))):
        return texts
    called = _called(written)
    left_out = {each.path: each for module in names.modules().values() for each in module if each.left_out}
    found = [_function(each, called[each], written, wanted) for each in _matching(name, sorted(called))]
    found += [_left_out(left_out[each]) for each in _matching(name, left_out)]
    if texts := list(map(list, found)) or varying_names.explained(name):
        return texts
    known = {*keys, *called, *named, *(rule.rule.id for rule in written)}
    close = near_misses(name, sorted(known | {key.rpartition(".")[2] for key in keys}))
    advice = f"did you mean {' or '.join(close)}?" if close else "see 'msconform rules'"
    raise UsageError(f"no key, function, variable, rule or case is named {name!r}; {advice}")
