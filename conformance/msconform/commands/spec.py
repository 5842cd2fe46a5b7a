"""``msconform spec``: the specification of one release in Markdown, or a page of all releases."""

from __future__ import annotations

import argparse
import sys

from ..contract import LEVELS
from ..contract.releases import DEFAULT_PROFILE
from ..errors import UsageError
from ..lookup import overview, spec
from ..lookup.layout import profile_for
from . import common_options as shared


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("markdown", "html"),
        default="markdown",
        help="markdown for one release (the default), or html for one page of all releases",
    )
    parser.add_argument("--profile", metavar="P", help=f"default: {DEFAULT_PROFILE}")
    shared.add(
        parser, {"only": {**shared.SCOPE["only"], "help": "only this function, key or topic; repeatable"}}
    )
    parser.add_argument(
        "--level",
        choices=LEVELS,
        help="the level whose written cases are shown under their rules (default: core)",
    )


def main(arguments: argparse.Namespace) -> int:
    if arguments.format == "markdown":
        profile, only = (
            profile_for(arguments.profile or DEFAULT_PROFILE),
            shared.names(vars(arguments), "only"),
        )
        sys.stdout.write(spec.page(profile, arguments.level or "core", only))
    elif arguments.profile or arguments.level or arguments.only:
        raise UsageError(
            "the HTML page has every release and a search, so leave out --profile, --level and --only"
        )
    else:
        sys.stdout.buffer.write(overview.page().encode())  # the page says that it is UTF-8
    return 0
