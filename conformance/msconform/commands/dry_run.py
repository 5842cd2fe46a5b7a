"""``msconform dry-run``: run a script's set-up against the reference."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from ..contract.releases import span
from ..dryrun.output import FORMATS
from ..dryrun.records import Job
from ..dryrun.run import dry_run
from ..errors import InputError, UsageError
from ..files import source
from ..files.folders import up_to_the_top
from ..project import requirements
from ..project.settings import Projects, Settings, with_profiles
from ..text import one_line
from . import common_options as shared

TIMEOUT = 20


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTIONS] SCRIPT [ARGS...]"
    parser.epilog = "This runs the script's code, and is no sandbox."
    parser.add_argument(
        "--profile",
        metavar="P",
        help="a release such as 2.3.1 (default: each that the project allows)",
    )
    parser.add_argument(
        "--device",
        metavar="D",
        type=shared.device,
        help="the machine's only device beside the CPU (default: it has all, and starts on Ascend)",
    )
    parser.add_argument(
        "--ranks",
        metavar="N",
        type=shared.positive(int),
        help="run as rank 0 of N, with RANK_SIZE, RANK_ID and DEVICE_ID set (default: RANK_SIZE, else 1)",
    )
    parser.add_argument(
        "--timeout",
        metavar="SECONDS",
        type=shared.positive(float, 86_400),
        default=TIMEOUT,
        help=f"stop the script after this long (default: {TIMEOUT})",
    )
    parser.add_argument("--format", choices=FORMATS, default="text", help="(default: text)")
    parser.add_argument(
        "command", metavar="SCRIPT", nargs=argparse.REMAINDER, help="a Python script; all after it is its own"
    )


def _script(command: list[str]) -> tuple[str, list[str]]:
    command = command[1:] if command[:1] == ["--"] else command
    if not command:
        raise UsageError("name the script to run, as in: msconform dry-run train.py --epochs 1")
    script, *rest = command
    if script.endswith((".sh", ".ipynb", ".yaml", ".yml", ".json")):
        raise InputError(script, "a dry run needs a Python script; msconform check reads this kind of file")
    if not os.path.isfile(script):
        raise InputError(script, "it is a folder" if os.path.isdir(script) else "no such file")
    source.load(script, source.PYTHON)  # refuses what Python could not decode
    return script, rest


def _group(ranks: int | None) -> tuple[int, dict[str, str]]:
    """The size of the group, and the variables that a launcher would add."""
    if ranks:
        return ranks, {"RANK_SIZE": str(ranks), "RANK_ID": "0", "DEVICE_ID": "0"}
    size = os.environ.get("RANK_SIZE", "")
    return max(int(size), 1) if size.isdecimal() else 1, {}


def _settings(arguments: argparse.Namespace, script: str) -> Settings:
    """The options, over those of the script's project."""
    given = with_profiles(Settings(device=arguments.device), filter(None, [arguments.profile]))
    settings = Projects(given).settings(Path(script).resolve().parent)
    if settings.unknown_release:
        raise UsageError(f"no verdict: {settings.unknown_release}")
    if len(settings.profiles) > 1 and not settings.is_inferred:
        raise UsageError(
            f"a dry run is for one release; choose among {span(settings.profiles)} with --profile"
        )
    return settings


def main(arguments: argparse.Namespace) -> int:
    script, rest = _script(arguments.command)
    settings = _settings(arguments, script)
    for notice in settings.notices:
        print(f"msconform: {one_line(notice)}", file=sys.stderr)
    ranks, variables = _group(arguments.ranks)
    job = Job(script, rest, settings.profiles[0], settings.device, ranks, arguments.timeout)
    folders = up_to_the_top(Path(script).resolve().parent)
    job = job._replace(required=sorted({name for each in folders for name in requirements.packages(each)}))
    result = dry_run(job, settings.profiles, variables)
    print(*FORMATS[arguments.format](result), sep="\n")
    return result["summary"]["exit_code"]
