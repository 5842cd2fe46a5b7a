"""Find MindSpore's settings in a YAML or JSON file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Callable

from ..contract.api import CONFIG_SECTIONS, SET_PARALLEL
from ..errors import InputError
from . import catalogue, jsontree, mindformers, yamltree
from .model import NOTE, CallSite, Finding, Node, Place, Reading
from .source import Source

DIALECTS = ("auto", "plain", "mindformers")
_WORDS = "|".join((*CONFIG_SECTIONS, mindformers.BASE))
_IN_YAML = re.compile(rf"""(?:{_WORDS})["']?[ \t]*:""")
_AT_THE_TOP = re.compile(rf"""^["']?(?:{_WORDS})["']?[ \t]*:""", re.MULTILINE)
_IN_JSON = re.compile(rf'"(?:{"|".join(CONFIG_SECTIONS)})"\s*:\s*\{{|"{mindformers.BASE}"')
_SPEED_UP = re.compile("speed.?up", re.IGNORECASE)


def _named_for(source: Source, key: str) -> bool:
    return bool(_SPEED_UP.search(key) and _SPEED_UP.search(os.path.basename(source.path)))


def may_hold_settings(source: Source) -> bool:
    if source.suffix != ".json":
        return bool(_IN_YAML.search(source.text))
    return bool(_IN_JSON.search(source.text)) or any(
        _named_for(source, key) or any(f'"{name}"' in source.text for name in catalogue.names_below(key))
        for key in catalogue.file_keys()
    )


def _is_ours(section: Node, name: str) -> bool:
    """Whether a mapping holds the keys of a function, and is not another tool's under the same heading."""
    keys = catalogue.names_below(name)
    known = 0
    for key in list(section.entries)[:50]:
        if key == "mode":  # many tools have one
            known += bool(re.fullmatch(r"-?\d+|.*(graph|native).*", str(section.get(key)), re.IGNORECASE))
        else:
            known += key in keys or bool(catalogue.nearest(key, keys, 0.85))
    return known >= 2 or (known == 1 and len(section.entries) <= 2)


def _documents(source: Source) -> Iterator[Node]:
    return iter([jsontree.load(source)]) if source.suffix == ".json" else yamltree.documents(source)


def _settings(source: Source) -> Node:
    """The first document with a section, or else the first. Later ones hold help texts and choices."""
    first = None
    for document in _documents(source):
        if any(word in document.entries for word in (*CONFIG_SECTIONS, mindformers.BASE)):
            return document
        if first is None or first.value is None:
            first = document
    return first or Node(None, Place(source.path))


def _plain(config: Node, sections: dict[str, str], forced: bool, named: bool) -> Reading:
    reading = Reading()
    mode = None
    for heading, function in sections.items():
        section = config.entries.get(heading)
        if not section or not section.entries:
            continue
        if forced or _is_ours(section, function):
            reading.calls.append(CallSite(function, replace(section, implied=True), mode=mode))
            mode = section.get("mode") if heading == "context" else mode
        elif named:
            cause = f"the section {heading} does not look like MindSpore's, and is not checked"
            fix = "if it is, pass --dialect plain"
            reading.findings.append(Finding(section.start, NOTE, "unchecked", cause, fix))
    return reading


def read(source: Source, dialect: str, named: bool, load: Callable[[str], Source]) -> Reading:
    """`named` says that the user asked for this very file. Raises InputError."""
    try:
        config = _settings(source)
    except InputError:
        if named or source.suffix == ".json" or _AT_THE_TOP.search(source.text):
            raise
        return Reading()  # another tool's template, with one of the words somewhere inside
    if source.suffix == ".json":
        for key in catalogue.file_keys():
            if _is_ours(config, key) or (_named_for(source, key) and named):
                return Reading([CallSite(key, config)])
    if dialect != "plain":
        try:
            config = mindformers.with_bases(config, lambda path: _settings(load(path)))
        except InputError:
            if named or mindformers.shows(config):
                raise
    forced = named and dialect != "auto"
    ours = any(_is_ours(config.entries[h], f) for h, f in CONFIG_SECTIONS.items() if h in config.entries)
    wrapped = dialect == "mindformers" or (dialect == "auto" and mindformers.shows(config))
    if not (wrapped and (ours or named)):
        return _plain(config, CONFIG_SECTIONS, forced, named)
    reading = mindformers.read(config)
    reading.calls += _plain(config, {"parallel_context": SET_PARALLEL}, forced, named).calls
    return reading
