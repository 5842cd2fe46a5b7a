"""A result as text, as JSON, or as GitHub's annotations."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..contract import releases
from ..files import source
from ..files.folders import up_to_the_top
from ..files.source import Span
from ..project import release
from ..text import counted, one_line
from .findings import ERROR, Finding
from .possible_releases import ONLY_ON
from .run import Result


def _place(span: Span) -> str:
    return f"{span.path}:cell {span.cell}:{span.line}" if span.cell else f"{span.path}:{span.line}"


def _named(result: Result, profiles: Sequence[str]) -> str:
    return releases.named(profiles) if result.is_named else release.named(profiles)


def _profiles(result: Result, finding: Finding) -> str:
    """Where nobody asked for several releases, they are named only for what does not hold in all."""
    held = result.findings[finding]
    is_telling = result.is_named or not (len(held) == len(result.profiles) or ONLY_ON in finding.cause)
    return f" [{_named(result, held)}]" if len(result.profiles) > 1 and is_telling else ""


def _flag(result: Result, finding: Finding) -> str:
    fix = result.fixable.get(finding)
    return f" [{'--unsafe-fixes' if fix.conditions else '--fix'}]" if fix else ""


def _fixed(result: Result) -> dict[str, int]:
    return {
        "safe": sum(each.safe for each in result.repairs),
        "unsafe": sum(each.unsafe for each in result.repairs),
        "files": len(result.repairs),
    }


def _fixes(result: Result, verb: str) -> Iterator[str]:
    if result.repairs:
        safe, unsafe, files = _fixed(result).values()
        risky = f", {unsafe} of them unsafely" * bool(unsafe)
        yield f"{verb} {counted(safe + unsafe, 'finding')} in {counted(files, 'file')}{risky}"
    unsafe = sum(bool(fix.conditions) for fix in result.fixable.values())
    offers = {"--fix": len(result.fixable) - unsafe, "--fix --unsafe-fixes": unsafe}
    if not result.knows_fixes and any(
        each.code == "deprecated" and not each.advisory for each in result.findings
    ):
        yield "--diff shows what --fix can do"
    elif result.fixable:
        more = ("", " more" * all(offers.values()))
        yield "; ".join(f"{flags} can fix {n}{word}" for (flags, n), word in zip(offers.items(), more) if n)


def asks_something(finding: Finding) -> bool:
    """Whether its reader can act on it. What was not checked is always worth knowing."""
    return not finding.advisory or finding.code == "unchecked"


def _listed(result: Result, shown: Sequence[Finding]) -> Iterator[str]:
    """The summary of a list of findings."""
    if unlisted := sum(not asks_something(each) for each in result.findings.keys() - {*shown}):
        yield f"not listed: {counted(unlisted, 'note')} with nothing for you to do; --all-notes lists them"
    yield from summary(result)


def summary(result: Result, verb: str = "fixed") -> Iterator[str]:
    yield from _fixes(result, verb)
    for path in result.skipped:
        limit = source.size_limit(source.language(path) or "")
        yield one_line(f"skipped {path}: larger than the limit of {limit >> 20} MiB")
    target = f" on {result.device}" if result.device else ""
    extras = ((len(result.silenced), "silenced"), (len(result.unreadable), "unreadable"))
    yield (
        f"{counted(result.errors, 'error')} and {counted(len(result.findings) - result.errors, 'note')} "
        f"in {counted(result.files, 'file')} for MindSpore {_named(result, result.profiles)}{target}; "
        f"{counted(result.tally.checked, 'value')} checked, {result.tally.unchecked} unchecked"
        + "".join(f", {number} {word}" for number, word in extras if number)
    )


def as_text(result: Result, shown: Sequence[Finding]) -> Iterator[str]:
    for each in shown:
        message = f"{each.cause}; {each.advice} [{each.code}]{_flag(result, each)}{_profiles(result, each)}"
        yield one_line(f"{_place(each.span)}:{each.span.column}: {each.severity}: {message}")
    for path, line, cause in result.unreadable:
        yield one_line(f"{path}{f':{line}' if line else ''}: unreadable: {cause}")
    yield from _listed(result, shown)


def _annotation(level: str, message: str, **properties: object) -> str:
    def escaped(text: object, special: str) -> str:
        return one_line("".join(f"%{ord(char):02X}" if char in special else char for char in str(text)))

    special = "%\r\n"
    fields = ",".join(
        f"{name}={escaped(value, special + ':,')}" for name, value in properties.items() if value
    )
    return f"::{level} {fields}::{escaped(message, special)}"


def _in_repository(path: str) -> str:
    """GitHub finds a file only by its path from the top of the repository."""
    whole = Path(os.path.abspath(path))
    top = up_to_the_top(whole.parent)[-1]
    return whole.relative_to(top).as_posix() if os.path.lexists(top / ".git") else path


def as_github(result: Result, shown: Sequence[Finding]) -> Iterator[str]:
    """GitHub shows only ten annotations of a kind in the code, so each message has its place too."""
    for each in shown:
        span, level = each.span, "error" if each.severity == ERROR else "notice"
        message = f"{_place(span)}: {each.cause}; {each.advice}{_profiles(result, each)}"
        line, column = (0, 0) if span.cell else (span.line, span.column)  # a cell's are not the file's
        yield _annotation(
            level,
            message,
            file=_in_repository(span.path),
            line=line,
            col=column,
            title=f"msconform {each.code}",
        )
    for path, number, cause in result.unreadable:
        message = f"{path}{f':{number}' if number else ''}: {cause}"
        yield _annotation(
            "error", message, file=_in_repository(path), line=number, title="msconform unreadable"
        )
    yield from _listed(result, shown)


def _location(span: Span) -> dict[str, Any]:
    return {
        "path": span.path,
        **({"cell": span.cell} if span.cell else {}),
        "line": span.line,
        "column": span.column,
    }


def as_json(result: Result, shown: Sequence[Finding]) -> Iterator[str]:
    findings = [
        {
            **_location(each.span),
            "severity": each.severity,
            "code": each.code,
            "cause": each.cause,
            "fix": each.advice,
            "profiles": result.findings[each],
            **({"related": list(map(_location, each.related))} if each.related else {}),
            **({"advisory": True} if each.advisory else {}),
            **(
                {"fixable": "unsafe" if fix.conditions else "safe"}
                if (fix := result.fixable.get(each))
                else {}
            ),
        }
        for each in shown
    ]
    document = {
        "format": 1,
        "profiles": result.profiles,
        "device": result.device,
        "findings": findings,
        "unreadable": [problem._asdict() for problem in result.unreadable],
        "skipped": result.skipped,
        "summary": {
            "errors": result.errors,
            "notes": len(result.findings) - result.errors,
            "files": result.files,
            "checked": result.tally.checked,
            "unchecked": result.tally.unchecked,
            "silenced": len(result.silenced),
            **({"fixed": _fixed(result)} if result.repairs else {}),
        },
    }
    yield json.dumps(document, indent=2)


FORMATS = {"text": as_text, "json": as_json, "github": as_github}
