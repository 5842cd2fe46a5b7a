"""Find the sentences of a release, in clones of upstream's repositories and in its unpacked wheels."""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msconform.contract import names
from msconform.contract.releases import resolve

from ..upstream import Upstream, git
from .sentences import Sentence, of_docstring, of_variable_list

#: The branch of upstream's docs for a release. Later ones have none, and use the list on master.
_BRANCHES = {"1.10.0": "r1.10", "2.0.0rc1": "r2.0", "2.2.14": "r2.2"}
_COST_MODEL = "parallel._cost_model_context"
#: The modules in which the functions that names.json lists are defined, apart from those named after them.
_DEFINED_IN = {
    "": ("context", "device_manager", "parallel.algo_parameter_config", "common.api", "graph.api", "log"),
    "runtime": ("runtime.executor", "runtime.memory", "runtime.device_limit", "runtime.stream_limit"),
    "parallel": ("parallel.checkpoint_transform",),
    **{f"device_context.{each}": (f"device_context.{each}.device",) for each in ("cpu", "gpu", "ascend")},
}


def _documented(profile: str) -> set[str]:
    """The functions and classes of the contract that have a docstring for users."""
    listed = (name for module in names.modules() for name in names.members(module, profile).values())
    public = {name.path for name in listed if name.kind in ("function", "class") and not name.left_out}
    cost_model = {f"{_COST_MODEL}.{verb}_cost_model_context" for verb in ("set", "get", "reset")}
    return public | cost_model | {"get_level", "get_log_config"}


@dataclass(frozen=True)
class Docs:
    code: Upstream
    git_dir: Path  # a clone of upstream's docs

    @functools.cache  # noqa: B019 (one instance lives as long as the process)
    def _definitions(self, version: str, module: str) -> dict[str, ast.FunctionDef | ast.ClassDef]:
        body = ast.parse(self.code.module(version, module) or "").body
        return {node.name: node for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))}

    def _docstrings(self, version: str) -> Iterator[tuple[str, str]]:
        for path in sorted(_documented(resolve(version)[0])):
            home, _, name = path.rpartition(".")
            found = (
                self._definitions(version, module).get(name) for module in _DEFINED_IN.get(home, (home,))
            )
            if (node := next(filter(None, found), None)) is None:
                raise LookupError(f"{version} has no definition of {path} where it was expected")
            yield path, ast.get_docstring(node, clean=False) or ""
            for method in node.body if isinstance(node, ast.ClassDef) else ():
                if isinstance(method, ast.FunctionDef) and (text := ast.get_docstring(method, clean=False)):
                    yield f"{path}.{method.name}", text

    def _variable_list(self, version: str) -> str:
        for branch in (_BRANCHES.get(version, f"r{version}"), "master"):
            for path in (git(self.git_dir, "ls-tree", "-r", "--name-only", branch) or "").splitlines():
                if path.endswith("/env_var_list.rst") and "/source_en/" in path:
                    return git(self.git_dir, "cat-file", "blob", f"{branch}:{path}") or ""
        raise LookupError(f"{self.git_dir} has no list of variables; it must be a clone of upstream's docs")

    def sentences(self, version: str) -> Iterator[Sentence]:
        docstrings = dict(self._docstrings(version))
        api = {path.rpartition(".")[2] for path in docstrings}
        for path, docstring in docstrings.items():
            yield from of_docstring(path, docstring, api)
        yield from of_variable_list(self._variable_list(version))
