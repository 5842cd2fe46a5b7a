"""``msconform check``: find bad settings in configs and scripts."""

from __future__ import annotations

import argparse
import sys

from ..check.configs import DIALECTS
from ..check.output import FORMATS
from ..check.run import check
from ..contract.releases import DEFAULT_PROFILE, PROFILES, resolve
from . import arguments as shared


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+", help="a script, a YAML or JSON file, or a folder")
    parser.add_argument(
        "--profile",
        metavar="P",
        action="append",
        help=f"all, or a release such as 2.7 or 2.3.1 (default: {DEFAULT_PROFILE}); repeatable",
    )
    parser.add_argument(
        "--device", metavar="D", type=shared.device, help="the target of calls and configs that name none"
    )
    parser.add_argument(
        "--dialect", choices=DIALECTS, default="auto", help="what reads the configs (default: tell from each)"
    )
    parser.add_argument("--format", choices=FORMATS, default="text", help="(default: text)")
    parser.add_argument("--strict", action="store_true", help="let notes fail the run too")
    parser.add_argument(
        "--skip-unrelated",
        action="store_true",
        help="pass over a named file that shows no sign of MindSpore, as over one in a folder",
    )


def _profiles(given: list[str]) -> list[str]:
    chosen: set[str] = set()
    for version in ",".join(given).split(","):
        if version == "all":
            chosen.update(PROFILES)
            continue
        profile, notice = resolve(version)
        chosen.add(profile)
        if notice:
            print(f"msconform: {notice}", file=sys.stderr)
    return [profile for profile in PROFILES if profile in chosen]


def main(arguments: argparse.Namespace) -> int:
    profiles = _profiles(arguments.profile or [DEFAULT_PROFILE])
    result = check(arguments.paths, profiles, arguments.device, arguments.dialect, arguments.skip_unrelated)
    print(*FORMATS[arguments.format](result), sep="\n")
    return result.exit_code(arguments.strict)
