"""``msconform dry-run``: run a job's set-up against the reference."""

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
from ..files.source import Span
from ..launch import commands, msrun, processes
from ..launch.plan import Plan
from ..launch.words import Count, Word
from ..project import requirements
from ..project.settings import Projects, Settings, with_profiles
from ..text import one_line
from . import common_options as shared

TIMEOUT = 20
_NO_SCRIPTS = (".sh", ".ipynb", ".yaml", ".yml", ".json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTIONS] COMMAND..."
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
        help="for a command without a launcher: run it as N ranks of the release's usual one",
    )
    parser.add_argument(
        "--rank",
        metavar="R",
        type=int,
        help="try only this rank (default: the first, the last, and one on another server)",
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
        "command",
        metavar="COMMAND",
        nargs=argparse.REMAINDER,
        help="SCRIPT ARGS, python [-m] ..., msrun ... or mpirun ...; no launcher is started",
    )


def _read(command: list[str], ranks: int | None, script: str = "") -> Plan | None:
    """Its words are placed in the script, and on no line."""
    place = Span(script, 0, 0)
    inherited = {name: Word(value, place) for name, value in os.environ.items()}
    words = [Word(text, place._replace(column=number)) for number, text in enumerate(command, 2)]
    return commands.read(
        words, place, inherited, commands.Place([Path.cwd()], "SLURM_JOB_ID" in os.environ, ranks)
    )


def _script(plan: Plan | None, command: list[str]) -> str:
    if not (plan and plan.script):
        raise UsageError(
            "a dry run needs a Python script, and this command starts none; check reads a launcher's file"
        )
    if plan.is_module and not plan.script_path:
        raise InputError(plan.script.text, "no such module in the working folder")
    script = os.path.relpath(plan.script_path) if plan.is_module and plan.script_path else plan.script.text
    if not os.path.isfile(script):
        raise InputError(script, "it is a folder" if os.path.isdir(script) else "no such file")
    source.load(script, source.PYTHON)  # refuses what Python could not decode
    return script


def _plan(command: list[str], ranks: int | None) -> tuple[Plan, str]:
    """The job, and the path of its script."""
    command = command[1:] if command[:1] == ["--"] else command
    if not command:
        raise UsageError("name the script to run, as in: msconform dry-run train.py --epochs 1")
    if command[0].endswith(".py") or not (_read(command, ranks) or commands.is_program(command[0])):
        command = ["python", "--", *command]
    plan = _read(command, ranks)
    for name in command[1:3] if not plan or plan.method == "command" else ():
        if name.endswith(_NO_SCRIPTS) and not (plan and plan.script and plan.script.text != name):
            raise InputError(name, "a dry run needs a Python script; msconform check reads this kind of file")
    plan = _read(command, ranks, script := _script(plan, command))
    assert plan
    if plan.method == "command":
        plan.ranks = Count(ranks, "--ranks", plan.span) if ranks else plan.ranks
    elif plan.method == "mpirun" and not plan.ranks:
        raise UsageError("the number of ranks is not known; give mpirun -n, or --ranks")
    elif ranks and plan.ranks and ranks != plan.ranks.number:
        raise UsageError(f"--ranks {ranks} contradicts the command, which starts {plan.ranks}")
    return plan, script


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
    plan, script = _plan(arguments.command, arguments.ranks)
    settings = _settings(arguments, script)
    for notice in settings.notices:
        print(f"msconform: {one_line(notice)}", file=sys.stderr)
    profiles, ranks = settings.profiles, processes.to_try(plan, arguments.rank)
    if plan.method == "msrun":  # a project that uses it means a release that has it
        profiles = tuple(each for each in profiles if each in msrun.RELEASES) or profiles
    module = plan.script.text if plan.script and plan.is_module else ""
    rest = [word.text for word in plan.arguments]
    job = Job(script, rest, profiles[0], settings.device, ranks[0], arguments.timeout, module)
    folders = up_to_the_top(Path(script).resolve().parent)
    job = job._replace(required=sorted({name for each in folders for name in requirements.packages(each)}))
    result = dry_run(job, profiles, plan, ranks)
    print(*FORMATS[arguments.format](result), sep="\n")
    return result["summary"]["exit_code"]
