"""``msconform spec``: the specification of one release, in Markdown."""

from __future__ import annotations

import argparse
import sys

from ..contract import LEVELS
from ..contract.releases import DEFAULT_PROFILE
from ..lookup import spec
from ..lookup.layout import profile_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", metavar="P", default=DEFAULT_PROFILE, help="default: %(default)s")
    parser.add_argument(
        "--level",
        choices=LEVELS,
        default="core",
        help="the level whose written cases are shown under their rules (default: %(default)s)",
    )


def main(arguments: argparse.Namespace) -> int:
    sys.stdout.write(spec.page(profile_for(arguments.profile), arguments.level))
    return 0
