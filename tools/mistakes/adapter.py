"""An adapter that makes the mistake in a case's variable MISTAKE, just before the first step."""

from __future__ import annotations

import importlib
import json
import os
from typing import Any

from tools.mistakes.wrappers import Wrapper

_inner: Any = importlib.import_module(
    os.environ.get("MISTAKES_MODULE") or "msconform.worker.adapters.reference"
)
globals().update({name: value for name, value in vars(_inner).items() if name.isupper()})
implementation = getattr(_inner, "implementation", _inner)

if hasattr(_inner, "initialize_backend"):
    initialize_backend = _inner.initialize_backend


def simulate(devices: list[str]) -> None:
    if hasattr(_inner, "simulate"):
        _inner.simulate(devices)
    mistake = json.loads(os.environ.pop("MISTAKE", "null"))
    if mistake:
        Wrapper(implementation, mistake)
