"""Checks for the keys that name a file or a folder."""

from __future__ import annotations

import json
import os
import time
from typing import Any

from . import _release as release
from ._checks import instance, refusal, text


# Rule: graphs-path.creates-the-folder
def _make_folder(path: str) -> None:
    """Only the last folder gets the mode. Anything that exists at `path` will do, even a plain file."""
    if not os.path.exists(path):
        os.makedirs(path, mode=0o700 if release.since("2.4.0") else 0o777, exist_ok=True)


def created_folder(key: str, value: Any) -> str:
    if not instance(str, ValueError)(key, value).strip():
        raise refusal(ValueError, key, "a path", value)
    path: str = os.path.realpath(value)
    try:
        _make_folder(path)
    except PermissionError as error:
        raise ValueError(f"{key}: no permission to create {path!r}.") from error
    return path


def file_in_created_folder(key: str, value: Any) -> Any:
    if folder := os.path.dirname(text(key, value)):
        _make_folder(folder)
    return value


def existing_path(key: str, value: Any) -> Any:
    """The empty path resolves to the working folder, so it passes."""
    if not os.path.exists(os.path.realpath(text(key, value))):
        raise refusal(ValueError, key, "a path that exists", value)
    return value


def json_file(key: str, value: Any) -> str:
    path: str = os.path.realpath(text(key, value))
    if not os.path.isfile(path):
        raise refusal(ValueError, key, "a file that exists", value)
    load_json(key, path)
    return path


def load_json(key: str, path: str) -> Any:
    try:
        with open(path, encoding="utf-8") as file:
            return json.load(file)
    except ValueError as error:
        raise ValueError(f"{key}: {path!r} is not valid JSON: {error}") from error


# Rule: print-path.avoids-an-existing-file
def unused_file(key: str, value: Any) -> str:
    """A file that exists is kept, and the stored path gains the time as a suffix."""
    path: str = os.path.realpath(text(key, value))
    if os.path.isdir(path):
        raise refusal(OSError, key, "a file rather than a folder", value)
    if os.path.exists(path):
        path += f".{int(time.time())}"
        # Upstream looks for the new name in the working folder, not beside the file.
        if os.path.exists(os.path.basename(path)):
            raise ValueError(f"{key}: {os.path.basename(path)!r} exists too.")
    return path
