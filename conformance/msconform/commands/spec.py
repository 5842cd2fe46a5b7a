"""``msconform spec``: the specification of one release in Markdown, or a page of all releases."""

from __future__ import annotations

import argparse
import sys

from ..contract import LEVELS
from ..contract.releases import DEFAULT_PROFILE
from ..errors import UsageError
from ..lookup import overview, spec
from ..lookup.layout import profile_for


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("markdown", "html"),
        default="markdown",
        help="markdown for one release (the default), or html for one page of all releases",
    )
    parser.add_argument("--profile", metavar="P", help=f"default: {DEFAULT_PROFILE}")
    parser.add_argument(
        "--level",
        choices=LEVELS,
        help="the level whose written cases are shown under their rules (default: core)",
    )


def main(arguments: argparse.Namespace) -> int:
    if arguments.format == "markdown":
        sys.stdout.write(
            spec.page(profile_for(arguments.profile or DEFAULT_PROFILE), arguments.level or "core")
        )
    elif arguments.profile or arguments.level:
        raise UsageError("the HTML page has every release and both levels; leave out --profile and --level")
    else:
        sys.stdout.buffer.write(overview.page().encode())  # the page says that it is UTF-8
    return 0
