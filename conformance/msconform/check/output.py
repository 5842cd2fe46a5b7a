"""A result as text, as JSON, or as GitHub's annotations."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import asdict

from ..contract.releases import span
from ..files.reading import MAX_BYTES
from ..text import one_line
from .model import ERROR, Finding
from .run import Survey


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _message(result: Survey, finding: Finding) -> str:
    profiles = f" [{span(result.findings[finding])}]" if len(result.profiles) > 1 else ""
    return f"{finding.cause}; {finding.fix}{profiles}"


def _summary(result: Survey) -> Iterator[str]:
    for path in result.skipped:
        yield one_line(f"skipped {path}: larger than the limit of {MAX_BYTES >> 20} MiB")
    target = f" on {result.device}" if result.device else ""
    extras = ((result.silenced, "silenced"), (len(result.unreadable), "unreadable"))
    yield (
        f"{_count(result.errors, 'error')} and {_count(len(result.findings) - result.errors, 'note')} "
        f"in {_count(result.files, 'file')} for MindSpore {span(result.profiles)}{target}; "
        f"{_count(result.checked, 'value')} checked, {result.unchecked} unchecked"
        + "".join(f", {number} {word}" for number, word in extras if number)
    )


def as_text(result: Survey) -> Iterator[str]:
    for finding in result.findings:
        path, line, column = finding.place
        yield one_line(f"{path}:{line}:{column}: {finding.severity}: {_message(result, finding)}")
    for problem in result.unreadable:
        yield one_line(
            f"{problem.path}{f':{problem.line}' if problem.line else ''}: unreadable: {problem.cause}"
        )
    yield from _summary(result)


def _annotation(level: str, message: str, **properties: object) -> str:
    def escaped(text: object, special: str) -> str:
        return one_line("".join(f"%{ord(char):02X}" if char in special else char for char in str(text)))

    special = "%\r\n"
    fields = ",".join(
        f"{name}={escaped(value, special + ':,')}" for name, value in properties.items() if value
    )
    return f"::{level} {fields}::{escaped(message, special)}"


def as_github(result: Survey) -> Iterator[str]:
    for finding in result.findings:
        path, line, column = finding.place
        level = "error" if finding.severity == ERROR else "notice"
        title = f"msconform {finding.code}"
        yield _annotation(level, _message(result, finding), file=path, line=line, col=column, title=title)
    for problem in result.unreadable:
        yield _annotation(
            "error", problem.cause, file=problem.path, line=problem.line, title="msconform unreadable"
        )
    yield from _summary(result)


def as_json(result: Survey) -> Iterator[str]:
    findings = [
        {
            **finding.place._asdict(),
            **{name: getattr(finding, name) for name in ("severity", "code", "cause", "fix")},
            "profiles": profiles,
        }
        for finding, profiles in result.findings.items()
    ]
    summary = {
        "errors": result.errors,
        "notes": len(findings) - result.errors,
        **{name: getattr(result, name) for name in ("files", "checked", "unchecked", "silenced")},
    }
    document = {
        "format": 1,
        "profiles": list(result.profiles),
        "device": result.device,
        "findings": findings,
        "unreadable": [asdict(problem) for problem in result.unreadable],
        "skipped": result.skipped,
        "summary": summary,
    }
    yield json.dumps(document, indent=2)


FORMATS = {"text": as_text, "json": as_json, "github": as_github}
