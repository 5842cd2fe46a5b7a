"""``msconform check``: find bad settings in scripts, notebooks, launchers and configs."""

from __future__ import annotations

import argparse
import sys

from ..check import project
from ..check.output import FORMATS
from ..check.readers.configs import DIALECTS
from ..check.run import check
from ..contract.releases import DEFAULT_PROFILE
from ..text import one_line
from . import arguments as shared


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a script, notebook, shell script, config or folder")
    repeatable = {
        "profile": ("P", f"all, or a release such as 2.3.1 (default: the project's, else {DEFAULT_PROFILE})"),
        "select": ("CODE", "report only this code"),
        "ignore": ("CODE", "do not report this code"),
        "exclude": ("GLOB", "leave out what matches, as a line of .gitignore would"),
    }
    for name, (metavar, text) in repeatable.items():
        add(f"--{name}", metavar=metavar, action="append", default=[], help=f"{text}; repeatable")
    add("--device", metavar="D", type=shared.device, help="the target where a file names none")
    add("--dialect", choices=DIALECTS, help="what reads the configs (default: tell from each)")
    add("--format", choices=FORMATS, default="text", help="(default: text)")
    switches = {
        "strict": "let notes fail the run too",
        "quiet": "list only the findings that fail the run",
        "show-unchecked": "list each value and call that cannot be judged",
        "skip-unrelated": "treat a named file as one that is found in a folder",
    }
    for name, text in switches.items():
        add(f"--{name}", action="store_true", help=text)


def _settings(arguments: argparse.Namespace) -> project.Settings:
    given = project.Settings(
        device=arguments.device,
        dialect=arguments.dialect or "",
        select=project.codes(arguments.select),
        ignore=project.codes(arguments.ignore),
        exclude=tuple(arguments.exclude),
    )
    return project.with_profiles(given, arguments.profile)


def main(arguments: argparse.Namespace) -> int:
    result = check(arguments.paths, _settings(arguments), arguments.skip_unrelated, arguments.show_unchecked)
    for notice in result.notices:
        print(f"msconform: {one_line(notice)}", file=sys.stderr)
    shown = result.failing(arguments.strict) if arguments.quiet else list(result.findings)
    print(*FORMATS[arguments.format](result, shown), sep="\n")
    return result.exit_code(arguments.strict)
