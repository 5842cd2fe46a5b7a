"""A difference as the text of a rule file."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from ..contract.steps import Expectation
from ..contract.values import Between, Pattern
from ..engine.records import Aspect
from ..text import one_line
from .compare import Difference


def _flow(value: Any) -> str:
    """One line of YAML for a value. Raises ValueError for one that a rule file cannot state."""
    if isinstance(value, (Between, Pattern, tuple)):
        return "{" + _special(value) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, dict) and all(isinstance(key, str) and key[:1] != "$" for key in value):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, float) and not math.isnan(value):
        return repr(value).replace("inf", "1e999")
    if isinstance(value, str) and value.isprintable():
        return (
            "'{}'".format(value.replace("'", "''")) if '"' in value else json.dumps(value, ensure_ascii=False)
        )
    if value is None or isinstance(value, (int, str)):
        return json.dumps(value)
    raise ValueError(value)


def _special(value: Between | Pattern | tuple[Any, ...]) -> str:
    if isinstance(value, Between):
        return f"$between: {_flow([value.low, value.high])}"
    return (
        f"$pattern: {_flow(value.regex)}" if isinstance(value, Pattern) else f"$tuple: {_flow(list(value))}"
    )


def _expecting(expected: Expectation, last: bool, aspects: frozenset[Aspect]) -> Iterator[str]:
    if expected.missing:
        yield "missing: true"
    elif expected.raises:
        yield f"raises: {_flow(expected.raises[0])}"
    elif last or expected.returns is not None:
        try:
            yield f"returns: {_flow(expected.returns)}"
        except ValueError:
            yield "# a rule cannot state the value that it returns"
    if expected.warns != ():
        yield f"warns: {_flow(list(expected.warns)) if expected.warns else 'any'}"
    if last and "notices" in aspects:
        yield f"deprecates: {_flow(list(expected.deprecates or ()))}"
    yield from (f"{name}: {_flow(v)}" for name, v in (("env", expected.env), ("files", expected.files)) if v)


def _steps(difference: Difference, steps: list[dict[str, Any]]) -> Iterator[str]:
    for number, (step, expected) in enumerate(zip(steps, difference.expected[-len(steps) :]), 1):
        lines = [f"{name}: {_flow(value)}" for name, value in step.items()]
        lines += _expecting(expected, number == len(steps), difference.aspects)
        yield from (f"        {' ' if index else '-'} {line}" for index, line in enumerate(lines))


def rule_id(difference: Difference, profile: str) -> str:
    case = difference.sequence.case(profile)
    function = re.sub(r"\W", "_", case.steps[-1].message["function"])
    return f"fuzz.{function}-{case.digest}"


def render(difference: Difference, profile: str, tested: str, against: str) -> str:
    """One rule with one case, which expects what ``against`` did. Several such texts make a rule file too."""
    data = difference.sequence.data()
    case = difference.sequence.case(profile)
    steps = data.pop("steps")
    if not steps:  # they differ on the selection of the target
        data.update(target=None, devices=sorted(case.devices))
        steps = [{"call": case.steps[0].text}]
    witness = tested if difference.reversed else against
    return "\n".join(
        [
            one_line(f"# {case.steps[-1].text}"),
            one_line(f"#   {tested} {difference.tested}"),
            one_line(f"#   {against} {difference.against}"),
            f"- id: {rule_id(difference, profile)}",
            f"  statement: {_flow(f'These calls do what they do on {witness}.')}",
            "  level: exact",
            f'  since: "{profile}"',
            f'  until: "{profile}"',
            f"  source: {{build: {_flow(witness)}}}",
            "  cases:",
            "    found:",
            *(f"      {name}: {_flow(value)}" for name, value in data.items()),
            "      steps:",
            *_steps(difference, steps),
        ]
    )
