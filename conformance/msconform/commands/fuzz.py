"""``msconform fuzz``: rules go to stdout and all else to stderr, so the output is a rule file."""

from __future__ import annotations

import argparse
import contextlib
import importlib.util
import json
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..cli import INTERRUPTED
from ..engine import Options, Run
from ..engine.known import Known
from ..errors import InputError, MsconformError, UsageError
from ..files.writing import check_writable, write_atomically
from ..fuzz.campaign import Campaign
from ..text import counted, one_line
from ..worker.wire import shortened
from . import common_options as shared

FORMAT = 1
_NAMING = ("adapter", "module", "command", "python", "devices")


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number from 0 on")
    return int(text)


_AGAINST: shared.Table = {
    "against": {"metavar": "NAME", "help": "the adapter of the side taken to be right (default: reference)"},
    **{
        f"against-{name}": {
            "metavar": name.upper(),
            **shared.IMPLEMENTATION[name],
            "help": f"as --{name}, for that side",
        }
        for name in _NAMING[1:]
    },
}
_CAMPAIGN: shared.Table = {
    "sequences": {
        "metavar": "N",
        "type": shared.positive(int),
        "default": 1000,
        "help": "how many distinct sequences to compare (default: 1000)",
    },
    "seed": {"metavar": "N", "type": _seed, "help": "repeat an earlier campaign (default: a new seed)"},
    "max-findings": {
        "metavar": "N",
        "type": shared.positive(int),
        "default": 1,
        "help": "stop after this many causes of differences (default: 1)",
    },
    "known": {"metavar": "FILE", "type": Path, "help": "excuse what these known deviations cause"},
    "report": {"metavar": "FILE", "type": Path, "help": "write the figures as JSON"},
}


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add(parser, {**shared.IMPLEMENTATION, **shared.SCOPE, **_AGAINST, **_CAMPAIGN})


def _sides(values: dict[str, Any]) -> tuple[Options, Options]:
    tested = shared.options({**values, "level": "exact", "known": None, "jobs": 1})
    naming = {name: values["against" if name == "adapter" else f"against_{name}"] for name in _NAMING}
    if sum(naming[name] is not None for name in _NAMING[:3]) > 1:
        raise UsageError("give only one of --against, --against-module and --against-command")
    return tested, replace(tested, **naming)


def _is_reference(options: Options) -> bool:
    return options.adapter in (None, "reference") and options.module is None and options.command is None


def _start(tested: Options, against: Options, stack: contextlib.ExitStack) -> tuple[Run, Run]:
    """The reference can be any release, so the other side is asked for its profile first."""
    swap = _is_reference(tested) and not _is_reference(against)
    first = stack.enter_context(Run(against if swap else tested))
    second = stack.enter_context(Run(replace(tested if swap else against, profile=first.profile)))
    return (second, first) if swap else (first, second)


def _search(campaign: Campaign, seed: int, wanted: int, max_findings: int) -> None:
    from ..fuzz.generate import sequences

    stream = sequences(campaign.corpus, campaign.can_run, seed, campaign.present)
    progress = tqdm(total=wanted, leave=False, unit=" sequences", disable=not sys.stderr.isatty())
    with contextlib.closing(stream), progress:
        while len(campaign.digests) < wanted and len(campaign.findings) < max_findings:
            if rule := campaign.try_sequence(next(stream)):
                progress.write(f"{rule}\n", sys.stdout)
                sys.stdout.flush()
            progress.update(len(campaign.digests) - progress.n)


def _say(text: str) -> None:
    print(one_line(text), file=sys.stderr, flush=True)


def _summarise(figures: dict[str, Any]) -> None:
    for case, number in figures["excused"].items():
        _say(f"excused in {number} sequences: {case}")
    for rule, others in figures["alike"].items():
        _say(f"{rule} shows in the same way for {shortened(', '.join(others), 300)}")
    if figures["unfinished"]:
        _say(f"{figures['unfinished']} sequences crashed or timed out on both sides")
    _say(
        f"{figures['sequences']} distinct sequences, {figures['calls']} calls,"
        f" {figures['seconds']['total']} s: {figures['differing'] or 'none'} differed"
        + (f", for {counted(len(figures['findings']), 'cause')}" if figures["findings"] else "")
    )


def _scope(run: Run) -> str:
    parts = (("only", run.scope.only), ("without", run.scope.skip))
    return "".join(f", {word} {' and '.join(names)}" for word, names in parts if names)


def _prepare(report: Path) -> None:
    """Refuse now what could not be written after a long campaign."""
    if report.is_dir():
        raise InputError(report, "this is a folder; --report takes the name of a file")
    check_writable(report)


def main(arguments: argparse.Namespace) -> int:
    if importlib.util.find_spec("hypothesis") is None:
        raise UsageError("fuzzing needs Hypothesis; install it with: pip install hypothesis")
    if arguments.report:
        _prepare(arguments.report)
    known = Known.load(arguments.known) if arguments.known else Known()
    seed = secrets.randbelow(10**9) if arguments.seed is None else arguments.seed
    stopped: BaseException | None = None
    with contextlib.ExitStack() as stack:
        pool = stack.enter_context(ThreadPoolExecutor(1))  # left last, when no worker keeps it waiting
        tested, against = _start(*_sides(vars(arguments)), stack)
        known.check_scope(tested.profile, known.scope.get("level", "exact"))
        campaign = Campaign(tested, against, known, pool)
        for notice in (*tested.notices, *against.notices):
            _say(f"notice: {notice}")
        _say(f"{' against '.join(campaign.titles)}, profile {campaign.profile}{_scope(tested)}, seed {seed}")
        try:
            _search(campaign, seed, arguments.sequences, arguments.max_findings)
        except (KeyboardInterrupt, MsconformError) as error:
            stopped = error
    figures = campaign.figures()
    _summarise(figures)
    if len(figures["findings"]) == arguments.max_findings and figures["sequences"] < arguments.sequences:
        _say("stopped at --max-findings; raise it to look for further causes")
    if arguments.report:
        complete = not stopped and figures["sequences"] == arguments.sequences
        head = {"format": FORMAT, "complete": complete, "seed": seed}
        report = {**head, "hypothesis": metadata.version("hypothesis"), **figures}
        write_atomically(arguments.report, json.dumps(report, indent=2) + "\n")
    if isinstance(stopped, MsconformError):
        raise stopped
    if stopped:
        return INTERRUPTED
    if figures["unfinished"] == figures["sequences"] and not figures["differing"]:
        raise UsageError("no sequence finished on either side, so nothing was compared")
    return 1 if figures["differing"] else 0
