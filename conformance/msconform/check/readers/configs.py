"""Find MindSpore's settings in a YAML or JSON file."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping

from ...analysis.nodes import Node
from ...contract import catalogue
from ...contract.api import CONFIG_SECTIONS
from ...errors import InputError
from ...files.source import JSON, Source, Span
from ...launch import rank_table
from ..events import Call, RankTable
from ..findings import NOTE, Finding
from . import jsontree, mindformers, ownkeys, sections, yamltree
from .flow import Flow
from .mindformers import bases
from .program import Program, Request

_WORDS = f"{sections.HEADINGS}|{bases.KEY}"
_IN_YAML = re.compile(rf"""(?:{_WORDS})["']?[ \t\xa0\u3000]*[:\uff1a]""")
_AT_THE_TOP = re.compile(rf"""^["']?(?:{_WORDS})["']?[ \t\xa0\u3000]*[:\uff1a]""", re.MULTILINE)
_IN_JSON = re.compile(rf"""(?:{sections.HEADINGS})["'\u201d]?\s*[:=\uff1a]?\s*(?:\{{|\Z)|"{bases.KEY}\"""")
_SECTION_IN_JSON = re.compile(rf"""(?:{sections.HEADINGS})["'\u201d]""")
_SPEED_UP = re.compile("speed.?up", re.IGNORECASE)


def _named_for(source: Source, key: str) -> bool:
    return bool(_SPEED_UP.search(key) and _SPEED_UP.search(os.path.basename(source.path)))


def _has_own_keys(source: Source, config_keys: Mapping[str, str]) -> bool:
    return any(all(part in source.text for part in place.split(".")) for place in config_keys)


def _may_hold_settings(source: Source) -> bool:
    text = source.text
    if source.language != JSON:
        return bool(_IN_YAML.search(text)) or ("run_mode:" in text and "trainer:" in text)
    heading = _SECTION_IN_JSON.search(text)
    return bool(
        _IN_JSON.search(text)
        or (f'"{rank_table.KEY}"' in text and '"rank_id"' in text)
        or (heading and sections.mentions_key(text[heading.end() : heading.end() + 200]))
    ) or any(
        _named_for(source, key) or any(f'"{name}"' in text for name in catalogue.names_below(key))
        for key in catalogue.file_keys()
    )


def concerns(source: Source, config_keys: Mapping[str, str]) -> bool:
    """Whether a file's text shows a need to parse it."""
    return _has_own_keys(source, config_keys) or _may_hold_settings(source)


def _settings(source: Source) -> Node:
    """The first document with a section, or else the first. Later ones hold help texts and choices."""
    first = None
    for document in [jsontree.load(source)] if source.language == JSON else yamltree.documents(source):
        if any(word in document.entries for word in (*CONFIG_SECTIONS, bases.KEY)):
            return document
        if first is None or first.value is None:
            first = document
    return first or Node(None, Span(source.path))


class _Config:
    def __init__(self, source: Source, config: Node, request: Request) -> None:
        self.source, self.config, self.request = source, config, request
        self.forced = request.named and request.dialect != "auto"
        self.ours = [
            heading
            for heading, function in CONFIG_SECTIONS.items()
            if heading in config.entries
            and (self.forced or sections.is_ours(config.entries[heading], function))
        ]

    def is_wrapped(self) -> bool:
        dialect = self.request.dialect
        wrapped = dialect == "mindformers" or (dialect == "auto" and mindformers.shows(self.config))
        is_whole = self.config.at("run_mode") and self.config.at("trainer") and self.config.at("use_parallel")
        return wrapped and bool(self.ours or self.request.named or is_whole)

    def findings(self, headings: list[str], wrapped: bool) -> Iterator[Finding]:
        yield from sections.wide_colons(self.source)
        yield from sections.odd_indents(self.config)
        for heading in CONFIG_SECTIONS:
            certain = (self.forced and heading == "context") or (wrapped and heading not in headings)
            yield from sections.malformed(self.config, heading, self.source, certain)
        for heading in headings:
            section = self.config.at(heading)
            if self.request.named and section and section.entries and heading not in self.ours:
                cause = f"the section {heading} does not look like MindSpore's, and is not checked"
                yield Finding(section.start, NOTE, cause, "if it is, pass --dialect plain", "unchecked")

    def program(self, profile: str) -> Program:
        flow, wrapped = Flow(), self.is_wrapped()
        headings = ["parallel_context"] if wrapped else list(CONFIG_SECTIONS)
        findings = list(self.findings(headings, wrapped))
        if wrapped:
            findings += mindformers.build_context(self.config, profile, flow)
        for heading in headings:
            if heading in self.ours and (section := self.config.entries[heading]).entries:
                flow.emit(Call(section.start, CONFIG_SECTIONS[heading], section._replace(implied=True)))
        own_keys = self.request.config_keys
        if self.forced and not wrapped:
            own_keys = {**ownkeys.flat(self.config), **own_keys}
        for call in ownkeys.calls(self.config, own_keys):
            flow.emit(call)
        return Program(self.source, flow.events or list(ownkeys.strays(self.source)), findings)


def _parse(source: Source, request: Request) -> Node | None:
    """None for a file that is not ours to read."""
    if not (request.named or concerns(source, request.config_keys)):
        return None
    try:
        config = _settings(source)
    except InputError:
        if request.named or source.language == JSON or _AT_THE_TOP.search(source.text):
            raise
        if _has_own_keys(source, request.config_keys) and sections.mentions_key(source.text):
            raise
        return None  # another tool's template, with one of the words somewhere inside
    try:
        return (
            config
            if request.dialect == "plain"
            else bases.merged(config, lambda path: _settings(request.load(path)))
        )
    except InputError:
        if request.named or mindformers.shows(config):
            raise
        return config


def read(source: Source, request: Request) -> dict[str, Program]:
    """What the file holds, by profile. Raises InputError."""
    config = _parse(source, request)
    if config is None:
        return dict.fromkeys(request.profiles, Program(source, list(ownkeys.strays(source))))
    if source.language == JSON and rank_table.KEY in config.entries and rank_table.is_one(config.plain()):
        return dict.fromkeys(request.profiles, Program(source, [RankTable(config.span, config)]))
    for key in catalogue.file_keys() if source.language == JSON else ():
        if sections.is_ours(config, key) or (_named_for(source, key) and request.named):
            return dict.fromkeys(request.profiles, Program(source, [Call(config.span, key, config)]))
    reader = _Config(source, config, request)
    return {profile: reader.program(profile) for profile in request.profiles}
