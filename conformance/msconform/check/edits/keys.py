"""The edits that a check can attach to a finding: remove a key, rename it, or give it another value.

Each takes the call and the path to a key, such as ``("jit_config", "jit_level")``. It returns None where the
edit cannot be made, as for a key that comes from ``**options`` or a value that a YAML anchor shares. With
`conditions`, which follow the word "if", the fix is an unsafe one.
"""

from __future__ import annotations

import json
from collections.abc import Sequence

from ...analysis.calls import syntax_at
from ...analysis.nodes import Node
from ...analysis.statements import is_pure
from ...text import literal
from ..events import Call
from ..findings import Edit, Fix
from ..job import Job
from .call_text import CallText, lost_comments
from .statements import layout, replaced


def _written_here(call: Call, path: Sequence[str]) -> Node | None:
    """The key's value, if the key stands in the call or the config itself."""
    node = call.keywords.at(*path)
    return node if node and not node.implied and (not call.syntax or syntax_at(call.syntax, path)) else None


def rename_key(call: Call, path: Sequence[str], name: str, conditions: Sequence[str] = ()) -> Fix | None:
    node, siblings = _written_here(call, path), call.keywords.at(*path[:-1])
    if not (node and siblings) or name in siblings.entries:
        return None
    span = node.start
    quotes = span.end_column - span.column - len(path[-1])
    if quotes not in (0, 2) or span.line != span.end_line:
        return None
    word = span._replace(column=span.column + quotes // 2, end_column=span.end_column - quotes // 2)
    return Fix((Edit(word, name),), tuple(conditions), is_local=True, keys=frozenset([span]))


def replace_value(
    call: Call, path: Sequence[str], value: object, job: Job, conditions: Sequence[str] = ()
) -> Fix | None:
    node = _written_here(call, path)
    if node is None:
        return None
    if not call.syntax:
        source, span = job.program.source, node.span
        if node.origin or node.children() or span.path != source.path or span.line != span.end_line:
            return None
        if source.lines[span.line - 1][span.column - 1 : span.column] in ("&", "*", "!", ""):
            return None
    text = literal(value) if call.syntax else json.dumps(value, ensure_ascii=False)
    return Fix((Edit(node.span, text),), tuple(conditions), is_local=True, keys=frozenset([node.start]))


def remove_key(call: Call, path: Sequence[str], job: Job, conditions: Sequence[str] = ()) -> Fix | None:
    """For Python only. A call that is left with no argument goes too."""
    node, module = _written_here(call, path), job.program.module
    if not (node and module and call.syntax) or call.syntax.args:
        return None
    tree = module.tree
    place, here = tree.place_of(call.syntax), layout(tree, call.syntax)
    if not is_pure(syntax_at(call.syntax, path) or call.syntax, place.scope if place else tree.script.scope):
        conditions = [*conditions, f"the value of {path[-1]} need not be evaluated"]
    old = CallText(here.text)
    new = old.without(path)
    comments = lost_comments(old, [] if new.is_empty else [new.text])
    if not (new.is_empty or comments):
        edits = [Edit(here.span, new.text)]
    elif not place or (comments and not here.is_alone):
        return None
    else:
        needs_a_statement = not here.is_alone or (place.owner and len(place.block) == 1)
        kept = [new.text] if not new.is_empty else ["pass"] if needs_a_statement else []
        edits = list(replaced(layout(tree, place.statement), kept, [], comments))
    return Fix(tuple(edits), tuple(conditions), keys=frozenset([node.start]))
