"""The command line. Each command is a module of `commands`, imported only when it is asked for."""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import os
import sys
from collections.abc import Sequence

from . import __version__
from .commands import signals
from .errors import MsconformError
from .text import printable

COMMANDS = {
    "run": "check an implementation against the contract",
    "check": "find bad settings in configs and scripts, without MindSpore",
    "dry-run": "run a script up to its training, and show the settings that it makes",
    "rules": "list the rules",
    "explain": "tell all about a key, function, variable or rule",
    "spec": "print the specification of a release, in Markdown",
    "schema": "print a plain JSON Schema for editors",
    "diff": "tell what changes between two releases",
    "compare": "list what regressed and what was fixed between two reports",
    "report": "render reports, or join several into a matrix",
    "fuzz": "look for differences between two implementations",
    "export": "write the cases as plain JSON, for a runner of your own",
}
INTERRUPTED = 130


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="msconform", description="An executable contract for MindSpore's context API."
    )
    parser.add_argument("--version", action="version", version=f"msconform {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if argv and argv[0] == name:
            command = importlib.import_module(f"{__package__}.commands.{name.replace('-', '_')}")
            command.configure(subparser)
            subparser.set_defaults(main=command.main)
    return parser.parse_args(argv)


def _drop_output() -> None:
    """If standard output cannot be written, keep Python from trying again as it exits."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
        if sys.stdout is None:
            raise OSError("standard output is closed")
        with signals.as_ctrl_c():
            code = int(arguments.main(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in "msconform rules | head"
        _drop_output()
        return 141
    except (MsconformError, OSError) as error:
        _drop_output()
        with contextlib.suppress(OSError):
            cause = "cannot go on: " * isinstance(error, OSError) + printable(str(error))
            print(f"msconform: {cause}", file=sys.stderr)
        return 2
    except Exception:  # Python's own status would be 1, which here means that something was found
        import traceback

        print(printable(traceback.format_exc()), end="", file=sys.stderr)
        print("msconform: no verdict, because of a fault in msconform itself", file=sys.stderr)
        return 2
    return code
