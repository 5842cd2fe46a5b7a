"""``msconform diff``: what someone who moves between two releases has to know."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from ..contract import rules, variables
from ..contract.keys import Key
from ..contract.releases import version_of
from ..contract.rules import WrittenRule
from ..engine import wording
from ..lookup import environment, facts, varying_names
from ..lookup.layout import profile_for, wrapped


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", help="the profile or version that you come from")
    parser.add_argument("new", help="the one that you move to")
    parser.add_argument(
        "--all",
        action="store_true",
        help="include what is not documented, and the new names outside the context API",
    )


def _only_in(these: dict[str, Key], those: dict[str, Key]) -> list[Key]:
    """The keys that one release lacks. Those below such a key go without saying."""
    return [
        key
        for name, key in these.items()
        if name not in those and (not key.parent or key.parent.name in those)
    ]


def _altered(rule: WrittenRule, old: str, new: str, level: str) -> Iterator[str]:
    """The calls that a rule expects to go differently."""
    earlier = {case.id: case for case in rule.cases(old, level)}
    for case in rule.cases(new, level):
        if case.id in earlier and earlier[case.id].digest == case.digest:
            for before, after in zip(earlier[case.id].steps, case.steps):
                was, now = wording.expectation(before.expected), wording.expectation(after.expected)
                if was != now:
                    yield f"{after.text} now {now} (before: {was})"


def _variables(old: str, new: str, level: str) -> dict[str, list[str]]:
    gone, changed, added = [], [], []
    for name, now in sorted(variables.of(new).items()):
        was = variables.of(old)[name]
        if level == "exact" or now.listed_in or now.replacement:
            if was.is_read and now.is_read:
                changed += [f"{name}: {change}" for change in environment.changes(was, now)]
            elif was.is_read:
                gone.append(name + environment.replacement(now))
            elif now.is_read:
                added.append(name)
    return {"Variables no longer read": gone, "Variables that change": changed, "Variables now read": added}


def _sections(old: str, new: str, level: str) -> dict[str, list[str]]:
    before, after = facts.listed(old), facts.listed(new)

    def shown(key: Key) -> bool:
        return level == "exact" or not key.is_undocumented()

    both = [
        (before[name], key)
        for name, key in after.items()
        if name in before and (shown(key) or shown(before[name]))
    ]
    sections = {
        "Removed": [key.name + facts.replacement(key) for key in _only_in(before, after) if shown(key)],
        "Changed": [f"{now.name}: {change}" for was, now in both for change in facts.changes(was, now)],
        "Deprecated": [
            now.name + facts.replacement(now) for was, now in both if now.deprecation and not was.deprecation
        ],
        "Added": [
            key.name + (" (already deprecated)" if key.deprecation else "")
            for key in _only_in(after, before)
            if shown(key)
        ],
        "Other names that are removed": varying_names.only_in(old, new, level == "exact"),
        "Other names that are added": varying_names.only_in(new, old, False) if level == "exact" else [],
        **_variables(old, new, level),
        "Behaviour that ends": [],
        "Behaviour that changes": [],
        "Behaviour that begins": [],
    }
    for rule in rules.load():
        was_there, is_there = any(rule.cases(old, level)), any(rule.cases(new, level))
        about_the_docs = (rule.rule.erratum or {}).get("kind") == "docs"  # may end as the docs change
        if was_there != is_there and not about_the_docs:
            sections[f"Behaviour that {'begins' if is_there else 'ends'}"].append(
                f"{rule.rule.statement} ({rule.rule.id})"
            )
        elif example := next(_altered(rule, old, new, level), None):
            sections["Behaviour that changes"].append(f"{example} ({rule.rule.id})")
    return sections


def main(arguments: argparse.Namespace) -> int:
    old, new = profile_for(arguments.old), profile_for(arguments.new)
    sections = {
        title: lines
        for title, lines in _sections(old, new, "exact" if arguments.all else "core").items()
        if lines
    }
    start, end = version_of(old), version_of(new)
    print(f"From {start} to {end}" if sections else f"Nothing differs between {start} and {end}.")
    for title, lines in sections.items():
        print(f"\n{title} ({len(lines)})", *(wrapped(line, "  - ", 4) for line in lines), sep="\n")
    return 0
