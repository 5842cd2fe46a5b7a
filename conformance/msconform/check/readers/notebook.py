"""Read a Jupyter notebook as the script that "Run all" makes of its code cells."""

from __future__ import annotations

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...analysis.nodes import UNKNOWN, Node
from ...analysis.script import Script, parse
from ...contract import catalogue
from ...errors import InputError
from ...files.source import PYTHON, SHELL, Source, Span
from ..events import Event, Export, Unchecked
from ..findings import NOTE, Finding
from . import jsontree
from .program import Program
from .python.walker import follow

_AUTOMAGICS = r"(?:pip|conda|cd|ls|cat|pwd|mkdir|env|run|rm|cp|mv) +[^\s=(\[,]"
_MAGIC = re.compile(rf"([ \t]*)(?:[%!?]|{_AUTOMAGICS}|[\w.]+\?\??\s*$)")
_ASSIGNED_MAGIC = re.compile(r"(.{1,200}?= *)[%!]")
_CELL_MAGIC = re.compile(r"\s*%%(\w+)")
_WITH_PYTHON_BODY = ("time", "timeit", "capture", "prun")
_IMPORT = re.compile(r"^[ \t]*(?:import|from) +mindspore\b[^(\n]*(?:\([^()]*\))?", re.MULTILINE)
_ENV = re.compile(r"\s*%(?:set_)?env +(\w+)(?: *=| ) *(.*?)\s*$")


def cells(source: Source) -> Iterator[Source]:
    """The code cells, numbered among all cells. Raises InputError."""
    notebook = jsontree.plain(source)
    listed = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(listed, list):
        raise InputError(source.path, "not a notebook of format 4: it has no list of cells")
    for number, cell in enumerate(listed, 1):
        text = cell.get("source", "") if isinstance(cell, dict) else None
        lines: list[Any] = text if isinstance(text, list) else [text]
        if not all(isinstance(line, str) for line in lines):
            raise InputError(
                source.path, f"not a notebook of format 4: cell {number} has no text as its source"
            )
        if cell.get("cell_type") == "code":
            yield Source(source.path, re.sub("\r\n?", "\n", "".join(lines)), number)


def _magic(cell: Source, number: int, line: str) -> Event | None:
    def span(start: int, end: int) -> Span:
        return Span(cell.path, cell.cell, number, start + 1, number, end + 1)

    if (env := _ENV.match(line)) and catalogue.is_variable(env[1]):
        value = UNKNOWN if re.search("[${]", env[2]) else env[2]
        return Export(span(*env.span(1)), env[1], Node(value, span(*env.span(2))))
    if catalogue.mentions_function(line):
        return Unchecked(
            span(0, len(line)), "the settings in a magic are not checked", "use a line of Python"
        )
    return None


def _assigned_magic(line: str) -> re.Match[str] | None:
    """A line such as ``files["a"] = !ls``, as against ``print("a = %d" % a)``."""
    with contextlib.suppress(InputError):
        if (match := _ASSIGNED_MAGIC.match(line)) and parse("", f"{match[1].strip()} 0").body:
            return match
    return None


def _without_magics(cell: Source) -> tuple[list[str], dict[int, Event]]:
    """The lines with `pass` for each magic, and the events of those magics by line."""
    lines, events, continued = cell.text.split("\n"), {}, False
    for number, line in enumerate(lines, 1):
        magic = _MAGIC.match(line) or _assigned_magic(line)
        if continued:
            lines[number - 1] = ""
        elif magic:
            lines[number - 1] = magic[1] + ("[*()]" if magic[1].strip() else "pass")
            if event := _magic(cell, number, line):
                events[number] = event
        continued = bool(continued or magic) and line.endswith("\\")
    return lines, events


def _foreign_magic(cell: Source) -> str | None:
    """The magic that keeps a cell from being run as Python."""
    magic = _CELL_MAGIC.match(cell.text)
    return magic[1] if magic and magic[1] not in _WITH_PYTHON_BODY else None


def _parse(cell: Source) -> tuple[list[ast.stmt], dict[int, Event]]:
    """Raises InputError."""
    if magic := _foreign_magic(cell):
        raise InputError(cell.path, f"%%{magic} is a magic")
    try:
        return parse(cell.path, cell.text).body, {}
    except InputError:
        lines, events = _without_magics(cell)
    code = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    if not code[:1].isspace():
        return parse(cell.path, "\n".join(lines)).body, events
    wrapped = ast.increment_lineno(parse(cell.path, "\n".join(["if 1:", *lines])), -1)  # IPython dedents it
    return [*getattr(wrapped.body[0], "body"), *wrapped.body[1:]], events  # noqa: B009


def _imports(cell: Source) -> list[ast.stmt]:
    """Those of a cell that cannot be parsed, since the later cells mean nothing without them."""
    found = []
    for match in () if _foreign_magic(cell) else _IMPORT.finditer(cell.text):
        with contextlib.suppress(InputError):
            found += parse(cell.path, "\n" * cell.text.count("\n", 0, match.start()) + match[0].strip()).body
    return found


def _unread(cell: Source, error: InputError) -> Iterator[Unchecked]:
    if catalogue.mentions_function(cell.text) or any(
        catalogue.sets_variable(replace(cell, language=each)) for each in (PYTHON, SHELL)
    ):
        span = Span(cell.path, cell.cell, error.line or 1, 1, error.line or 1, 1)
        cause = f"the settings in this cell are not checked: {error.cause}"
        yield Unchecked(span, cause, "put them in a cell of plain Python")


def read(source: Source, profiles: tuple[str, ...] = ()) -> Program:
    """A cell that cannot be read fails alone, as it does in Jupyter. Raises InputError."""
    script, texts = Script(source.path, [], [], []), list(cells(source))
    unread: list[Unchecked] = []
    for cell in texts:
        try:
            body, magics = _parse(cell)
        except InputError as error:
            unread += _unread(cell, error)
            body, magics = _imports(cell), {}
        before = len(script.lines)
        script.body += ast.increment_lineno(ast.Module(body, []), before).body
        script.cells.append((before, cell.cell))
        script.magics.update({before + line: event for line, event in magics.items()})
        script.lines += cell.text.split("\n")
    program = follow(source, script, profiles)
    program.findings = [Finding(each.span, NOTE, each.cause, each.advice, "unchecked") for each in unread]
    program.events += unread
    program.cells = texts
    return program
