"""Write the reference's type stubs from its own tables: ``python -m tools.stubs``.

One stub serves every release, so it has each key that any release has.
"""

from __future__ import annotations

import inspect
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from msconform.contract.releases import VERSIONS
from msconform.files.writing import write_atomically
from msconform.standin import standin

_PACKAGE = Path(__file__).parents[1] / "reference" / "mscontext"
_HEAD = """\
# Made from the tables of keys by `python -m tools.stubs`. It has every key that any release has.

from typing import Any, Literal, TypedDict
"""
#: By stub: each setter, its getter, and the title of their table.
_APIS = {
    "context": [
        ("set_context", "get_context", "The context"),
        ("set_auto_parallel_context", "get_auto_parallel_context", "The auto-parallel context"),
        ("set_ps_context", "get_ps_context", "The parameter-server context"),
    ],
    "parallel": [("set_algo_parameters", "get_algo_parameters", "The algorithm parameters")],
}
_NOT_EXPORTED = ("DEBUG", "RELEASE", "get_jit_config")
_GENERIC = {list: "list[Any]", dict: "dict[str, Any]"}
_FILES = {"context": "context.pyi", "parallel": "parallel/__init__.pyi"}


class _Tables:
    """The rows of every table, and the public names of the stubbed modules, over all releases."""

    def __init__(self) -> None:
        self.writable: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        self.readable: dict[str, set[str]] = defaultdict(set)
        self.public: dict[str, dict[str, Any]] = defaultdict(dict)
        for version in VERSIONS:
            with standin(version) as package:
                self._add(package)

    def _add(self, package: Any) -> None:
        modules = [module for name, module in sys.modules.items() if name.startswith(f"{package.__name__}.")]
        found = [
            each for module in modules for each in vars(module).values() if type(each).__name__ == "Table"
        ]
        for table in found:
            for name, row in table.writable.items():
                self.writable[table.title][name].append(row)
        for stub, apis in _APIS.items():
            module = getattr(package, stub)
            names = [name for name in (*module.__all__, *_NOT_EXPORTED) if hasattr(module, name)]
            self.public[stub].update({name: getattr(module, name) for name in names})
            for *_, title in apis:  # a table of hidden state shares its title, and has nothing to write
                self.readable[title].update(
                    *(each.readable for each in found if each.title == title and each.writable)
                )


def _literal(values: Iterable[object]) -> str:
    return f"Literal[{', '.join(map(repr, sorted(set(values), key=str)))}]"


def _class_name(key: str) -> str:
    return "_" + key.title().replace("_", "")


def _annotation(name: str, rows: list[Any], tables: _Tables) -> str:
    """Members and nested keys are there for completion. The plain type beside them admits a variable."""
    if name in tables.writable:
        return f"{_class_name(name)} | dict[str, Any]"
    firsts = [inspect.getclosurevars(row.checks[0]).nonlocals for row in rows]
    kinds = {
        first.get("kind", object) if row.kind is object else row.kind for row, first in zip(rows, firsts)
    }
    members = [member for first in firsts for member in first.get("allowed", ())]
    if members and all(isinstance(member, str) for member in members):
        return f"{_literal(members)} | str"
    return (
        "Any" if object in kinds else " | ".join(sorted(_GENERIC.get(kind, kind.__name__) for kind in kinds))
    )


def _fields(title: str, tables: _Tables) -> list[str]:
    return [
        f"{name}: {_annotation(name, rows, tables)}" for name, rows in sorted(tables.writable[title].items())
    ]


def _stub(module: str, tables: _Tables) -> Iterator[str]:
    public = tables.public[module]
    typed = {name for setter, getter, _ in _APIS[module] for name in (setter, getter)}
    yield _HEAD
    yield f"__all__ = {sorted(public)!r}"
    for name, value in sorted(public.items()):
        if isinstance(value, int):
            yield f"{name}: int"
        elif inspect.isclass(value):
            constants = (
                f"    {key}: {type(item).__name__}" for key, item in vars(value).items() if key.isupper()
            )
            yield from (f"class {name}:", *(line.replace("list", "list[str]") for line in constants))
        elif name not in typed:
            signature = re.sub(r" = [^,)]+", " = ...", str(inspect.signature(value)))
            yield f"def {name}{signature}: ...".replace("'", "")
    for setter, getter, title in _APIS[module]:
        for nested in sorted(tables.writable[title].keys() & tables.writable.keys()):
            yield f"class {_class_name(nested)}(TypedDict, total=False):"
            yield from (f"    {field}" for field in _fields(nested, tables))
        keywords = ", ".join(f"{field} = ..." for field in _fields(title, tables))
        yield f"def {setter}(*, {keywords}) -> None: ..."
        yield f"def {getter}(attr_key: {_literal(tables.readable[title])} | str) -> Any: ..."


def _tidy(path: Path, text: str) -> str:
    for command in (["check", "--fix-only", "--select", "F401,RUF022"], ["format"]):
        argv = [sys.executable, "-m", "ruff", *command, "--quiet", "--stdin-filename", str(path)]
        text = subprocess.run(argv, input=text, capture_output=True, text=True, check=True).stdout
    return text


def stubs() -> dict[Path, str]:
    tables = _Tables()
    paths = {module: _PACKAGE / name for module, name in _FILES.items()}
    return {path: _tidy(path, "\n".join(_stub(module, tables))) for module, path in paths.items()}


if __name__ == "__main__":
    for path, text in stubs().items():
        write_atomically(path, text)
        print(f"wrote {path}")
