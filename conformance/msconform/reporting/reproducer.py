"""A short script that repeats a case on the implementation, with nothing of msconform installed."""

from __future__ import annotations

import contextlib
import posixpath
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from ..contract.values import CWD
from ..engine.records import Header, MismatchRecord, Result, StepRecord
from ..text import literal
from . import requests
from .snippets import HELPERS, PROCESS

_MODULES = (
    "collections",
    "gc",
    "locale",
    "logging",
    "os",
    "pathlib",
    "random",
    "signal",
    "socket",
    "sys",
    "tempfile",
    "warnings",
)
#: Where the tiny jobs are, unless the module has them itself.
_JOBS = {
    "mindspore": "from msconform.worker.adapters import real_mindspore_jobs as jobs",
    "mscontext": "from mscontext import jobs",
}
_WITH_CWD = re.compile(rf"""(["']){re.escape(CWD)}""")
_USES_THE_FOLDER = re.compile(rf"{re.escape(CWD)}|os\.getcwd|ls -lR")
# MindSpore has these in its context module only.
_IN_CONTEXT = ("get_jit_config", "reset_ps_context", "RELEASE", "DEBUG")


def _text(text: str) -> str:
    """Code for a text that can name the case's folder anywhere."""
    return " + os.getcwd() + ".join(map(literal, text.split(CWD))).removeprefix('"" + ').removesuffix(' + ""')


def _environment(changes: dict[str, Any]) -> Iterator[str]:
    for name, value in changes.items():
        key = literal(name)
        yield f"os.environ.pop({key}, None)" if value is None else f"os.environ[{key}] = {_text(value)}"


def _files(files: dict[str, Any]) -> Iterator[str]:
    for name, content in files.items():
        if folder := name if content is None else posixpath.dirname(name):
            yield f"os.makedirs({literal(folder)}, exist_ok=True)"
        if isinstance(content, str):
            yield f"pathlib.Path({literal(name)}).write_text({_text(content)})"
        elif content:
            yield f"os.symlink(os.path.abspath({literal(content['link'])}), {literal(name)})"


def _comment(text: str) -> str:
    return "# " + "".join(char if char.isprintable() else " " for char in text)


def _code(call: str, step: StepRecord, module: str) -> str:
    code = f"ms.{'context.' if call.startswith(_IN_CONTEXT) and module == 'mindspore' else ''}{call}"
    code = call if call.startswith("jobs.") and module in _JOBS else code
    if step.keys() & {"subclasses", "empty"} or {"arguments", "results"} & set(step.get("watch", ())):
        helper = (
            "with_subclasses" if step.get("subclasses") else "then_empty" if step.get("empty") else "watched"
        )
        function, bracket, rest = code.partition("(")
        code = f"{helper}({function}){bracket}{rest}"
    return f"futures.ThreadPoolExecutor().submit(lambda: {code}).result()" if step.get("thread") else code


def _group(step: StepRecord, module: str, note: str) -> Iterator[str]:
    codes = [_code(call, step, module) for call in step.get("calls", ())]
    show = "" if step["call"] == "prepare" else ", show=True"
    yield from (f"attempt(lambda: {code}{show}){note * (code is codes[-1])}" for code in codes)


def _step(step: StepRecord, module: str, last: bool) -> Iterator[str]:
    yield from _environment(step.get("setenv", {}))
    replaced = step.get("replace", {})
    yield from (f"os.system({literal(shlex.join(['rm', '-rf', '--', name]))})" for name in replaced)
    yield from _files({name: content for name, content in replaced.items() if content is not False})
    yield from [f"os.chdir({literal(step['cd'])})"] if "cd" in step else []
    call, expected = step["call"], step["expected"]
    note = "" if expected == "succeeds" and not last else "  " + _comment(f"expected: {expected}")
    if call == "import":
        yield f"import {module} as ms{note}"
    elif call in ("prepare", "snapshot", "compare"):
        yield from _group(step, module, note)
    elif call.startswith("hook "):
        yield (
            "ms.machine.initialize_backend()" if module == "mscontext" else _comment("start the device here")
        )
    else:
        code = _code(call, step, module)
        code = f"print(repr({code}))" if step.get("outcome") == "returns" else code
        if step.get("outcome") == "raises" and not last:
            yield from ("try:", f"    {code}{note}", "except Exception as error:", "    print(repr(error))")
        else:
            yield code + note


def _body(steps: Sequence[StepRecord], module: str) -> Iterator[str]:
    """What comes before a restart runs in a forked child, and leaves this process as it was."""
    stretch: list[str] = []
    for step in steps:
        if step["call"] == "restart":
            yield from (
                "if not os.fork():",
                *(f"    {line}" for line in stretch),
                "    os._exit(0)",
                "os.wait()",
            )
            stretch = []
        else:
            stretch += _step(step, module, step is steps[-1])
    yield from stretch


def _effects(step: StepRecord, mismatches: list[MismatchRecord]) -> Iterator[str]:
    """Lines that show the variables and paths that a step changes, or is meant to."""
    changed = (each["name"] for each in mismatches if each["aspect"] == "variable")
    for name in dict.fromkeys([*step.get("variables", ()), *changed]):
        if re.fullmatch(r"\w+", name):  # it goes to a shell
            yield f"os.system({literal(f'printenv {name} || echo unset')})  # sees what native code sets too"
    if step.get("writes") or any(each["aspect"] == "path" for each in mismatches):
        yield 'os.system("ls -lR")'


def _steps_shown(result: Result) -> list[StepRecord]:
    problems = result.get("problems")
    return result["steps"][: problems[0]["step"] + 1] if problems else result["steps"]


def of(result: Result, run: Header) -> str:
    """The reproducer that suits a run's implementation: a script, or requests for a command."""
    if run["implementation"].get("command"):
        with contextlib.suppress(ValueError):
            return "\n".join(requests.lines(result, _steps_shown(result), run["profile"]))
    return script(result, run["implementation"].get("module"), run["profile"])


def script(result: Result, module: str | None, profile: str | None = None) -> str:
    """The case up to its first problem. ``module`` is what to import, if the report names it."""
    module = module or "your_implementation"
    problems, steps = result.get("problems", []), _steps_shown(result)
    setting = list(_environment(result.get("env", {})))
    lines = [] if module != "mscontext" else list(_environment(_reference_settings(result, profile)))
    if "devices" in result and module != "mscontext":
        lines.append(_comment(f"needs {' and '.join(result['devices'])}"))
    folder = ["os.chdir(tempfile.mkdtemp())", "os.umask(0o022)", *_files(result.get("files", {}))]
    body = list(_body(steps, module))
    if "culprit" in result:
        ending = f"{result['culprit']['call']})"
        marked = max((number for number, line in enumerate(body) if ending in line), default=None)
        body = [line + "  # this call is at fault" * (number == marked) for number, line in enumerate(body)]
    if module in _JOBS and any(step["call"].startswith("jobs.") for step in steps):
        body.insert(int(steps[0]["call"] == "import"), _JOBS[module])
    if parts := [f"print({PROCESS[each['name']]})" for each in problems if each.get("name") in PROCESS]:
        body = [*dict.fromkeys(parts), *body, *dict.fromkeys(parts)]
    body += _effects(steps[-1], [problem for problem in problems if problem["step"] == len(steps) - 1])
    needs_a_folder = "files" in result or any("replace" in step for step in steps)
    if not needs_a_folder and not any(map(_USES_THE_FOLDER.search, (*setting, *body))):
        folder = []
    if steps[0]["call"] == "import":
        # A module of the user's own may lie in the folder that the script is about to leave.
        lines += ["sys.path.insert(0, os.getcwd())"] if folder and module not in _JOBS else []
        lines += [*folder, *setting, *body]
    else:
        lines += [f"import {module} as ms", *folder, *setting, *body]
    text = "\n".join(_absolute(line) for line in lines)
    text = "".join(code for name, code in HELPERS.items() if re.search(rf"\b{name}\(", text)) + text
    imports = [f"import {name}" for name in _MODULES if re.search(rf"(?<![\w.]){name}\.\w", text)]
    imports += ["from concurrent import futures"] if "futures." in text else []
    return "\n".join([*imports, text])


def _absolute(line: str) -> str:
    code, mark, comment = line.partition("  # expected: ")
    return _WITH_CWD.sub(r"os.getcwd() + \1", code) + mark + comment


def _reference_settings(result: Result, profile: str | None) -> dict[str, str]:
    devices = {"MSCONTEXT_DEVICES": ",".join(["CPU", *result.get("devices", ())])}
    return {"MSCONTEXT_PROFILE": profile, **devices} if profile else devices
