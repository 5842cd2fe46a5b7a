"""How to start the worker for an adapter, a module or a command."""

from __future__ import annotations

import importlib.util
import json
import os
import shlex
import shutil
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..errors import UsageError
from ..files import resources
from .options import Options

_BUNDLED = {"reference": "reference.py", "mindspore": "real_mindspore.py"}
_INSTALL_HINTS = {
    "reference": "the reference needs Python 3.9 or later",
    "mindspore": "install MindSpore in this environment, or name the Python that has it with --python",
}


@dataclass(frozen=True)
class Implementation:
    name: str  # until the handshake gives a better one
    argv: tuple[str, ...]
    hint: str  # what to try if it does not start
    foreign: bool = False  # speaks the protocol itself, so every message is checked against the schema
    is_reference: bool = False
    restarts: bool = False  # a command that is started anew for each case, even if it is reusable

    @classmethod
    def from_options(cls, options: Options) -> Implementation:
        named = [
            f"--{name}" for name in ("adapter", "module", "command") if getattr(options, name) is not None
        ]
        if len(named) > 1:
            raise UsageError(f"{' and '.join(named)} each name an implementation; give one of them")
        if options.command is not None:
            return _command(options.command, options)
        if options.module is not None:
            if not all(part.isidentifier() for part in options.module.split(".")):
                raise UsageError(f"--module takes a name as in 'import NAME', not {options.module!r}")
            hint = (
                f"check that 'python -c \"import {options.module}\"' works in this folder, or give --python"
            )
            return _worker(options.module, {"module": options.module}, hint, options)
        adapter = "reference" if options.adapter is None else options.adapter
        if adapter in _BUNDLED:
            return cls.bundled(adapter, options)
        hint = "check that the adapter can be imported by this Python, or name another with --python"
        if not adapter.endswith(".py"):
            return _worker(adapter, {"entry_point": adapter}, hint, options)
        if not Path(adapter).is_file():
            raise UsageError(f"the adapter file {adapter} does not exist")
        return _worker(Path(adapter).stem, {"file": os.path.abspath(adapter)}, hint, options)

    @classmethod
    def bundled(cls, name: str, options: Options, reference: Path | None = None) -> Implementation:
        """A bundled adapter. ``reference`` is the folder of a copy of the reference to use in its place."""
        config: dict[str, Any] = {
            "file": str(resources.WORKER / "adapters" / _BUNDLED[name]),
            "bundled": True,
        }
        if name == "reference":  # by path, so that any --python finds it; the harness never imports it
            spec = importlib.util.find_spec("mscontext")
            config["reference"] = str(reference / "__init__.py") if reference else spec and spec.origin
        return replace(_worker(name, config, _INSTALL_HINTS[name], options), is_reference=name == "reference")


def _worker(name: str, config: dict[str, Any], hint: str, options: Options) -> Implementation:
    python = shutil.which(os.path.expanduser(options.python)) if options.python else sys.executable
    if python is None:
        raise UsageError(f"--python {options.python}: no such program")
    launcher = str(resources.WORKER / "launch.py")
    argv = (os.path.abspath(python), launcher, json.dumps({**config, "fork": options.isolation != "process"}))
    return Implementation(name, argv, hint)


def _command(command: str, options: Options) -> Implementation:
    if options.python:
        raise UsageError("--python does not apply to --command; put the interpreter in the command")
    try:
        argv = tuple(shlex.split(command, posix=os.name == "posix"))
    except ValueError as error:
        raise UsageError(f"--command cannot be split into words: {error}") from None
    if not argv:
        raise UsageError("--command is empty")
    hint = "the command must answer each line on stdin with one line of JSON on stdout, and log to stderr"
    return Implementation(
        Path(argv[min(1, len(argv) - 1)]).name,
        argv,
        hint,
        foreign=True,
        restarts=options.isolation != "reset",
    )
