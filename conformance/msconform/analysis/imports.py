"""The other files of a script's project: those that it imports, and those that import it."""

from __future__ import annotations

import ast
import functools
import itertools
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import source
from ..files.folders import up_to_the_top
from . import mindspore_names
from .api_uses import ApiUse, api_uses
from .scopes import imported
from .script import Script, parse
from .statements import Tree
from .third_party import is_unrelated

_MARKERS = (".git", "pyproject.toml", "setup.py")
_IMPORT = re.compile(r"import[ \t(](\([^()]*\)|[^\n#;]*)")
_BEFORE_IMPORT = re.compile(r"(?:.*[;:])?\s*(?:from\s+([\w.]+)\s+)?")
_BY_NAME = re.compile(
    r"\b(import_module|__import__|exec_module|run_(path|module)|resolve_name|locate|entry_points|load_source)\("
    r"|\binstantiate\(|(?<![.\w])exec\(|%run"
)
_RUNS_SCRIPTS = re.compile(r"\brun_(path|module)\(|%run\b")
_CONFIGS = (".yaml", ".yml", ".json", ".toml", ".ini", ".cfg", ".sh", ".bash", ".slurm", ".sbatch")
_RUNNERS = "<runners>"  # no module has this name
_MAX_FILES = 50_000
_MAX_NAME = 300  # characters; two files may import longer and longer names from each other


class Module:
    def __init__(self, path: Path, script: Script) -> None:
        self.path, self.script, self.tree = path, script, Tree(script)

    @cached_property
    def imports(self) -> list[str]:
        """Dotted names, from wherever in the file. A relative one starts with dots."""
        statements = (each for each in self.tree.places if isinstance(each, (ast.Import, ast.ImportFrom)))
        return [dotted for each in statements for _, dotted in imported(each)]

    @cached_property
    def api_uses(self) -> list[ApiUse]:
        return api_uses(self.tree)

    def place(self, node: ast.AST) -> str:
        span = self.script.span(node)
        return span.seen_from(span) if span.cell else f"{self.path.name}:{span.line}"

    @cached_property
    def imports_by_name(self) -> bool:
        return bool(_BY_NAME.search(self.script.text))


def load_module(path: Path) -> Module | None:
    """None for a file that cannot be read or parsed."""
    try:
        text = source.load(str(path), source.PYTHON)
        return Module(path, Script(str(path), parse(str(path), text.text).body, text.lines))
    except InputError:
        return None


class Origins(NamedTuple):
    """Where an imported name leads, through any number of files that import it in turn."""

    in_project: list[tuple[Module, str]]  # each file on the way, and the name there
    in_mindspore: list[str]


def _imports_in(text: str) -> Iterator[str]:
    """Without parsing, which would take too long for a whole project."""
    for match in _IMPORT.finditer(text):
        start = max(text.rfind("\n", 0, match.start()) + 1, match.start() - 300)
        if head := _BEFORE_IMPORT.fullmatch(text, start, match.start()):
            prefix = f"{head[1]}." if head[1] else ""
            yield from (prefix + name for name in re.findall(r"(?<!as )(?<![\w.])[\w.*]+", match[1]))


def root_of(script: Path, searched: Iterable[Path]) -> Path:
    """The folder that holds a script's project: the outermost that looks like one, or that is checked."""
    root, searched = script.parent, set(searched)
    for folder in up_to_the_top(script.parent):
        is_marked = any(os.path.exists(folder / name) for name in _MARKERS)
        if is_marked or folder in searched or os.path.exists(root / "__init__.py"):
            root = folder
    return root


class Project:
    """It is read only as far as a question needs.

    `search_path` is a running script's, if that is known. `libraries` are installed packages that are read
    like the project's own, each with the folder that holds it.
    """

    def __init__(
        self, root: Path, search_path: Sequence[Path] | None = None, libraries: Mapping[str, str] = {}
    ) -> None:
        self._libraries = libraries
        self.root = root
        self._search_path = search_path
        self.is_in_a_config = functools.cache(self._is_in_a_config)
        self.load = functools.cache(load_module)
        self.origins = functools.cache(self._origins)
        self.text = functools.cache(source.ascii_text)
        self._imported_by = functools.cache(self._read_imports)
        self._below = functools.cache(self._search)
        self._direct = functools.cache(self._direct_imports)
        self._imported = functools.cache(self._files_named)

    def module(self, file: str) -> Module | None:
        return self.load(Path(os.path.realpath(file)))

    def _search(self, folder: Path, parts: tuple[str, ...]) -> tuple[list[Path], str] | None:
        files = []
        for depth in range(len(parts)):
            path = os.path.join(folder, *parts[: depth + 1])
            if os.path.isfile(f"{path}/__init__.py"):
                files.append(Path(os.path.realpath(f"{path}/__init__.py")))
            elif os.path.isfile(f"{path}.py"):
                return [*files, Path(os.path.realpath(f"{path}.py"))], ".".join(parts[depth + 1 :])
            elif not os.path.isdir(path):
                return (files, ".".join(parts[depth:])) if files else None
        return (files, "") if files else None

    def resolve(self, dotted: str, importer: Path) -> list[tuple[list[Path], str]]:
        """For each folder from which a name may be imported: the files that run, and the name in the last."""
        if (name := dotted.lstrip(".")) != dotted:
            level = len(dotted) - len(name) - ("." not in name)  # "from . import a" is spelt "..a"
            package = importer.parents[min(max(level, 1), len(importer.parents)) - 1]
            return list(filter(None, [self._below(package.parent, (package.name, *name.split(".")))]))
        # Scripts often put a folder above them on sys.path.
        above = list(importer.parents)[: max(1, len(importer.parts) - len(self.root.parts))]
        folders = above if self._search_path is None else self._search_path
        if library := self._libraries.get(name.partition(".")[0]):
            folders = [Path(library)]
        return list(filter(None, (self._below(folder, tuple(name.split("."))) for folder in folders)))

    def _origins(self, module: Module, dotted: str) -> Origins:
        found = Origins([], [])
        pending = [(module, dotted)]
        for importer, wanted in pending:
            if mindspore_names.is_mindspore(wanted):
                found.in_mindspore.append(wanted)
                continue
            for files, rest in self.resolve(wanted, importer.path):
                if rest and (home := self.load(files[-1])):
                    scope, (name, dot, tail) = home.script.scope, rest.partition(".")
                    found.in_project.append((home, name))
                    stars = [f"{star}.{name}" for star, _ in scope.stars]
                    further = (
                        filter(None, scope.meanings(ast.Name(name))) if name in scope.bindings else stars
                    )
                    steps = [(home, each + dot + tail) for each in further]
                    pending += [step for step in steps if step not in pending and len(step[1]) < _MAX_NAME]
        return found

    def _direct_imports(self, module: Module) -> tuple[set[Path], set[str]]:
        """The files that a file imports, and the packages that are not found."""
        paths, packages = set[Path](), set()
        for dotted in (each for each in module.imports if not mindspore_names.is_mindspore(each)):
            found = [path for files, _ in self.resolve(dotted, module.path) for path in files]
            paths.update(found)
            if not found:
                packages.add(dotted if dotted[0] == "." else dotted.partition(".")[0])
        return paths, packages

    def closure(self, start: Module) -> tuple[list[Module], str]:
        """The files that a script imports, directly or not, and words for an import that is not followed."""
        modules, seen, lost, outside = [start], {start.path}, [], set[str]()
        for module in modules:
            paths, packages = self._direct(module)
            outside |= packages
            lost += [f"the code that {module.path.name} loads by name"] * module.imports_by_name
            for path in sorted(paths - seen):
                seen.add(path)
                loaded = self.load(path)
                modules += [loaded] if loaded else []
                lost += [] if loaded else [path.name]
        lost += [each for each in sorted(outside) if not is_unrelated(each)]
        return modules[1:], next(iter(lost), "")

    def files(self) -> Iterator[Path]:
        for parent, folders, files in os.walk(self.root):
            hidden = os.path.exists(os.path.join(parent, "pyvenv.cfg"))
            folders[:] = [
                name for name in folders if not (hidden or name[0] == "." or name == "site-packages")
            ]
            yield from (Path(parent, name) for name in files)

    def _texts(self) -> Iterator[tuple[Path, str]]:
        for path in self.files():
            text = source.ascii_text(path) if path.suffix in (".py", ".ipynb") else ""
            yield path, text.replace('"', "\n").replace("\\n", "\n") if path.suffix == ".ipynb" else text

    def _is_in_a_config(self, word: str) -> bool:
        """Whether a config or a launcher holds a word, and so may give it to a script."""
        paths = itertools.islice(self.files(), _MAX_FILES)
        return any(word in source.ascii_text(path) for path in paths if path.suffix in _CONFIGS)

    @cached_property
    def _imports(self) -> dict[str, list[tuple[str, Path]]] | None:
        """Each import and its file, by every part of its name. None if the folder is too large to search.

        Under `_RUNNERS` are the files that run scripts in their own process.
        """
        found = defaultdict(list)
        for count, (path, text) in enumerate(self._texts()):
            if count > _MAX_FILES:
                return None
            if _RUNS_SCRIPTS.search(text):
                found[_RUNNERS].append(("", path))
            for dotted in _imports_in(text):
                for part in dotted.split(".") if not mindspore_names.is_mindspore(dotted) else ():
                    found[part].append((dotted, path))
        return found

    def _files_named(self, name: str) -> dict[Path | None, Path]:
        """By file, one that imports it. Under None is one whose import of that name leads to no file."""
        found: dict[Path | None, Path] = {}
        for dotted, importer in (self._imports or {}).get(name, ()):
            paths = [path for files, _ in self.resolve(dotted, importer) for path in files]
            is_lost = not paths and name in (*dotted.split(".")[:-1], dotted)
            lost = [None] if is_lost and not is_unrelated(dotted.partition(".")[0]) else []
            found.update(dict.fromkeys([*paths, *lost], importer))
        return found

    def runner(self, script: Path) -> str:
        """A file beside or above a script that may run it as ``__main__``, any number of times."""
        runners = (path for _, path in (self._imports or {}).get(_RUNNERS, ()) if path != script)
        return next(
            (os.path.relpath(each, self.root) for each in runners if each.parent in script.parents), ""
        )

    def imported_texts(self, script: Path) -> dict[Path, str]:
        """The files that a script imports, directly or not. Unlike `closure`, this parses none."""
        paths, seen = [script], {script}
        for path in paths:
            paths += sorted(new := self._imported_by(path) - seen)
            seen |= new
        return {path: self.text(path) for path in paths[1:]}

    def _read_imports(self, path: Path) -> set[Path]:
        names = (each for each in _imports_in(self.text(path)) if not mindspore_names.is_mindspore(each))
        own = (each for each in names if not is_unrelated(each.partition(".")[0]))
        return {file for dotted in own for files, _ in self.resolve(dotted, path) for file in files}

    def importer(self, script: Path) -> str:
        """Words for what may import a script; empty if nothing does."""
        if script.suffix != ".py":
            return ""
        if self._imports is None:
            return f"a file in {self.root}"
        found = self._imported(script.stem)
        importer = found.get(script) or found.get(None)
        return os.path.relpath(importer, self.root) if importer else ""
