"""``msconform export``: the cases of a profile as plain JSON."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from ..contract import LEVELS, suite
from ..contract.releases import DEFAULT_PROFILE
from ..contract.scope import Scope
from ..errors import InputError
from ..files import resources
from ..files.writing import check_writable, write_atomically
from ..lookup.layout import profile_for
from ..reporting import export
from ..text import counted, one_line
from . import common_options as shared

_SCHEMAS = ("export.schema.json", "protocol.schema.json", "common.schema.json")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--profile", metavar="P", default=DEFAULT_PROFILE, help="default: %(default)s")
    parser.add_argument("--level", choices=LEVELS, default="core", help="default: %(default)s")
    shared.add(parser, {**shared.SCOPE, "rules": shared.RUN["rules"]})
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="a new folder, or an earlier export"
    )


def _earlier_files(folder: Path) -> list[Path]:
    """The files of cases that an earlier export listed. Raises InputError if others' files are in the way."""
    try:
        index = json.loads((folder / export.INDEX).read_bytes())
        if "msconform" in index:
            return [path for path in folder.glob("cases/*.json") if f"cases/{path.name}" in index["files"]]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        pass
    for name in (export.INDEX, "cases", *_SCHEMAS):
        if (folder / name).exists():
            raise InputError(
                folder / name, "this is not part of an export; move it, or give -o another folder"
            )
    return []


def main(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.output
    whole = suite.load(
        profile_for(arguments.profile), arguments.level, suite.own_rules(arguments.rules or ())
    )
    cases = Scope(*(shared.names(vars(arguments), name) for name in ("only", "skip"))).select(whole)
    earlier = _earlier_files(folder)
    check_writable(folder / export.INDEX)
    texts = {name: (resources.SCHEMAS / name).read_text("utf-8") for name in _SCHEMAS}
    texts.update(export.files(whole, cases))
    for name, text in texts.items():
        write_atomically(folder / name, text)
    for path in earlier:
        if f"cases/{path.name}" not in texts:
            path.unlink()
    print(one_line(f"wrote {counted(len(cases), 'case')} of {whole.profile}, {whole.level}, to {folder}"))
    return 0
