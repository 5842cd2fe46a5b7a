"""Find the jobs that a shell script starts, and the variables that it gives them. It is never run."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from typing import Callable

from ....analysis.conditions import Test
from ....analysis.nodes import UNKNOWN, Node
from ....contract import catalogue
from ....errors import InputError
from ....files.source import Source
from ...events import Export, Launch, Opaque
from ...findings import NOTE, Finding
from ..flow import Flow, Fork
from ..program import Program, Request
from .jobs import Jobs
from .words import Syntax, Words, text, walk

_PROGRAM = re.compile(r"(^|/)(python[\d.]*|msrun|mpirun|mpiexec|pytest)$|\.(py|sh)$|(?i:^\$\{?python)")
_ASSIGNMENT = re.compile(r"""(["']?)([A-Za-z_]\w*)=""")
_EXPORTS = re.compile(r"export(?! +-n)\b|(declare|typeset|local) +-\w*x")
_UNEXPORTS = re.compile(r"export +-n|(declare|typeset) +\+\w*x")
_EXPORTED = re.compile(r"(?:^|[;&]|then|do)[ \t]*export[ \t]+(?![ \t]*-n)([^#;&|\n]*)", re.MULTILINE)
_EXPORTS_ALL = re.compile(r"(?<!\S)([-+])(?:[a-z]*a|[a-z]*o +allexport)")  # among the options of set
_ASSIGNS = re.compile(r"(let|read|eval|printf +-v)\s|\(\(")
#: Commands that start nothing which could import MindSpore.
_PLAIN = re.compile(r"echo|printf|cd|mkdir|rm|cp|mv|ln|cat|ls|pwd|set|ulimit|sleep|let|read|shift|true|:")
_PASSED_BY = {"mpirun": ("-x",), "docker": ("-e", "--env"), "podman": ("-e", "--env")}
_STATEMENTS = ("command", "declaration_command", "variable_assignment", "redirected_statement")
_INERT = ("comment", "test_command", "heredoc_redirect", "file_redirect")


def _describe(node: Syntax) -> Callable[[], Test]:
    def work_out() -> Test:
        written = text(node)[:1000]
        return Test(written, frozenset(re.findall(r"\$\{?(\w+)", written)), "version" in written.lower())

    return work_out


class _Walk:
    def __init__(self, source: Source, words: Words, ranks: int | None) -> None:
        self.words = words
        self.jobs = Jobs(words, ranks)
        self.flow = Flow()
        self.exported = set(re.findall(r"(?<![$\w{])\w+", " ".join(_EXPORTED.findall(source.text))))
        self.exports_all = False

    def block(self, nodes: Iterable[Syntax]) -> None:
        for node in nodes:
            if node.type not in _INERT:
                getattr(self, f"on_{node.type}", self.children)(node)

    def children(self, node: Syntax) -> None:
        self.block(node.named_children)

    def value(self, node: Syntax) -> Node:
        tested = frozenset(name for each in self.flow.guards.conditions() for name in each.test.operands)
        return self.words.value(node, tested)

    def export(self, node: Syntax) -> None:
        """An assignment, or a word of that form."""
        assignment = _ASSIGNMENT.match(text(node))
        if not (assignment and catalogue.is_variable(name := assignment[2])):
            return
        whole = self.words.span(node)
        start = whole.column + len(assignment[1])
        if node.type == "variable_assignment":
            given = node.child_by_field_name("value")
            value = self.value(given) if given else Node("", whole._replace(column=whole.end_column))
            written = self.jobs.texts.text(given)
        else:
            word = self.value(node).value
            rest = whole._replace(column=start + len(name) + 1)
            value = Node(word.partition("=")[2] if isinstance(word, str) else UNKNOWN, rest)
            written = self.jobs.texts.text(node).partition("=")[2]
        span = whole._replace(column=start, end_line=whole.line, end_column=start + len(name))
        self.flow.emit(Export(span, name, value, written))

    def on_declaration_command(self, node: Syntax) -> None:
        for child in node.named_children:
            name = text(child).partition("=")[0]
            if _UNEXPORTS.match(text(node)):
                self.exported.discard(name)
                self.remove(child, name)
            elif _EXPORTS.match(text(node)):
                self.exported.add(name)
                self.export(child)

    def remove(self, node: Syntax, name: str) -> None:
        if catalogue.is_variable(name):
            self.flow.emit(Export(self.words.span(node), name, None))

    def assign_unknown(self, node: Syntax) -> None:
        """A command such as ``let DEVICE_ID++`` may change each exported variable that it names."""
        span = self.words.span(node)
        for name in dict.fromkeys(re.findall(r"(?<![$\w{])\w+", text(node))):
            if name in self.exported and catalogue.is_variable(name):
                self.flow.emit(Export(span, name, Node(UNKNOWN, span)))

    def on_compound_statement(self, node: Syntax) -> None:
        (self.assign_unknown if _ASSIGNS.match(text(node)) else self.children)(node)

    def env(self, parts: list[Syntax], words: tuple[str, ...]) -> list[Syntax]:
        """Follow the options of ``env``, and return its assignments."""
        assignments, is_reading = [], False
        for part, word, previous in zip(parts, words, ("", *words)):
            if not is_reading:
                is_reading = word.rpartition("/")[2] == "env"
            elif previous in ("-u", "--unset") or word.startswith(("-u", "--unset=")):
                self.remove(part, re.sub("^(-u|--unset=)", "", word))
            elif word in ("-", "-i", "--ignore-environment"):
                for name in sorted(self.exported):
                    self.remove(part, name)
            elif "=" in word:
                assignments.append(part)
            else:
                is_reading = word.startswith("-")
        return assignments

    def on_variable_assignment(self, node: Syntax) -> None:
        if self.exports_all or text(node.children[0]) in self.exported:
            self.export(node)

    def on_unset_command(self, node: Syntax) -> None:
        for child in node.named_children:
            self.remove(child, text(child))

    def on_command(self, node: Syntax) -> None:
        parts = node.named_children
        prefix = [part for part in parts if part.type == "variable_assignment"]
        parts = [part for part in parts if part.type not in ("variable_assignment", *_INERT)]
        if prefix and parts and re.search(rb"(?<!\\)\n", self.between(prefix[-1], parts[0])):
            self.block(prefix)  # the parser takes a line of assignments for the start of the next line
            prefix = []
        words = tuple(text(part).strip("\"'") for part in parts) or ("",)
        if words[0] in ("exit", "return", "break", "continue"):
            self.flow.leave(words[0])
        if words[0] == "set" and (signs := _EXPORTS_ALL.findall(text(node))):
            self.exports_all = signs[-1] == "-"
        if _ASSIGNS.match(text(node)):
            self.assign_unknown(node)
        if _PLAIN.fullmatch(words[0]):
            return
        history = self.flow.history
        flags = [flag for word in words[:3] for flag in _PASSED_BY.get(word.rpartition("/")[2], ())]
        prefix += self.env(parts, words)
        prefix += (part for part, previous in zip(parts, ("", *words)) if previous in flags)
        for part in prefix:
            self.export(part)
        if any(map(_PROGRAM.search, words)):
            tested = [each.test.text for each in self.flow.guards.conditions()]
            # A loop's second round starts the same job as the first.
            plan = None if self.flow.guards.repeat else self.jobs.plan(node, parts, self.flow.history, tested)
            self.flow.emit(Launch(self.words.span(node), words, plan))
        elif self.flow.events:
            self.flow.emit(Opaque(self.words.span(node)))
        self.flow.history = history  # those variables were for this command alone

    def between(self, left: Syntax, right: Syntax) -> bytes:
        return self.words.data[left.end_byte : right.start_byte]

    def on_subshell(self, node: Syntax) -> None:
        history = self.flow.history
        self.children(node)
        self.flow.history = history

    on_function_definition = on_command_substitution = on_subshell

    def on_list(self, node: Syntax) -> None:
        """``a && b || c``, which nests to the left."""
        rest = []
        while node.type == "list":
            rest.append(node.children)
            node = node.children[0]
        self.block([node])
        for parts in reversed(rest):
            fork = Fork(self.flow)
            with fork.arm(_describe(node), parts[1].type == "&&"):
                self.block([node := parts[-1]])
            fork.join()

    def on_if_statement(self, node: Syntax) -> None:
        fork = Fork(self.flow)
        clauses = [child for child in node.children if child.type in ("elif_clause", "else_clause")]
        for clause in (node, *clauses):
            body = [child for child in clause.named_children if child not in clauses[-1:]]
            body = [child for child in body if child.type != "elif_clause"]
            if clause.type == "else_clause" or not body:
                self.block(body)
                continue
            with fork.arm(_describe(body[0])):
                self.block(body)
        fork.join()

    def on_case_statement(self, node: Syntax) -> None:
        fork = Fork(self.flow)
        subject = _describe(node.named_children[0])()
        for item in node.named_children[1:]:
            with fork.arm(partial(subject._replace, text=f"{subject.text} {item.start_byte}")):
                self.children(item)
        fork.join()

    def on_do_group(self, node: Syntax) -> None:
        self.flow.loop(partial(self.children, node), None)

    def on_ERROR(self, node: Syntax) -> None:
        with self.flow.guarded(self.flow.guards._replace(unused="this part of the script may be misread")):
            self.children(node)


def read(source: Source, request: Request) -> Program:
    """Raises InputError."""
    words = Words(source)
    script = _Walk(source, words, request.ranks)
    try:
        script.children(words.root)
    except RecursionError:
        raise InputError(source.path, "nested too deeply to be read") from None
    events = script.flow.events
    if events and not any(isinstance(event, Launch) for event in events):
        script.flow.emit(Launch([each for each in events if isinstance(each, Export)][-1].span))
    program = Program(source, events)
    if words.root.has_error:
        flaw = next((node for node in walk(words.root) if node.is_error or node.is_missing), words.root)
        cause = "the shell syntax here is not understood, so some variables may not be checked"
        advice = "see whether bash -n accepts the script"
        program.findings.append(
            Finding(words.span(flaw), NOTE, cause, advice, "unchecked", advisory=not request.named)
        )
    if source.has_silencer:
        program.statements = [words.span(node) for node in walk(words.root) if node.type in _STATEMENTS]
    return program
