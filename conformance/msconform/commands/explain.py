"""``msconform explain``: all that the contract says about one name."""

from __future__ import annotations

import argparse
import difflib
from collections.abc import Iterable, Iterator, Sequence

from ..contract import api, mentions, rules, suite, words
from ..contract.cases import Case
from ..contract.releases import DEFAULT_PROFILE, PROFILES, span
from ..contract.rules import WrittenRule
from ..contract.values import literal
from ..engine import results
from ..errors import UsageError
from ..lookup import facts
from ..lookup.layout import labelled, profile_for, wrapped
from ..reporting import reproducer
from ..text import printable
from . import arguments as shared

_EFFECTS_LISTED = 12


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="KEY_OR_RULE", help="such as jit_level, DEVICE_ID, or a rule's or case's id"
    )
    parser.add_argument("--profile", metavar="P", help="default: 2.4, or else the closest that has the name")
    shared.add(parser, {"rules": shared.RUN["rules"]})


def _by_closeness(profiles: Iterable[str], wanted: str) -> list[str]:
    return sorted(profiles, key=lambda profile: abs(PROFILES.index(profile) - PROFILES.index(wanted)))


def _rules_about(name: str, written: Sequence[WrittenRule], profile: str) -> Iterator[str]:
    """The rules that use a key and speak of it. Others only use it to show something else."""
    word = name.rpartition(".")[2]
    for rule in written:
        speaks = word in f"{rule.rule.id} {rule.rule.statement}"
        if speaks and any(name in mentions.keys(case, profile) for case in rule.cases(profile, "exact")):
            yield f"{rule.rule.statement} ({rule.rule.id})"


def _key(name: str, written: Sequence[WrittenRule], wanted: str) -> Iterator[str]:
    releases = api.history(name)
    profile = _by_closeness(releases, wanted)[0]
    key = releases[profile]
    yield f"{name}, as of {profile}" + ("" if profile == wanted else f" (it is not in {wanted})")
    yield wrapped(key.description, "  ", 2)
    for label, text in facts.facts(key).items():
        yield from labelled(label, [text])
    if children := [name for name, child in key.children.items() if not child.is_left_out]:
        yield from labelled("keys", [", ".join(children)])
    if read := key.read_call:
        yield from labelled("read with", [read])
    effects = list(_rules_about(name, written, profile))
    more = [f"and {len(effects) - _EFFECTS_LISTED} more"] if len(effects) > _EFFECTS_LISTED else []
    yield from labelled("effects", [*effects[:_EFFECTS_LISTED], *more])
    yield from labelled("releases", [span(releases)])
    yield from labelled("history", facts.history(name))
    yield from labelled("source", [words.source(key.source)])


def _case(case: Case, profile: str) -> Iterator[str]:
    described = results.describe(case)
    yield f"{case.id} ({case.level}), in {profile}"
    for name, value in described.items():
        yield from labelled(name, [literal(value)] if name in ("env", "files", "devices", "absent") else [])
    for step in described["steps"]:
        docs = f" (the docs: {step['documented']})" if "documented" in step else ""
        yield wrapped(f"{step['call']}: {step['expected']}{docs}", "  - ", 6)


def _rule(rule: WrittenRule, wanted: str) -> Iterator[str]:
    profiles = rule.profiles()
    yield rule.rule.id
    yield wrapped(rule.rule.statement, "  ", 2)
    yield from labelled("the docs", [rule.rule.erratum["documented"]] if rule.rule.erratum else [])
    yield from labelled("releases", [span(profiles)])
    yield from labelled("source", [words.source(rule.rule.source)])
    profile = _by_closeness(profiles, wanted)[0]
    for case in rule.cases(profile, "exact"):
        yield from ("", *_case(case, profile))


def _one_case(name: str, written: Sequence[WrittenRule], wanted: str) -> Iterator[str]:
    for profile in _by_closeness(PROFILES, wanted):
        for case in suite.build(profile, "exact", written):
            if case.id == name:
                yield from (*_case(case, profile), *labelled("rule", [case.rule.statement]), "")
                yield printable(reproducer.script(results.describe(case), "mindspore"))
                return


def _variable(name: str, written: Sequence[WrittenRule]) -> Iterator[str]:
    yield name
    for rule in written:
        if name in rule.variables() and name in _changed_or_named(rule):
            yield wrapped(f"{span(rule.profiles())}: {rule.rule.statement} ({rule.rule.id})", "  - ", 4)


def _changed_or_named(rule: WrittenRule) -> str:
    """What a rule says, less the variables that it only presets for all of its cases."""
    return f"{rule.rule.statement} {rule.data['cases']}"


def _explanations(name: str, written: Sequence[WrittenRule], wanted: str) -> list[list[str]]:
    names = list(dict.fromkeys(key for profile in PROFILES for key in facts.listed(profile)))
    variables = {variable for rule in written for variable in rule.variables()}
    keys = [name] if name in names else [key for key in names if key.endswith(f".{name}")]
    found = [_key(key, written, wanted) for key in keys]
    found += [_rule(rule, wanted) for rule in written if rule.rule.id == name]
    found += [_variable(name, written)] if name in variables else []
    found += [_one_case(name, written, wanted)] if "/" in name else []
    if texts := list(filter(None, map(list, found))):
        return texts
    known = {*(key.rpartition(".")[2] for key in names), *names, *variables, *(r.rule.id for r in written)}
    close = difflib.get_close_matches(name, sorted(known), 3)
    advice = f"did you mean {' or '.join(close)}?" if close else "see 'msconform rules'"
    raise UsageError(f"no key, function, variable, rule or case is named {name!r}; {advice}")


def main(arguments: argparse.Namespace) -> int:
    wanted = profile_for(arguments.profile or DEFAULT_PROFILE)
    texts = _explanations(arguments.name, rules.load(arguments.rules or ()), wanted)
    print("\n\n".join(map("\n".join, texts)))
    return 0
