"""Read what a folder's requirement and lock files ask of MindSpore's version."""

from __future__ import annotations

import ast
import configparser
import json
import os
import platform
import re
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Callable, NamedTuple

import yaml
from packaging.markers import Marker
from packaging.requirements import InvalidRequirement
from packaging.requirements import Requirement as PipRequirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from ..errors import InputError
from ..files import source
from ..files.reading import read_toml

#: The names under which MindSpore itself is published.
PACKAGES = ("mindspore", *(f"mindspore-{kind}" for kind in ("ascend", "gpu", "cpu", "cuda11", "dev")))

_INCLUDE = re.compile(r"(?:-[rc]|--requirement\b|--constraint\b)[ =]*(.+)")
_WHEEL = re.compile(r"\bmindspore(?:_(?:gpu|ascend|dev))?-(\d[\w.]*)[^/\s]*\.whl", re.IGNORECASE)
_CONDA = re.compile(r"(?:.*::)?([\w.-]+) *([<>=!~]* *[^ =]*(?:[,|] *[<>=!~]* *[^ =]*)*)")
_CLAUSE = re.compile(r"([<>=!~^]*) *v?(\d[\w.*+]*|\*)")


class Requirement(NamedTuple):
    path: Path
    alternatives: list[SpecifierSet]  # a version must meet one of them
    applies: bool = True  # False if its marker rules out this Python or this machine

    def __str__(self) -> str:
        return "mindspore" + " or ".join(map(str, self.alternatives))


def _holds(marker: object) -> bool:
    return not marker or Marker(str(marker)).evaluate({"extra": ""})


def _is_mindspore(name: object) -> bool:
    return canonicalize_name(str(name)) in PACKAGES


def _pip(path: Path, text: object) -> Iterator[Requirement]:
    """One requirement in pip's or conda's syntax, or the path or address of a wheel."""
    if not (isinstance(text, str) and "mindspore" in text.lower()):
        return
    if wheel := _WHEEL.search(text):
        yield Requirement(path, [SpecifierSet(f"=={wheel[1]}")], _holds(text.partition(";")[2].strip()))
        return
    try:
        parsed = PipRequirement(text.strip())
    except InvalidRequirement:
        yield from _conda_spec(path, text.strip())  # conda reads such files too
        return
    if _is_mindspore(parsed.name):
        yield Requirement(path, [parsed.specifier], _holds(parsed.marker))


def _pip_lines(path: Path, lines: Iterable[str], seen: set[str]) -> Iterator[Requirement]:
    for line in lines:
        line = re.sub(r"(^|\s)#.*|\s--(hash|config-settings|global-option)\b.*", "", line).strip()
        if included := _INCLUDE.fullmatch(line):
            yield from _pip_file(path.parent / shlex.split(included[1])[0].removeprefix("file:"), seen)
        else:
            yield from _pip(path, line)


def _pip_file(path: Path, seen: set[str] | None = None) -> Iterator[Requirement]:
    seen = set() if seen is None else seen
    if (real := os.path.realpath(path)) not in seen:
        seen.add(real)
        yield from _pip_lines(path, source.ascii_text(path).replace("\\\n", "").split("\n"), seen)


def _clause(operator: str, version: str) -> str:
    """Poetry's and conda's operators in pip's syntax. Conda's ``=2.4`` stands for the whole series."""
    if version == "*":
        return ""
    if operator in ("^", "~"):
        kept = Version(version).release[: 1 if operator == "^" else 2]
        return f">={version},=={'.'.join(map(str, kept))}.*"
    if operator == "=" and re.fullmatch(r"[\d.]+", version):
        return f"=={version}.*"
    version = re.sub(r"\.?\*$", ".*" if operator in ("", "=", "==", "!=") else "", version)
    return ("==" if operator in ("", "=") else operator) + version


def _ranges(text: str, bare: str = "==") -> list[SpecifierSet]:
    """`bare` is the operator of a version that has none."""
    return [
        SpecifierSet(
            ",".join(_clause(operator or bare, version) for operator, version in _CLAUSE.findall(part))
        )
        for part in re.split(r"\|+", text)
    ]


def _conda_spec(path: Path, text: str) -> Iterator[Requirement]:
    if (match := _CONDA.match(text)) and _is_mindspore(match[1]):
        yield Requirement(path, _ranges(match[2], bare="="))


def _poetry(path: Path, table: dict[str, Any]) -> Iterator[Requirement]:
    """A table of versions by package, as Poetry and Pipenv have them."""
    for given in (value for name, value in table.items() if _is_mindspore(name)):
        for each in given if isinstance(given, list) else [given]:
            entry = each if isinstance(each, dict) else {"version": each}
            yield from _pip(path, entry.get("url") or entry.get("path") or entry.get("file"))
            markers = [
                entry.get("markers"),
                *(f"sys_platform == '{name}'" for name in filter(None, [entry.get("platform")])),
            ]
            fits = any(each.contains(platform.python_version()) for each in _ranges(entry.get("python", "*")))
            yield Requirement(path, _ranges(entry.get("version", "*")), fits and all(map(_holds, markers)))


def _pyproject(path: Path) -> Iterator[Requirement]:
    data = read_toml(path)
    project, tools = data.get("project", {}), data.get("tool", {})
    poetry, uv = tools.get("poetry", {}), tools.get("uv", {})
    lists = [
        project.get("dependencies", ()),
        *project.get("optional-dependencies", {}).values(),
        *data.get("dependency-groups", {}).values(),
        *(uv.get(f"{kind}-dependencies", ()) for kind in ("constraint", "dev")),
    ]
    for text in (text for texts in lists for text in texts):
        yield from _pip(path, text)
    for group in (poetry, *poetry.get("group", {}).values()):
        yield from _poetry(path, {**group.get("dev-dependencies", {}), **group.get("dependencies", {})})
    yield from _poetry(path, uv.get("sources", {}))


def _pipfile(path: Path) -> Iterator[Requirement]:
    yield from _poetry(path, read_toml(path).get("packages", {}))


def _pipfile_lock(path: Path) -> Iterator[Requirement]:
    yield from _poetry(path, json.loads(source.ascii_text(path)).get("default", {}))


def _lock(path: Path) -> Iterator[Requirement]:
    """The locks of uv, Poetry and PDM, and pylock.toml."""
    data = read_toml(path)
    for package in (*data.get("package", ()), *data.get("packages", ())):
        if _is_mindspore(package.get("name")) and "version" in package:
            markers = package.get("resolution-markers") or [package.get("marker") or package.get("markers")]
            applies = any(not isinstance(each, str) or _holds(each) for each in markers)
            yield Requirement(path, [SpecifierSet(f"=={package['version']}")], applies)


def _setup_cfg(path: Path) -> Iterator[Requirement]:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(source.ascii_text(path))
    extras = parser["options.extras_require"].values() if "options.extras_require" in parser else ()
    for text in (parser.get("options", "install_requires", fallback=""), *extras):
        yield from _pip_lines(path, re.sub(r"^file: *", "-r ", text).split("\n"), set())


def _setup_py(path: Path) -> Iterator[Requirement]:
    """The file is not run. An item of any list counts if it is a requirement with a version."""
    for node in ast.walk(ast.parse(source.ascii_text(path))):
        for item in node.elts if isinstance(node, (ast.List, ast.Tuple)) else ():
            if isinstance(item, ast.Constant) and re.search("[<>=]", str(item.value)):
                yield from _pip(path, item.value)


def _conda(path: Path) -> Iterator[Requirement]:
    for entry in yaml.safe_load(source.ascii_text(path)).get("dependencies") or ():
        if isinstance(entry, dict):
            yield from _pip_lines(path, map(str, entry.get("pip") or ()), set())
        else:
            yield from _conda_spec(path, str(entry))


_READERS: dict[str, Callable[[Path], Iterator[Requirement]]] = {
    "pyproject.toml": _pyproject,
    "*requirements*.txt": _pip_file,
    "requirements*.in": _pip_file,
    "requirements/*.txt": _pip_file,
    "constraints*.txt": _pip_file,
    **dict.fromkeys(("uv.lock", "poetry.lock", "pdm.lock", "pylock*.toml"), _lock),
    "Pipfile": _pipfile,
    "Pipfile.lock": _pipfile_lock,
    "setup.cfg": _setup_cfg,
    "setup.py": _setup_py,
    "environment*.y*ml": _conda,
}
#: What the parsers raise, and what comes of a value that has another type than its format prescribes.
_MALFORMED = (
    ValueError, SyntaxError, RecursionError, configparser.Error, yaml.YAMLError, AttributeError, TypeError,
)  # fmt: skip


def _read(path: Path, reader: Callable[[Path], Iterator[Requirement]]) -> list[Requirement]:
    text = source.ascii_text(path)
    if "mindspore" not in text.lower() and not re.search(r"(?m)^[\s-]*(-[rc]|--req|--con)|file:", text):
        return []
    try:
        return list(reader(path))
    except _MALFORMED as error:
        cause = error.cause if isinstance(error, InputError) else str(error).partition("\n")[0]
        advice = "mend the file, or choose a release with --profile"
        raise InputError(
            path, f"the version of MindSpore cannot be read from it: {cause}; {advice}"
        ) from None


def packages(folder: Path) -> set[str]:
    """The names in a folder's plain ``requirements.txt``, spelt as most packages are imported."""
    names = re.findall(
        r"(?m)^([\w.-]+) *(?:$|[\r=<>~!#\[])(?!.*;)", source.ascii_text(folder / "requirements.txt")
    )
    return {canonicalize_name(name).replace("-", "_") for name in names}


def find(folder: Path) -> list[Requirement]:
    """Those that narrow the version. Where markers rule out all of them, the job is for another machine.

    Raises InputError.
    """
    found = [
        requirement
        for pattern, reader in _READERS.items()
        for path in sorted(folder.glob(pattern))
        for requirement in _read(path, reader)
    ]
    return [each for each in [each for each in found if each.applies] or found if all(each.alternatives)]
