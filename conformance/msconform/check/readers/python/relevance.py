"""Tell from the text which lines may have an event, so that most others need not be walked."""

from __future__ import annotations

import ast
import bisect
import itertools
import re
from collections.abc import Iterator
from typing import Any

from ....analysis import mindspore_names, wrappers
from ....analysis.scopes import FUNCTIONS, Scope
from ....analysis.script import Script
from ....contract import catalogue

_ALWAYS = (
    "%env",
    "%set_env",
    "environ",
    "putenv",
    "unsetenv",
    "init_process_group",
    "import mindspore",
    "from mindspore",
)
_MAX_SEARCHES = 100  # each reads the whole text


def _scopes(module: Scope) -> list[Scope]:
    found = [module]
    for scope in found:
        found += scope.inner.values()
    return found


def _occurrences(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        if not text[start - 1 : start].isidentifier():  # it is not the end of a longer name
            yield start
        start = text.find(word, start + len(word))


def _search_words(script: Script) -> Iterator[str]:
    """The spellings, in this script, of the names that give events."""
    yield from (*_ALWAYS, *catalogue.functions())
    if wrappers.may_be_used(script.text):
        yield from catalogue.methods()
    aliases = (
        (name, scope)
        for scope in _scopes(script.scope)
        for name, bindings in scope.bindings.items()
        if any(isinstance(each, (str, ast.Name, ast.Attribute)) for each in bindings)
    )
    meanings = {(name, meaning) for name, scope in aliases for meaning in scope.meanings(ast.Name(name))}
    for name, meaning in meanings:
        if meaning == mindspore_names.PACKAGE:
            attributes = set(re.findall(rf"{name}\.(\w+)", script.text))
            yield from (
                f"{name}.{each}" for each in attributes if mindspore_names.matters(f"{meaning}.{each}")
            )
        elif meaning == "os.environ" or mindspore_names.matters(meaning or ""):
            yield name


class Relevance:
    """The lines that mention a setting or the environment, or the name of a function or class that does."""

    def __init__(self, script: Script, lacked: frozenset[str]) -> None:
        self._lines: list[int] | None = None  # None stands for all
        if not any(mindspore_names.is_mindspore(module) for module, _ in script.scope.stars):
            self._search(script, lacked)

    def _search(self, script: Script, lacked: frozenset[str]) -> None:
        starts = [0, *itertools.accumulate(len(line) + 1 for line in script.lines)]
        functions = [scope for scope in _scopes(script.scope) if isinstance(scope.node, FUNCTIONS)]
        words, searched, lines = {*_search_words(script), *lacked}, set[str](), set[int]()
        while words:
            searched |= words
            if len(searched) > len(catalogue.functions()) + len(catalogue.methods()) + _MAX_SEARCHES:
                self._lines = None
                return
            offsets = (offset for word in words for offset in _occurrences(word, script.text))
            lines.update(bisect.bisect(starts, offset) for offset in offsets)
            self._lines = sorted(lines)
            words = {scope.called_as for scope in functions if self.covers(scope.node)} - searched

    def covers(self, node: Any) -> bool:
        if self._lines is None:
            return True
        return bisect.bisect_left(self._lines, node.lineno) < bisect.bisect(self._lines, node.end_lineno)
