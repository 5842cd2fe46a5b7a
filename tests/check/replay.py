"""Turn the cases of the contract into scripts, and check those."""

import itertools
from typing import NamedTuple

from msconform.check.checker import Checker
from msconform.contract import api, calls, names
from msconform.files.source import Source
from msconform.project.settings import Settings

IMPORT = "import mindspore as ms"


class Replayed(NamedTuple):
    name: str
    refused: bool  # by MindSpore, as the case has it
    findings: list

    @property
    def errors(self):
        return [each for each in self.findings if each.severity == "error"]


def _exports(variables):
    return [f"os.environ[{name!r}] = {value!r}" for name, value in variables.items() if value is not None]


def _wrapping(job):
    """What the job wrap_network does, as a script would say it."""
    methods = (f"net.{calls.write(name, **arguments)}" for name, arguments in job.kwargs.items())
    return "; ".join([f"net = ms.{api.WRAPPER}(None, *{job.args!r})", *methods])


def _home(function, profile):
    """An adapter also finds what MindSpore has only in ``context``, and a script has to say so."""
    is_only_there = names.lacks("", function, profile) and function in names.members("context", profile)
    return "ms.context" if is_only_there else "ms"


def _statement(step, profile):
    if step.kind == "hook":
        return "ms.communication.init()"
    if step.kind == "import":
        return IMPORT
    if step.is_a_job:
        return _wrapping(step.call) if step.call.function == "jobs.wrap_network" else "pass"
    return f"{_home(step.call.function, profile)}.{step.call.text}" if step.call else "pass"


def _check(lines, profile):
    return Checker().check(Source("case.py", "\n".join(lines)), Settings((profile,)), True).findings


def _process(case, steps, profile):
    lines, first = ["import os", *_exports(case.env), *[IMPORT] * (not case.watches_import)], 1
    accepted = []
    for step in steps:
        name = f"{case.id}: {step.text}"
        lines += _exports(step.message.get("setenv", {}))
        if step.expected.raises or step.expected.missing:
            found = _check([*lines, _statement(step, profile)], profile)
            yield Replayed(name, True, [each for each in found if each.span.line >= first])
            lines += ["with pytest.raises(Exception):", f"  {_statement(step, profile)}"]
        else:
            lines.append(_statement(step, profile))
            accepted.append((name, range(first, len(lines) + 1)))
        first = len(lines) + 1
    found = _check(lines, profile)
    for name, own in accepted:
        yield Replayed(name, False, [each for each in found if each.span.line in own])


def replay(case, profile):
    """Each step with the findings of its lines. Later steps see a refused one as expected to raise."""
    for is_restart, steps in itertools.groupby(case.steps, lambda step: step.kind == "restart"):
        yield from () if is_restart else _process(case, steps, profile)
