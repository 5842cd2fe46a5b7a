"""Words for a refusal: what is wrong, and what to write instead."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...analysis.nodes import Node
from ...contract import api, words
from ...contract.constraints import type_name
from ...contract.keys import Key
from ...contract.releases import VERSIONS, position, span, version_of
from ...contract.verdict import Refusal, refusals
from ...files.source import JSON, LANGUAGES, YAML
from ...text import choose, nearest, shown
from ..findings import Edit, Fix
from ..readers.program import Program

_LISTED_KEYS = 10


def label(path: Sequence[Any]) -> str:
    """A key as the user would point to it: ``jit_config.jit_level``, ``dataset_strategy[0]``."""
    plain = (isinstance(part, str) and re.fullmatch(r"\w{1,60}", part) for part in path)
    parts = (f".{part}" if is_plain else f"[{shown(part)}]" for part, is_plain in zip(path, plain))
    return "".join(parts).removeprefix(".")


def written(node: Node, program: Program) -> str:
    """A value as the user spelt it, if that is short."""
    span = node.span
    source = program.text_of(span)
    if span.line != span.end_line or span.end_column - span.column > 60:
        return shown(node.plain())
    return source.lines[span.line - 1][span.column - 1 : span.end_column - 1]


def releases(name: str, profile: str) -> str:
    """When a key or function that a profile lacks came or went, and what to do."""
    history = api.history(name)
    closest = min(history, key=lambda other: abs(position(other) - position(profile)))
    if position(closest) > position(profile):
        return f"it was added in {version_of(closest)}; upgrade, or remove it"
    replacement = history[closest].replacement
    gone = VERSIONS[position(closest) + 1]
    return f"it was removed in {gone}; " + (f"use {replacement}" if replacement else "remove it")


def for_unknown(name: object, container: Key | None, profile: str) -> str:
    keys = [key for key, child in container.children.items() if not child.is_left_out] if container else []
    homes = [key for key in api.keys(profile).values() if key.path[-1:] == (name,)]
    homes = [key for key in homes if not key.is_left_out]
    # A key of the same function is the likelier, and a positional parameter's name says little.
    homes = [key for key in homes if container and key.function == container.function] or [
        key for key in homes if key.lineage()[0].parameters is None
    ]
    close = nearest(name, keys, 0.85 if homes else 0.7)
    if close:
        return f"did you mean {close}?"
    if homes and (home := homes[0].parent):
        inside = "the file named by " * home.names_file
        return f"it belongs in {inside}{label(home.path) or home.function}"
    if later := nearest(name, container.absent_children if container else (), 0.85):
        return f"did you mean {later}, of another release?"
    return (
        f"the keys are {', '.join(keys)}" if 0 < len(keys) <= _LISTED_KEYS else "check its name, or remove it"
    )


def _expected(refusal: Refusal) -> str:
    if refusal.kind == "type":
        return words.types(refusal.constraints, article=True)
    return words.limit(refusal.constraints, refusal.keyword)


def _is_config(node: Node) -> bool:
    return LANGUAGES.get(os.path.splitext(node.span.path)[1].lower()) in (YAML, JSON)


def _spelt(fix: str, node: Node) -> str:
    """Python has True, where YAML and JSON have true."""
    return fix.lower() if _is_config(node) else fix


def _bare_word(refusal: Refusal, node: Node) -> str | None:
    """The value that is meant by a word such as ON, which YAML has read as a bool."""
    if not (node.bare and isinstance(node.value, bool)) or node.bare.lower() in ("true", "false"):
        return None
    spellings = (node.bare, node.bare.upper(), node.bare.lower())
    return next((each for each in spellings if not refusals(refusal.constraints.schema, each)), None)


def quoting(refusal: Refusal, node: Node) -> Fix | None:
    """A word with an anchor or a tag, or one that an alias names, is left alone."""
    word, span = _bare_word(refusal, node), node.span
    if word and not node.origin and (span.end_line, span.end_column) == (span.line, span.column + len(word)):
        return Fix((Edit(span, shown(word)),), is_local=True, keys=frozenset([node.start]))
    return None


def _respelt(refusal: Refusal, node: Node) -> str:
    """The fix for a value that is right but for its quotes or its type."""
    value = node.plain()

    def takes(other: object) -> bool:
        return not refusals(refusal.constraints.schema, other)

    if word := _bare_word(refusal, node):
        return f"YAML reads a bare {node.bare} as {value}; quote it: {shown(word)}"
    if isinstance(value, list) and takes(
        tuple(tuple(item) if isinstance(item, list) else item for item in value)
    ):
        wrapper = "; MindFormers makes them of lists from its release 1.5 on (--dialect mindformers)"
        return "write tuples" + wrapper * _is_config(node)
    if isinstance(value, tuple) and takes(list(value)):
        return f"write {shown(list(value))}"
    if node.bare == "None":
        return "YAML reads a bare None as text; remove the key"
    if isinstance(value, (int, float)) and "enum" in refusal.constraints.schema and takes(str(value)):
        return f"quote it: {shown(str(value))}"
    if isinstance(value, str) and refusal.kind == "type":
        for other in (True, False, *([int(value)] if re.fullmatch("-?[0-9]{1,20}", value) else ())):
            if str(other).lower() == value.lower() and takes(other):
                return _spelt(f"write {other}, without quotes", node)
    return ""


def _example(refusal: Refusal, node: Node, key: Key | None) -> str:
    for schema in (refusal.constraints.schema, key.schema if key else {}):
        if "enum" in schema:
            return choose(refusal.value, schema["enum"])
        if "const" in schema:
            return f"use {shown(schema['const'])}"
        if refusal.keyword in ("minimum", "maximum"):
            return f"use {schema[refusal.keyword]} or {'more' if refusal.keyword == 'minimum' else 'less'}"
        if schema.get("type") == "boolean":
            return _spelt("use True or False", node)
        if schema.get("examples") and not isinstance(refusal.value, dict):
            return f"use a value such as {shown(schema['examples'][0])}"
    return "change it, or remove the key"


def _for_type(subject: str, refusal: Refusal, node: Node, key: Key | None) -> tuple[str, str]:
    """For a value of which only the type is known."""
    taken = refusal.constraints.python_types
    expected = words.types(refusal.constraints, article=True) or "of another type"
    kind = type_name(refusal.value)
    cause = f"{subject} must be {expected}, but this is {'an' if kind == 'int' else 'a'} {kind}"
    if node.symbol.startswith("$") and kind == "str":
        cause += f" whenever {node.symbol[1:]} is set"
    if refusal.constraints.json_types and taken[0] in ("int", "float"):
        return cause, f"wrap it in {taken[0]}(...)"
    return cause, _example(replace(refusal, value=None), node, key)


def for_value(subject: str, refusal: Refusal, node: Node, key: Key | None) -> tuple[str, str]:
    """The cause and the fix for a value of the wrong type, or a wrong one of the right type."""
    if node.kind:
        return _for_type(subject, refusal, node, key)
    value, expected = shown(node.plain()), _expected(refusal)
    message = refusal.constraints.hint
    if refusal.kind == "type" and expected:
        kind = "" if node.value is None else f"the {type_name(node.value)} "
        cause = f"{subject} must be {expected}, not {kind}{value}"
    elif expected and not message:
        cause = f"{subject} must be {expected}, not {value}"
    elif isinstance(node.value, dict) and message:
        return f"{subject}: {message}", "change or remove one of these keys"
    else:
        return f"{subject} cannot be {value}", _respelt(refusal, node) or message or _example(
            refusal, node, key
        )
    return cause, _respelt(refusal, node) or _example(refusal, node, key)


def accepted_in(profiles: Sequence[str]) -> str:
    return f"it is accepted in {span(profiles)}"
