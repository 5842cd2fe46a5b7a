"""Make a case's folder with its files, and remove it again."""

from __future__ import annotations

import contextlib
import os
import shutil
from typing import Any, Mapping


def remove(path: str) -> None:
    """Remove a tree, whatever modes an implementation gave it, and without following its links."""
    try:
        os.rmdir(path)
    except OSError:
        if os.path.islink(path) or not os.path.isdir(path):
            with contextlib.suppress(FileNotFoundError):
                os.unlink(path)
            return
        with contextlib.suppress(OSError, RecursionError):
            os.chmod(path, 0o700)
            for parent, folders, _ in os.walk(path):
                for folder in (os.path.join(parent, name) for name in folders):
                    if not os.path.islink(folder):
                        os.chmod(folder, 0o700)
            shutil.rmtree(path, ignore_errors=True)


def _make_folders(path: str) -> None:
    if not os.path.isdir(path):
        _make_folders(os.path.dirname(path))
        os.mkdir(path)
        os.chmod(path, 0o755)


def lay_out(folder: str, files: Mapping[str, Any]) -> None:
    """Put files into a folder. Each is a text, None for a folder, or ``{"link": TARGET}``."""
    for name, content in files.items():
        path = os.path.normpath(os.path.join(folder, name))
        _make_folders(path if content is None else os.path.dirname(path))
        if isinstance(content, str):
            with open(path, "wb") as file:
                file.write(content.encode())
            os.chmod(path, 0o644)
        elif content is not None:
            os.symlink(os.path.normpath(os.path.join(folder, content["link"])), path)


def replace(folder: str, files: Mapping[str, Any]) -> None:
    """Put these in place of what is there. False stands for nothing."""
    for name in files:
        path = os.path.join(folder, name)
        if os.path.realpath(os.path.dirname(path)) == os.path.abspath(
            os.path.dirname(path)
        ):  # through no link
            remove(path)
    lay_out(folder, {name: content for name, content in files.items() if content is not False})
