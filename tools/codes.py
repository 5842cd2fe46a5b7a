"""Write the page of codes, and their list in the findings' schema: ``python -m tools.codes``.

Each example is run, and the page shows what it prints.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import re
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from msconform import cli
from msconform.check import registry
from msconform.check.registry import Check
from msconform.files import source
from msconform.files.writing import write_atomically

ROOT = Path(__file__).parents[1]
_HEAD = """\
# The codes of `msconform check`

<!-- Made by `python -m tools.codes` from the checks themselves. -->

Each finding has one of these codes. [Options and comments](check.md#choosing-what-is-reported) take them,
and `msconform explain RULE` shows a rule that one enforces.
"""
_ENUM = re.compile(r'("code": \{\s*"enum": \[)[^\]]*')


def _printed(check: Check) -> Iterator[str]:
    name, text, options, beside = check.example
    arguments = ["check", name, *options.split(), "--select", check.code]
    output, before = io.StringIO(), os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, ".git").mkdir()  # no settings above it count
        for each, content in {name: text, **beside}.items():
            Path(folder, each).write_text(content, encoding="utf-8")
        os.chdir(folder)
        try:
            with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
                cli.main(arguments)
        finally:
            os.chdir(before)
    findings = output.getvalue().splitlines()[:-1]
    if not findings:
        raise SystemExit(f"the example of {check.code} gives no such finding")
    yield f"$ msconform {' '.join(arguments)}"
    yield from findings


def _section(check: Check) -> Iterator[str]:
    yield f"## {check.code}"
    yield check.description
    yield f"```{source.language(check.example.name)}\n{check.example.text}```"
    for name, text in check.example.beside.items():
        yield f"With this `{name}`:\n\n```{source.language(name)}\n{text}```"
    yield "```console\n" + "\n".join(_printed(check)) + "\n```"
    if check.rules:
        yield textwrap.fill(
            f"Rules: {', '.join(f'`{rule}`' for rule in check.rules)}.", 120, break_on_hyphens=False
        )


def generated() -> dict[Path, str]:
    checks = registry.checks()
    index = textwrap.fill(", ".join(f"[{code}](#{code})" for code in checks), 120, break_on_hyphens=False)
    page = "\n\n".join([_HEAD.strip(), index, *(part for each in checks.values() for part in _section(each))])
    schema = ROOT / "schemas" / "findings.schema.json"
    indent = " " * 14
    codes = textwrap.fill(
        json.dumps(list(checks))[1:-1],
        120,
        initial_indent=indent,
        subsequent_indent=indent,
        break_on_hyphens=False,
    )
    return {
        ROOT / "docs" / "codes.md": f"{page}\n",
        schema: _ENUM.sub(rf"\1\n{codes}\n{indent[2:]}", schema.read_text(encoding="utf-8")),
    }


if __name__ == "__main__":
    for path, content in generated().items():
        write_atomically(path, content)
