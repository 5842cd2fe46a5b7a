"""Read the options of a script from its argparse calls, where nothing else can have a say in them."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from typing import Any

from ..analysis import idioms
from ..analysis.imports import Module
from ..analysis.scopes import FUNCTIONS
from ..analysis.statements import Place, is_main_test, own_nodes
from ..text import shown
from .options import Option, Parser

_PARSES = re.compile(r"\.parse_args\(\s*\)")
_NOT_PLAIN = re.compile(
    r"\bargv\b|parse_known|parse_intermixed|add_subparsers|REMAINDER|\bPARSER\b|prefix_chars"
    r"|\bparents *=|nargs *= *.\.\.\."
)
_GROUPS = ("add_argument_group", "add_mutually_exclusive_group")
_HARMLESS = ("set_defaults", "error", "print_help", "print_usage", "format_help", "exit", "get_default")
_TYPES = {"int": (int, "a whole number"), "float": (float, "a number"), "str": (str, "")}
_MAX_CALLERS = 5


class _NotPlain(Exception):
    pass


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None


def _option(keywords: dict[str | None, ast.expr]) -> Option:
    kind = _TYPES.get(idioms.dotted(keywords["type"]) if "type" in keywords else "str")
    choices = _literal(keywords["choices"]) if "choices" in keywords else None
    if not kind or keywords.keys() & {None, "action", "nargs"}:
        return Option()
    if isinstance(choices, (list, tuple)):
        return Option(kind[0], f"one of {', '.join(map(shown, choices))}", choices)
    return Option(*kind) if kind[1] else Option()


def _added(call: ast.Call) -> Iterator[tuple[str, Option]]:
    keywords = {each.arg: each.value for each in call.keywords}
    option, action = _option(keywords), keywords.get("action")
    if None in keywords or (
        action and not isinstance(action, ast.Constant) and "Optional" not in ast.unparse(action)
    ):
        raise _NotPlain  # an action of the script's own may add flags
    for flag in map(_literal, call.args):
        if not isinstance(flag, str):
            raise _NotPlain
        if flag.startswith("-"):
            yield flag, option
        if action and not isinstance(action, ast.Constant):  # BooleanOptionalAction
            yield f"--no-{flag[2:]}", option


class _Reading:
    def __init__(self, module: Module) -> None:
        self._tree = module.tree
        self.options: dict[str, Option] = {}
        self.parsing: list[Place] = []
        self._followed: set[str] = set()

    def follow(self, value: ast.AST, place: Place) -> None:
        """Go through all that is done with an expression whose value is the parser, or a group of it."""
        statement, parts = place.statement, own_nodes(place.statement)
        holder = next((each for each in parts if value in ast.iter_child_nodes(each)), statement)
        if isinstance(holder, ast.Attribute):
            call = next((each for each in parts if getattr(each, "func", None) is holder), None)
            if not isinstance(call, ast.Call):
                raise _NotPlain
            self._method(holder.attr, call, place)
        elif isinstance(holder, ast.Assign) and [type(each) for each in holder.targets] == [ast.Name]:
            self._follow_name(idioms.dotted(holder.targets[0]), is_called=False)
        elif (
            isinstance(holder, ast.Return)
            and isinstance(place.scope.node, FUNCTIONS)
            and not place.scope.holder
        ):
            self._follow_name(place.scope.node.name, is_called=True)
        elif not isinstance(holder, ast.Expr):
            raise _NotPlain

    def _follow_name(self, name: str, is_called: bool) -> None:
        if name in self._followed:
            return
        self._followed.add(name)
        for mention, place in self._tree.mentions(name):
            calls = (each for each in own_nodes(place.statement) if getattr(each, "func", None) is mention)
            if not isinstance(mention.ctx, ast.Load):
                continue
            if (value := next(calls, None) if is_called else mention) is None:
                raise _NotPlain
            self.follow(value, place)

    def _method(self, name: str, call: ast.Call, place: Place) -> None:
        if name == "add_argument":
            for flag, option in _added(call):  # one that two branches add may take different values
                self.options[flag] = Option() if flag in self.options else option
        elif name in _GROUPS:
            self.follow(call, place)
        elif name == "parse_args" and not (call.args or call.keywords):
            self.parsing.append(place)
        elif name not in _HARMLESS:
            raise _NotPlain

    def always_runs(self, place: Place, callers: int = 0) -> bool:
        for each in self._tree.around(place):
            if isinstance(each.owner, FUNCTIONS):
                mentions = self._tree.mentions(each.owner.name) if callers < _MAX_CALLERS else []
                return any(self.always_runs(caller, callers + 1) for _, caller in mentions)
            if each.owner and not (is_main_test(each.owner) and self._tree.is_for_main(each)):
                return False
        return True


def may_be_plain(text: str) -> bool:
    return text.count("ArgumentParser(") == 1 and bool(_PARSES.search(text)) and not _NOT_PLAIN.search(text)


def parser_of(module: Module) -> Parser | None:
    """None unless the script has one parser, which gets the whole command line on every run."""
    if not may_be_plain(module.script.text):
        return None
    reading = _Reading(module)
    for place, parts in module.tree.parts_near(["ArgumentParser"]):
        for made in (each for each in parts if isinstance(each, ast.Call)):
            if place.scope.meaning(made.func) != "argparse.ArgumentParser":
                continue
            try:
                reading.follow(made, place)
            except _NotPlain:
                return None
            keywords = {each.arg: _literal(each.value) for each in made.keywords}
            if None not in keywords and any(map(reading.always_runs, reading.parsing)):
                helps = dict.fromkeys(("-h", "--help"), Option())
                abbreviates = keywords.get("allow_abbrev") is not False
                return Parser(module.path.name, {**helps, **reading.options}, abbreviates)
    return None
