"""``msconform report``: stored reports in another format, alone or joined into a matrix."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from ..errors import UsageError
from ..files.writing import write_atomically
from ..reporting import folder, html, junit, markdown, store, text

_FORMATS = {"text": text.render, "markdown": markdown.render, "junit": junit.render, "html": html.render}
_SUFFIXES = {".txt": "text", ".md": "markdown", ".xml": "junit", ".html": "html", ".htm": "html"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "reports",
        metavar="REPORT",
        type=Path,
        nargs="+",
        help="a report.json, or a folder that --report wrote",
    )
    parser.add_argument("--format", choices=_FORMATS, help="default: what the suffix of -o says, else text")
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help="default: standard output")


def _format(output: Path | None) -> str:
    if output is None:
        return "text"
    if output.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"{output} names no format; give --format, or end it in {', '.join(_SUFFIXES)}")
    return _SUFFIXES[output.suffix.lower()]


def main(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    name = arguments.format or _format(output)
    files = [
        file
        for path in arguments.reports
        for file in (folder.report_files(path) if path.is_dir() else [path])
    ]
    reports = [store.load(file) for file in files]
    if output and output.exists() and any(output.samefile(file) for file in files):
        raise UsageError(f"{output} is one of the reports; give -o another file")
    rendered = _FORMATS[name](reports)
    if output:
        write_atomically(output, rendered)
    elif name == "text":
        sys.stdout.write(rendered)
    else:  # these are UTF-8, whatever the terminal's encoding
        sys.stdout.buffer.write(rendered.encode())
    return 0
