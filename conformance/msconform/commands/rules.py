"""``msconform rules``: the rules of a profile."""

from __future__ import annotations

import argparse
from collections import Counter

from ..contract import LEVELS, rules, suite
from ..contract.releases import DEFAULT_PROFILE
from ..errors import UsageError
from ..lookup.layout import profile_for, wrapped
from . import common_options as shared


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", metavar="P", default=DEFAULT_PROFILE, help="default: %(default)s")
    parser.add_argument("--level", choices=LEVELS, default="exact", help="default: %(default)s")
    shared.add(parser, {"rules": shared.RUN["rules"]})
    shared.add_patterns(parser)
    parser.add_argument("--cases", action="store_true", help="print the id of each case instead")


def main(arguments: argparse.Namespace) -> int:
    profile = profile_for(arguments.profile)
    cases = suite.select(
        suite.build(profile, arguments.level, rules.load(arguments.rules or ())), arguments.patterns
    )
    if not cases:
        raise UsageError(f"no case's id matches -k in profile {profile}")
    if arguments.cases:
        print(*(case.id for case in cases), sep="\n")
        return 0
    counts = Counter(case.rule.id for case in cases)
    core = {case.rule.id for case in cases if case.level == "core"}
    for name, rule in sorted({case.rule.id: case.rule for case in cases}.items()):
        size = f"{counts[name]} case{'s' * (counts[name] > 1)}"
        print(f"{name}  ({'core' if name in core else 'exact'}, {size})")
        print(wrapped(rule.statement, "    ", 4))
    print(f"\nprofile {profile}: {len(counts)} rules, {len(cases)} cases")
    return 0
