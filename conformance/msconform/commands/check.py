"""``msconform check``: find bad settings in scripts, notebooks, launchers and configs."""

from __future__ import annotations

import argparse
import sys

from ..check import registry
from ..check.output import FORMATS, asks_something, summary
from ..check.run import Fixing, Result, check
from ..errors import UsageError
from ..project import settings
from ..project.settings import DIALECTS
from ..text import counted, one_line, printable
from . import common_options as shared


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a script, notebook, shell script, config or folder")
    repeatable = {
        "profile": ("P", "all, or a release such as 2.3.1 (default: those that the project allows)"),
        "select": ("CODE", "report only this code"),
        "ignore": ("CODE", "do not report this code"),
        "exclude": ("GLOB", "leave out what matches, as a line of .gitignore would"),
    }
    for name, (metavar, text) in repeatable.items():
        add(f"--{name}", metavar=metavar, action="append", default=[], help=f"{text}; repeatable")
    add("--device", metavar="D", type=shared.device, help="the target where a file names none")
    add(
        "--ranks",
        metavar="N",
        type=shared.positive(int),
        help="the number of processes where no launcher gives it",
    )
    add("--dialect", choices=DIALECTS, help="what reads the configs (default: tell from each)")
    add("--format", choices=FORMATS, default="text", help="(default: text)")
    switches = {
        "strict": "let notes fail the run too",
        "quiet": "list only the findings that fail the run",
        "all-notes": "also list the notes that leave you nothing to do",
        "show-unchecked": "list each value and call that cannot be judged",
        "skip-unrelated": "treat a named file as one that is found in a folder",
        "fix": "make the edits that keep the program's behaviour",
        "unsafe-fixes": "with --fix or --diff: also those that rest on a condition",
        "diff": "print the edits of --fix, and change no file",
    }
    for name, text in switches.items():
        add(f"--{name}", action="store_true", help=text)


def _settings(arguments: argparse.Namespace) -> settings.Settings:
    given = settings.Settings(
        device=arguments.device,
        dialect=arguments.dialect or "",
        select=settings.codes(arguments.select, registry.checks()),
        ignore=settings.codes(arguments.ignore, registry.checks()),
        exclude=tuple(arguments.exclude),
    )
    return settings.with_profiles(given, arguments.profile)


def _fixing(arguments: argparse.Namespace) -> Fixing | None:
    if arguments.diff and arguments.format != "text":
        raise UsageError(f"--diff prints a patch, so it does not go with --format {arguments.format}")
    if arguments.fix or arguments.diff:
        return Fixing(not arguments.diff, arguments.unsafe_fixes, [])
    if arguments.unsafe_fixes:
        raise UsageError("--unsafe-fixes needs --fix or --diff")
    return None


def _print_patch(result: Result) -> None:
    """A pipe gets each file's own bytes, so that the patch applies. A terminal gets no control codes."""
    for each in result.repairs:
        encoding = each.old.origin.encoding
        if hasattr(sys.stdout, "buffer") and not sys.stdout.isatty() and "-".encode(encoding) == b"-":
            sys.stdout.flush()
            sys.stdout.buffer.write(each.diff().encode(encoding, "surrogateescape"))
        else:
            print("\t".join(map(printable, each.diff().replace("\r\n", "\n").split("\t"))), end="")
    problems = (one_line(f"{path}: {cause}") for path, _, cause in result.unreadable)
    print(*problems, *summary(result, "would fix"), sep="\n", file=sys.stderr)


def _print_changed(fixing: Fixing) -> None:
    changed = [one_line(each.new.origin.path) for each in fixing.begun if each.new.is_saved()]
    heading = f"msconform: stopped early, after fixing {counted(len(changed), 'file')}" + ":" * bool(changed)
    print(heading, *changed, sep="\n  ", file=sys.stderr)


def main(arguments: argparse.Namespace) -> int:
    switches = arguments.skip_unrelated, arguments.show_unchecked
    fixing = _fixing(arguments)
    try:
        result = check(arguments.paths, _settings(arguments), *switches, fixing, arguments.ranks)
    except BaseException:
        if fixing and fixing.write:
            _print_changed(fixing)
        raise
    for notice in (*result.notices, *(f"no verdict: {each}" for each in result.unknown_releases)):
        print(f"msconform: {one_line(notice)}", file=sys.stderr)
    if arguments.diff:
        _print_patch(result)
        return result.exit_code(arguments.strict) or int(bool(result.repairs))
    shown = result.failing(arguments.strict) if arguments.quiet else list(result.findings)
    if not (arguments.all_notes or arguments.format == "json"):
        shown = list(filter(asks_something, shown))
    print(*FORMATS[arguments.format](result, shown), sep="\n")
    return result.exit_code(arguments.strict)
