"""What ``--report DIR`` writes, and where the reports of its last run are."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path

from ..contract.releases import PROFILES
from ..engine import migrations
from ..engine.records import Report
from ..errors import InputError
from ..files.writing import check_writable, write_atomically
from . import html, junit, markdown, store

RENDERED = {"junit.xml": junit.render, "report.md": markdown.render, "report.html": html.render}
INDEX = "profiles.json"  # after a run of several profiles: the folders that it wrote

#: What the start of each file of ours holds.
_SIGNS = {
    store.FILE_NAME: rb'"msconform"\s*:\s*"\d',
    "junit.xml": rb'<testsuites name="msconform"',
    "report.md": rb"## Conformance to MindSpore's context API",
    "report.html": rb"msconform</title>",
    INDEX: rb'"msconform_profiles"',
}


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(store.MAX_BYTES if path.suffix == ".json" else 4096)
    except OSError:
        return False
    return not start.strip() or re.search(_SIGNS[path.name], start) is not None


def check(folder: Path, several: bool = False) -> None:
    """Refuse a folder that cannot be written, or in which someone else's file would be replaced."""
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, "cannot be a folder for reports: a file has that name")
    for path in (folder / name for name in ([INDEX] if several else [store.FILE_NAME, *RENDERED])):
        if path.is_file() and not _is_ours(path):
            raise InputError(path, "this file is not msconform's; move it, or give --report another folder")
        check_writable(path)


def _remove_ours(paths: Sequence[Path]) -> None:
    for path in paths:
        try:
            if path.is_file() and _is_ours(path):
                path.unlink()
        except OSError as error:
            raise InputError(path, f"an earlier run's file cannot be removed: {error.strerror}") from None


def write(report: Report, folder: Path) -> None:
    """The report itself comes first, since all the others can be made from it."""
    write_atomically(folder / store.FILE_NAME, store.dumps(report))
    _remove_ours([folder / name for name in (INDEX, *RENDERED)])  # none may outlive its run
    for name, render in RENDERED.items():
        write_atomically(folder / name, render([report]))


def write_index(profiles: Sequence[str], folder: Path) -> None:
    """Say which folders below this one hold the last run, whose place an earlier one must not take."""
    write_atomically(folder / INDEX, json.dumps({"msconform_profiles": list(profiles)}) + "\n")
    _remove_ours([folder / name for name in (store.FILE_NAME, *RENDERED)])


def report_files(folder: Path) -> list[Path]:
    """The reports of the last run that was written to a folder."""
    own = folder / store.FILE_NAME
    if own.exists() and _is_ours(own):
        return [own]
    profiles = migrations.report_folders_without_index()
    if (folder / INDEX).is_file() and _is_ours(folder / INDEX):
        text = (folder / INDEX).read_text("utf-8", "replace")
        profiles = tuple(profile for profile in PROFILES if f'"{profile}"' in text)
    files = (store.file_in(folder / profile) for profile in profiles)
    return [file for file in files if file.exists()] or [store.file_in(folder)]
