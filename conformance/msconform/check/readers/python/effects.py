"""The events of one call, name, import or assignment."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from ....analysis import idioms, mindspore_names, operators, wrappers
from ....analysis.calls import Site
from ....analysis.evaluation import ENVIRON, Evaluator
from ....analysis.nodes import UNKNOWN, Node
from ....analysis.scopes import Scope, imported
from ....analysis.script import Script
from ....contract import catalogue
from ...events import Call, Event, Export, Import, Lookup, Opaque, Read, Start, Unchecked, Use, VaryingName

_BACKENDS = {"hccl": "Ascend", "nccl": "GPU", "mccl": "CPU"}
_WRITERS = ("os.putenv", f"{ENVIRON}.setdefault")
_REMOVERS = ("os.unsetenv", f"{ENVIRON}.pop")


def of_import(statement: ast.Import | ast.ImportFrom, script: Script) -> Iterator[Event]:
    for alias, dotted in imported(statement):
        if mindspore_names.is_mindspore(dotted):
            span = script.span(alias if hasattr(alias, "lineno") else statement)  # Python 3.9 has no place
            yield Import(script.span(statement))
            if name := mindspore_names.looked_up(dotted):
                yield Lookup(span, name, name.count(".") + 1, "import")


def lacked_in_import(
    statement: ast.Import | ast.ImportFrom, script: Script, lacked: frozenset[str]
) -> Iterator[Event]:
    """`lacked` are the words that `lacked_names` has found in the text."""
    is_from = isinstance(statement, ast.ImportFrom)
    for alias, dotted in imported(statement):
        parts = dotted.split(".")
        if mindspore_names.is_mindspore(dotted) and not lacked.isdisjoint(parts):
            is_whole = not hasattr(alias, "lineno") or not lacked.isdisjoint(parts[:-1])
            span = script.span(statement if is_whole else alias)
            yield VaryingName(span, dotted, len(parts), True, len(parts) - is_from)


def lacked_in_name(node: ast.expr, scope: Scope, script: Script, lacked: frozenset[str]) -> Iterator[Event]:
    written = idioms.dotted(node).split(".")[1:]
    if not lacked.isdisjoint(written) and mindspore_names.is_mindspore(dotted := scope.meaning(node) or ""):
        yield VaryingName(script.span(node), dotted, len(written))


def _export(name: Node, value: Node | None) -> Iterator[Event]:
    if isinstance(name.value, str) and catalogue.is_variable(name.value):
        yield Export(name.span, name.value, value)
    elif value and name.value is UNKNOWN:
        yield Unchecked(name.span, "the name of this variable is not known here", "write it out")


def of_assignment(target: ast.expr, value: ast.expr | None, evaluator: Evaluator) -> Iterator[Event]:
    """With no value, the target is deleted."""
    if isinstance(target, ast.Subscript) and evaluator.scope.meaning(target.value) == ENVIRON:
        yield from _export(evaluator.node(target.slice), evaluator.node(value) if value else None)


def _of_environment(function: str, node: ast.Call, evaluator: Evaluator) -> Iterator[Event]:
    if function in _WRITERS and len(node.args) == 2:
        yield from _export(*map(evaluator.node, node.args))
    elif function in _REMOVERS and node.args:
        yield from _export(evaluator.node(node.args[0]), None)
    elif function == f"{ENVIRON}.update":
        for table in (*map(evaluator.node, node.args), evaluator.keywords(node)):
            for name, value in table.entries.items():
                yield from _export(Node(name, value.start), value)
            if table.open or not isinstance(table.value, dict):
                yield from _export(Node(UNKNOWN, table.span), table)


def _call(function: str, node: ast.Call, evaluator: Evaluator) -> Call:
    keywords = evaluator.keywords(node)
    positional = []
    for argument in node.args:
        if isinstance(argument, ast.Starred):  # the places of the rest are not known
            keywords = keywords._replace(open=True)
            break
        positional.append(evaluator.node(argument))
    kind = Read if function in catalogue.getters() else Call
    return kind(keywords.span, function, keywords, tuple(positional), node)


def _functions(node: ast.expr, scope: Scope) -> set[str | None]:
    return {mindspore_names.function(each or "") for each in scope.meanings(node)}


def is_function(node: ast.expr, scope: Scope) -> bool:
    return None not in _functions(node, scope)


def of_name(site: Site, node: ast.expr, script: Script) -> Iterator[Event]:
    if isinstance(node, ast.Attribute) and (
        name := mindspore_names.looked_up(site.scope.meaning(node) or "")
    ):
        yield Lookup(
            script.span(node), name, idioms.dotted(node).count("."), "value" if site.node is node else "call"
        )
    if site.node is node and (function := next(filter(None, _functions(node, site.scope)), None)):
        cause = f"{function} is passed on as a value, so its arguments are not checked"
        yield Unchecked(script.span(node), cause, "call it directly")


def of_method(site: Site, evaluator: Evaluator) -> Iterator[Event]:
    """A call of something that is no import, in a script that may use AutoParallel."""
    node = site.node
    if method := wrappers.method_named(node.func):
        if wrappers.is_wrapper(node.func.value, site.scope) and not evaluator.guards.must_fail:
            yield _call(method, node, evaluator)
        elif values := len(node.args) + len(node.keywords):
            cause = (
                f"this may be {method.partition('auto_parallel.')[2]}, whose arguments are not checked here"
            )
            yield Unchecked(evaluator.script.span(node), cause, "msconform dry-run sees it", values)


def of_call(site: Site, evaluator: Evaluator) -> Iterator[Event]:
    node, script = site.node, evaluator.script
    meanings = site.scope.meanings(node.func)
    functions = _functions(node.func, site.scope)
    yield from of_name(site, node.func, script)
    if function := next(filter(None, functions), None):
        values = max(1, len(node.args) + len(node.keywords))
        if evaluator.guards.must_fail:
            yield Unchecked(script.span(node), "a test expects this call to raise", "leave it", values)
        elif len(functions) == 1:
            yield _call(function, node, evaluator)
        else:
            name = idioms.dotted(node.func).partition(".")[0]
            cause = f"{name} may not be MindSpore's here, so this call is not checked"
            yield Unchecked(script.span(node), cause, f"import {name} by name, and bind it only once", values)
            yield Opaque(script.span(node))
    elif all(mindspore_names.starts_backend(each or "") for each in meanings):
        backend = next(map(evaluator.node, (*node.args, *(each.value for each in node.keywords))), None)
        yield Start(script.span(node), _BACKENDS.get(str(backend and backend.value)))
    elif any(mindspore_names.is_mindspore(each or "") for each in meanings):
        is_private = any("._context" in str(each) for each in meanings)  # the object behind set_context
        if is_private:
            yield Opaque(script.span(node))
        elif not all(operators.is_inert(each or "") for each in meanings):
            yield Use(script.span(node), all(operators.call_starts_backend(each or "") for each in meanings))
    elif (meaning := site.scope.meaning(node.func) or "").startswith("os."):
        yield from _of_environment(meaning, node, evaluator)
    elif idioms.may_set_up(f"{meaning}("):
        yield Opaque(script.span(node))
