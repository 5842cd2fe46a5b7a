"""The options that the command line and the pytest plugin share. Cheap to import."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable

from ..contract import DEVICES, LEVELS
from ..contract.releases import DEFAULT_PROFILE, resolve
from ..errors import UsageError

if TYPE_CHECKING:
    from ..engine import Options


def device(text: str) -> str:
    """A device's name, in any letter case."""
    for name in DEVICES:
        if name.lower() == text.strip().lower():
            return name
    raise argparse.ArgumentTypeError(f"{text!r} is no device; choose from {', '.join(DEVICES)}")


def _devices(text: str) -> tuple[str, ...]:
    return tuple(map(device, text.split(",")))


def positive(kind: Callable[[str], float], limit: float = math.inf) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) <= limit:
            most = f" and at most {limit}" if limit < math.inf else ""
            raise argparse.ArgumentTypeError(f"{text} is not above 0{most}")
        return value

    return number


class _LastProfile(argparse.Action):
    """The last one counts, as for any option. ``check`` takes each, so say what is not run here."""

    def __call__(
        self, parser: object, namespace: argparse.Namespace, value: Any, option: object = None
    ) -> None:
        if (earlier := getattr(namespace, self.dest, None)) not in (None, value):
            notice = f"--profile {value} replaces --profile {earlier}; for several, use commas"
            print(f"msconform: {notice}", file=sys.stderr)
        setattr(namespace, self.dest, value)


Table = dict[str, dict[str, Any]]

IMPLEMENTATION: Table = {
    "adapter": {
        "metavar": "NAME",
        "help": "reference (the default), mindspore, an entry point or a .py file",
    },
    "module": {"help": "a module with the API's functions, found as 'python -m' would find it"},
    "command": {"metavar": "CMD", "help": "a program, in any language, that speaks the protocol"},
    "python": {"metavar": "PATH", "help": "the Python in which the implementation is installed"},
    "profile": {
        "metavar": "P",
        "help": "a release, such as 2.7 or 2.3.1"
        f" (default: what the implementation states, else {DEFAULT_PROFILE})",
    },
    "devices": {
        "metavar": "LIST",
        "type": _devices,
        "help": "the devices that must exist beside the CPU, such as GPU,Ascend",
    },
    "timeout": {
        "metavar": "SECONDS",
        "type": positive(float, 86_400),
        "help": "limit for a case (default: 10); an import gets 12 times as long",
    },
    "fork": {"action": "store_true", "help": "fork for each case, even if the adapter offers reset()"},
    "no-fork": {"action": "store_true", "help": "start a new process for each case, as on Windows"},
}

SCOPE: Table = {
    "only": {
        "metavar": "NAME",
        "action": "append",
        "help": "claim only this function, key or topic; repeatable",
    },
    "skip": {
        "metavar": "NAME",
        "action": "append",
        "help": "leave out this function, key or topic; repeatable",
    },
}

RUN: Table = {
    **IMPLEMENTATION,
    **SCOPE,
    "profile": {
        **IMPLEMENTATION["profile"],
        "action": _LastProfile,
        "help": f"all, several with commas, or {IMPLEMENTATION['profile']['help']}",
    },
    "level": {
        "choices": LEVELS,
        "help": "core (the default) is what programs rely on: the documented keys and functions (the cost"
        " model's private module too) and, beyond the docs, their exception types, their effects on"
        " variables and folders (mode 0700 too),"
        " and that they keep their state; exact adds every other quirk of the builds",
    },
    "rules": {"metavar": "DIR", "type": Path, "action": "append", "help": "add your own rule files"},
    "jobs": {
        "metavar": "N",
        "type": positive(int, 256),
        "help": "number of workers (default: one a core for the reference, else 1)",
    },
    "known": {"metavar": "FILE", "type": Path, "help": "allow the deviations that this file lists"},
    "write-known": {"metavar": "FILE", "type": Path, "help": "write this run's failures as known deviations"},
    "report": {"metavar": "DIR", "type": Path, "help": "write report.json and the formats rendered from it"},
}

SHORT = {"jobs": "-j"}


def add(parser: argparse.ArgumentParser, table: Table) -> None:
    for name, settings in table.items():
        parser.add_argument(*filter(None, [SHORT.get(name)]), f"--{name}", **settings)


def add_patterns(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-k",
        dest="patterns",
        metavar="PATTERN",
        action="append",
        help="only the cases whose id contains this, in any letter case; * and ? are wildcards; repeatable",
    )


def names(values: dict[str, Any], option: str) -> tuple[str, ...]:
    """What a repeatable option names, where each use may hold several with commas."""
    return tuple(dict.fromkeys(part.strip() for each in values.get(option) or () for part in each.split(",")))


def options(values: dict[str, Any]) -> Options:
    """The engine's options, from parsed arguments."""
    from ..engine import Options

    plain = (
        "adapter",
        "module",
        "command",
        "python",
        "profile",
        "level",
        "devices",
        "jobs",
        "known",
        "write_known",
        "timeout",
    )
    given = {name: values[name] for name in plain if values.get(name) is not None}
    given.update({name: names(values, name) for name in SCOPE})
    if values.get("fork") and values.get("no_fork"):
        raise UsageError("--fork and --no-fork exclude each other; give one of them")
    given["isolation"] = "fork" if values.get("fork") else "process" if values.get("no_fork") else "reset"
    return Options(**given, rules=tuple(values.get("rules") or ()))


def each_profile(values: dict[str, Any]) -> list[Options]:
    """The options of one run for each profile that ``--profile`` names."""
    text = values.get("profile")
    versions: Iterable[str | None] = [None] if text is None else text.split(",")
    if text == "all":
        from ..contract import suite

        versions = suite.distinct_profiles(suite.own_rules(values.get("rules") or ()))
    distinct = {name if name is None else resolve(name)[0]: name for name in versions}
    if len(distinct) > 1 and (values.get("known") or values.get("write_known")):
        raise UsageError("a known-deviations file is for one profile; give --profile only one")
    return [options({**values, "profile": name}) for name in distinct.values()]


def profiles_of(runs: Iterable[Options]) -> list[str]:
    return [resolve(options.profile)[0] for options in runs if options.profile]
