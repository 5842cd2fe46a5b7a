"""Follow a guessed value through a program, to the values and branches that depend on it.

Variables are told apart by their scope, and attributes, keys and methods only by their name. So it may find
an influence where there is none, which costs a verdict and never gives a wrong one.
"""

from __future__ import annotations

import ast
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from . import idioms, lines, mindspore_names
from .imports import Module, Project
from .nodes import UNKNOWN
from .scopes import FUNCTIONS, Scope, imported
from .statements import DEFINITIONS, LOOPS, Place, blocks, expressions, own_nodes

_CHOICES = (ast.IfExp, ast.BoolOp, ast.Subscript, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_ONLY_SHOWS = re.compile(r"debug|info|warn(ing)?|error|critical|exception|log|write|print\w*|set_postfix")


class Position(NamedTuple):
    """An instruction that was running. Python tells its columns from 3.11 on."""

    file: str
    line: int
    extent: Sequence[int] = ()  # its first line and column, and its last


class Branch(NamedTuple):
    """Statements or expressions of which a guess decides whether they run."""

    module: Module
    scope: Scope
    code: Sequence[ast.AST]
    guess: int


def is_written_out(node: ast.AST, scope: Scope) -> bool:
    """Whether a value is made of literals and MindSpore's constants alone."""
    if isinstance(node, (ast.Name, ast.Attribute)):
        return mindspore_names.constant(scope.meaning(node) or "") is not UNKNOWN
    return not isinstance(node, ast.Call) and all(
        is_written_out(each, scope) for each in ast.iter_child_nodes(node)
    )


def _extent(node: ast.expr) -> tuple[tuple[int, int], tuple[int, int]]:
    return (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)


def running(place: Place, position: Position) -> list[ast.expr]:
    """The expression at a position, or without columns each that may be it."""
    parts = [part for part in own_nodes(place.statement) if isinstance(part, ast.expr)]
    if position.extent:
        start, end = tuple(position.extent[:2]), tuple(position.extent[2:])
        around = [part for part in parts if _extent(part)[0] <= start and end <= _extent(part)[1]]
        if around:
            return around[-1:]
    return [part for part in parts if not is_written_out(part, place.scope)]


def _statements(code: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Those that run as a part of some statements, which the bodies of functions do not."""
    for node in code:
        yield node
        if not isinstance(node, FUNCTIONS):
            yield from _statements(each for block in blocks(node) for each in block)


def _targets(node: ast.AST) -> Iterator[ast.expr]:
    """What a statement assigns to, or changes through a method."""
    for part in own_nodes(node):
        if isinstance(part, (ast.Name, ast.Attribute, ast.Subscript)) and not isinstance(part.ctx, ast.Load):
            yield part
    if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
        name = idioms.last_name(call.func)
        first = getattr(next(iter(call.args[name == "setattr" :]), None), "value", None)
        if name in ("setattr", "add_argument", "setdefault", "putenv") and isinstance(first, str):
            yield ast.Attribute(call.func, first.lstrip("-").replace("-", "_"))
        elif name == "setattr":
            yield from call.args[:1]
        elif isinstance(call.func, ast.Attribute) and not _ONLY_SHOWS.fullmatch(name):
            yield call.func.value


class Influence:
    """Add the guesses in their order. Whatever depends on several is put down to the first."""

    def __init__(self, project: Project, files: Iterable[str]) -> None:
        self._project = project
        self._texts = {Path(file): project.text(Path(file)) for file in files}
        self._functions_called = functools.cache(lambda name: list(self._find_functions(name)))
        self._guess = 0
        self._nodes: dict[ast.AST, int] = {}  # the expressions that depend on a guess
        self._controlled: set[ast.AST] = set()  # the statements of the branches
        self._seen: set[object] = set()
        self._callers: dict[ast.AST, list[Position]] = {}
        self._pending: list[tuple[Module, Place, list[ast.expr]]] = []
        #: The attributes and keys that depend on a guess, and as ``name[]`` the dicts that hold such a key.
        self.words: dict[str, int] = {}
        self.branches: list[Branch] = []

    def place(self, position: Position) -> tuple[Module, Place] | None:
        module = self._project.load(Path(position.file)) if Path(position.file) in self._texts else None
        return (
            next(((module, place) for place in module.tree.at_line(position.line)), None) if module else None
        )

    def add(self, guess: int, stack: Sequence[Position]) -> None:
        """`stack` is where the script was, innermost first."""
        self._guess = guess
        found = [(each, known[1]) for each in stack if (known := self.place(each))]
        for (_, place), (caller, _) in zip(found, found[1:]):
            self._callers.setdefault(place.scope.node, []).append(caller)
            if place.scope.node in self._seen:  # its result is known to depend on a guess
                self._start(caller)
        if found:
            self._start(found[0][0])
        self._finish()

    def add_success(self, guess: int, stack: Sequence[Position]) -> None:
        """The guess is that a statement raises no error. It has a say in the handlers around it."""
        self._guess = guess
        for depth, (module, place) in enumerate(filter(None, map(self.place, stack))):
            for inner in module.tree.around(place):
                attempt = inner.owner
                if isinstance(attempt, ast.Try) and inner.block is attempt.body:
                    handlers = lines.recovering(attempt)
                    code: list[ast.AST] = [each for handler in handlers for each in handler.body]
                    if self._is_new((attempt, "handlers")):
                        self._control(module, place.scope, code)
                    if handlers and depth == 0:  # these are skipped then
                        for each in inner.block[inner.position + 1 :]:
                            if isinstance(each, ast.Assign) and is_written_out(each.value, place.scope):
                                self._effects(module, module.tree.places[each])
        self._finish()

    def ends_the_script(self) -> bool:
        """Whether a guess decides if a statement that raises or exits is run, other than in a handler."""
        return any(
            lines.gives_up([node])
            and not isinstance(branch.module.tree.places[node].owner, ast.ExceptHandler)
            for branch in self.branches
            for node in _statements(branch.code)
            if isinstance(node, ast.stmt)
        )

    def _finish(self) -> None:
        while self._pending:
            self._spread(*self._pending.pop())

    def in_value(self, node: ast.AST) -> int | None:
        """The first guess that the value of an expression depends on."""
        return min((self._nodes[part] for part in ast.walk(node) if part in self._nodes), default=None)

    def on_statement(self, place: Place) -> bool:
        """Whether a guess has led to a statement, or has a part in its values."""
        parts = expressions(place.statement)
        return place.statement in self._controlled or any(self.in_value(each) is not None for each in parts)

    def _is_new(self, fact: object) -> bool:
        is_new = fact not in self._seen
        self._seen.add(fact)
        return is_new

    def _start(self, position: Position) -> None:
        if found := self.place(position):
            module, place = found
            if not isinstance(place.statement, (ast.Import, ast.ImportFrom)):
                self._pending.append((module, place, running(place, position)))
            elif isinstance(place.owner, ast.Try):  # whether the import succeeds
                self._branch(module, module.tree.places[place.owner])

    def _mentioning(self, word: str) -> Iterator[tuple[Module, Place, list[ast.AST]]]:
        pattern = re.compile(rf"\b{re.escape(word)}\b")
        for path, text in self._texts.items():
            if word in text and pattern.search(text) and (module := self._project.load(path)):
                yield from ((module, *each) for each in module.tree.parts_near([word]))

    def _word(self, word: str) -> None:
        if word in self.words:
            return
        self.words[word] = self._guess
        for module, place, parts in self._mentioning(word):
            reads = (
                part
                for part in parts
                if (isinstance(part, ast.Attribute) and part.attr == word and isinstance(part.ctx, ast.Load))
                or (isinstance(part, ast.Constant) and part.value == word)
                or (
                    isinstance(part, ast.Name)
                    and part.id == word
                    and word not in place.scope.owner(word).bindings
                )
            )
            self._pending.append((module, place, list(reads)))
            if isinstance(place.statement, ast.ImportFrom):
                for alias in (alias for alias, _ in imported(place.statement) if alias.name == word):
                    self._variable(module, place.scope, alias.asname or word)

    def _variable(self, module: Module, scope: Scope, name: str) -> None:
        owner = scope.owner(name)
        if not self._is_new((owner, name)):
            return
        for node, place in module.tree.mentions(name):
            if isinstance(node.ctx, ast.Load) and place.scope.owner(name) is owner:
                self._pending.append((module, place, [node]))
        if not isinstance(owner.node, FUNCTIONS):  # other code reaches it as an attribute, or imports it
            self._word(name)

    def _change(self, module: Module, scope: Scope, target: ast.expr, in_place: bool = False) -> None:
        if isinstance(target, ast.Attribute):
            self._word(target.attr)
        elif isinstance(target, ast.Subscript):
            if isinstance(key := getattr(target.slice, "value", None), str):
                self._word(key)
                self.words.setdefault(f"{idioms.last_name(target.value)}[]", self._guess)
            else:
                self._change(module, scope, target.value, in_place=True)
        elif isinstance(target, ast.Name):
            in_place |= isinstance(target.ctx, ast.Load)
            bindings = scope.owner(target.id).bindings.get(target.id, ())
            if in_place and (
                target.id == "self" or any(isinstance(each, str) and "." not in each for each in bindings)
            ):
                return  # a method of its own, whose statements count by themselves, or a module's function
            self._variable(module, scope, target.id)
            if in_place and any(isinstance(each, ast.arg) for each in bindings):
                self._change_arguments(scope.owner(target.id))

    def _change_arguments(self, function: Scope) -> None:
        """A function changes an object that it was given."""
        name = getattr(function.node, "name", "")
        for module, place, parts in self._mentioning(name) if name and self._is_new((function, "*")) else ():
            for call in parts:
                if isinstance(call, ast.Call) and idioms.last_name(call.func) == name:
                    for argument in (*call.args, *(each.value for each in call.keywords)):
                        self._change(module, place.scope, argument, in_place=True)

    def _result(self, module: Module, function: Scope) -> None:
        if isinstance(node := function.node, FUNCTIONS) and self._is_new(node):
            if not node.name.startswith("__"):
                self._variable(module, module.tree.places[node].scope, node.name)
            for caller in self._callers.get(node, ()):
                self._start(caller)

    def _definitions(self, call: ast.Call, scope: Scope) -> Iterator[tuple[Module, Scope]]:
        """The functions that a call may run: all that have its name."""
        meanings = [each for each in scope.meanings(call.func) if each]
        if meanings and all(
            mindspore_names.is_mindspore(each) or each.startswith("builtins.") for each in meanings
        ):
            return
        for name in {idioms.last_name(call.func), *(each.rpartition(".")[2] for each in meanings)} - {""}:
            yield from self._functions_called(name)

    def _find_functions(self, name: str) -> Iterator[tuple[Module, Scope]]:
        pattern = re.compile(rf"(def|class) +{name}\b")
        for path in (path for path, text in self._texts.items() if name in text and pattern.search(text)):
            module = self._project.load(path)
            for inner in module.tree.scopes if module else ():
                if module and isinstance(inner.node, FUNCTIONS) and name == inner.called_as:
                    yield module, inner

    def _pass_on(self, call: ast.Call, scope: Scope) -> None:
        """Let the parameters that get a dependent value depend too. If it is not clear which, all do."""
        given: list[int | str | None] = [
            None if isinstance(each, ast.Starred) else number
            for number, each in enumerate(call.args)
            if self.in_value(each) is not None
        ]
        given += (each.arg for each in call.keywords if self.in_value(each.value) is not None)
        for module, function in self._definitions(call, scope) if given else ():
            parameters = [name for name, bound in function.bindings.items() if isinstance(bound[0], ast.arg)]
            parameters = [name for name in parameters if name not in ("self", "cls")]
            for each in given:
                named = (
                    parameters[each : each + 1]
                    if isinstance(each, int)
                    else [name for name in parameters if name == each]
                )
                for name in named or parameters[-2 if each is not None else 0 :]:
                    self._variable(module, function, name)

    def _effects(self, module: Module, place: Place, outside_only: bool = False) -> None:
        """All that a statement changes now depends on the guess."""
        node, scope = place.statement, place.scope
        for target in _targets(node):
            root = idioms.dotted(getattr(target, "value", target)).partition(".")[0]
            is_local = (
                isinstance(target, ast.Name)
                and isinstance(target.ctx, ast.Store)
                and scope.owner(root) is scope
            )
            is_own = root == "self" and getattr(scope.node, "name", "") == "__init__"
            if not (outside_only and (is_local or is_own)):
                self._change(module, scope, target)
        if outside_only:
            return
        if isinstance(node, DEFINITIONS):
            self._variable(module, scope, node.name)
        elif isinstance(node, ast.Return) or isinstance(
            getattr(node, "value", None), (ast.Yield, ast.YieldFrom)
        ):
            self._result(module, scope)

    def _branch(self, module: Module, place: Place) -> None:
        """A guess decides which block of a statement runs, and so whether one of them jumps away."""
        code: list[ast.AST] = [each for block in blocks(place.statement) for each in block]
        kinds = {type(each) for each in _statements(code)}
        leaves_loop = bool(kinds & {ast.Break, ast.Continue}) and not isinstance(place.statement, LOOPS)
        for outer in module.tree.around(place) if leaves_loop or ast.Return in kinds else ():
            code += outer.block[outer.position + 1 :]
            if isinstance(outer.owner, FUNCTIONS if ast.Return in kinds else LOOPS):
                break
        self._control(module, place.scope, code)

    def _control(self, module: Module, scope: Scope, code: list[ast.AST]) -> None:
        self.branches.append(Branch(module, scope, code, self._guess))
        for node in (each for each in _statements(code) if each not in self._controlled):
            self._controlled.add(node)
            self._effects(module, inner := module.tree.places[node])
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):  # called for its effects
                for home, function in self._definitions(node.value, inner.scope):
                    for each in _statements(getattr(function.node, "body")):  # noqa: B009
                        self._effects(home, home.tree.places[each], outside_only=True)

    def _spread(self, module: Module, place: Place, nodes: list[ast.expr]) -> None:
        if not (new := [each for each in nodes if each not in self._nodes]):
            return
        self._nodes.update(dict.fromkeys(new, self._guess))
        node = place.statement
        for part in own_nodes(node):
            is_lookup = isinstance(part, ast.Call) and idioms.last_name(part.func) in ("get", "getattr")
            if (
                (isinstance(part, _CHOICES) or is_lookup)
                and self.in_value(part) is not None
                and self._is_new(part)
            ):
                self.branches.append(Branch(module, place.scope, [part], self._guess))
            if isinstance(part, ast.Call):
                self._pass_on(part, place.scope)
        if not isinstance(node, DEFINITIONS):
            self._effects(module, place)
        is_fork = isinstance(node, (ast.If, *LOOPS)) or hasattr(node, "cases")
        if is_fork and self._is_new((node, "fork")):
            self._branch(module, place)
