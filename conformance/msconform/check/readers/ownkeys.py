"""Settings that a project keeps in a layout of its own, outside the usual sections."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...analysis.nodes import Node
from ...contract import catalogue
from ...contract.api import SET_CONTEXT, SET_PARALLEL
from ...files.source import Source
from ..events import Call, Unchecked
from . import sections

_KEY = re.compile(r"\n[ \t]*[\"']?(\w+)[\"']?[ \t]*:")
_MODES = ("mode: 0", "mode: 1")
_SIGNS = ("device_target", "device_id", "parallel_mode", *_MODES)
ADVICE = "say where the keys are in [tool.msconform.config-keys]"


def flat(config: Node) -> dict[str, str]:
    """The top-level keys that have the name of one of MindSpore's, in the form of `config-keys`."""
    found = {}
    for name, node in config.entries.items():
        for function in (SET_CONTEXT, SET_PARALLEL):
            if name in catalogue.names_below(function) and (name != "mode" or sections.is_mode(node.plain())):
                found[name] = f"{function}.{name}"
    return found


def _put(entries: dict[Any, Node], path: list[str], node: Node) -> None:
    if not path:
        entries.update(node.entries)
    elif len(path) == 1:
        entries[path[0]] = node
    else:
        holder = entries.get(path[0]) or Node({}, node.span, node.key_span)
        entries[path[0]] = holder = holder._replace(value=dict(holder.entries))
        _put(holder.value, path[1:], node)


def calls(config: Node, config_keys: Mapping[str, str]) -> Iterator[Call]:
    """One call for each function that the config has keys of. A key with no value is left to its default."""
    found: dict[str, dict[Any, Node]] = {SET_CONTEXT: {}}  # the mode comes before what depends on it
    for place, name in config_keys.items():
        node, key = config.at(place) or config.at(*place.split(".")), catalogue.every_key()[name]
        if node and node.value is not None:
            _put(found.setdefault(key.function, {}), list(key.path), node)
    for function, entries in found.items():
        if entries:
            span = min(node.start for node in entries.values())
            is_open = bool(catalogue.every_key()[function].required)  # the script may give the others
            yield Call(span, function, Node(entries, span, open=is_open, implied=True))


def strays(source: Source) -> Iterator[Unchecked]:
    """The keys with MindSpore's names in a file that has no section. Later documents are help texts."""
    text = "\n" + source.text
    if not any(sign in text for sign in _SIGNS):
        return
    later = re.compile(r"\n---").search(text, text.find(":"))
    for match in _KEY.finditer(text, 0, later.start() if later else len(text)):
        if match[1] in sections.telling_keys() or text.startswith(_MODES, match.start(1)):
            span = source.span(match.start(1) - 1, match.end(1) - 1)
            yield Unchecked(span, f"{match[1]} stands in no section that is known to be MindSpore's", ADVICE)
