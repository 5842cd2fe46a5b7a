"""A reproducer for a worker in another language: the requests to give it on its standard input."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import Any

from ..contract import calls
from ..contract.steps import OPTIONS
from ..contract.values import CWD
from ..engine.records import Result, StepRecord
from ..text import one_line
from ..worker.wire import PROTOCOL


def _messages(step: StepRecord) -> Iterator[dict[str, Any]]:
    options = {name: value for name, value in step.items() if name in OPTIONS}
    if step["call"].startswith("hook "):
        yield {"hook": step["call"].removeprefix("hook ")}
    elif step["call"] in ("prepare", "snapshot", "compare"):
        yield from ({**calls.parse(text).message, **options} for text in step.get("calls", ()))
    elif step["call"] != "import":
        yield {**calls.parse(step["call"]).message, **options}


def lines(result: Result, steps: Sequence[StepRecord], profile: str) -> Iterator[str]:
    """Raises ValueError for a call that cannot be parsed, which only an edited report can hold."""
    for name, content in result.get("files", {}).items():
        yield one_line(f"# in its folder: {name}" + ("/" if content is None else f", {json.dumps(content)}"))
    env = result.get("env", {})
    if steps[0]["call"] == "import" and env:
        yield one_line(f"# in its environment: {json.dumps(env)}")
    stretches: list[list[dict[str, Any]]] = [[]]
    for step in steps:
        if step["call"] == "restart":
            stretches.append([])
        else:
            stretches[-1] += _messages(step)
    shared = {"folder": ".", "simulate": result.get("simulated", [])}
    for number, messages in enumerate(stretches):
        yield from ["# and to a new process:"] if number else []
        yield json.dumps({"op": "start", "protocol": PROTOCOL, "profile": profile, **shared})
        yield json.dumps({"op": "run", "timeout": 10, **shared, "env": env, "steps": messages}).replace(
            CWD, "."
        )
