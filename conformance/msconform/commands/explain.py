"""``msconform explain``: all that the contract says about one name."""

from __future__ import annotations

import argparse

from ..contract import rules
from ..contract.releases import DEFAULT_PROFILE
from ..lookup.explanations import explain
from ..lookup.layout import profile_for
from . import common_options as shared


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="NAME", help="such as jit_level, get_context, GLOG_v, or a rule's or case's id"
    )
    parser.add_argument("--profile", metavar="P", help="default: 2.4, or else the closest that has the name")
    shared.add(parser, {"rules": shared.RUN["rules"]})


def main(arguments: argparse.Namespace) -> int:
    wanted = profile_for(arguments.profile or DEFAULT_PROFILE)
    texts = explain(arguments.name, rules.load(arguments.rules or ()), wanted)
    print("\n\n".join(map("\n".join, texts)))
    return 0
