"""The sections of a config: whether they are MindSpore's, and whether they are well formed."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator

from ...analysis.nodes import UNKNOWN, Node
from ...contract import catalogue
from ...contract.api import CONFIG_SECTIONS
from ...files.source import Source
from ...text import nearest, shown
from ..findings import ERROR, NOTE, Finding

HEADINGS = "|".join(CONFIG_SECTIONS)
_WIDE_COLON = re.compile(rf"^[\"']?({HEADINGS})[\"']?[ \t\xa0\u3000]*\uff1a", re.MULTILINE)
_ODD_SPACES = "\xa0\u3000"
_SLIPS = (
    (r"\uff1a", "replace the full-width colon with a plain one and a space"),
    (f"[{_ODD_SPACES}]", "replace the no-break or full-width space with a plain one"),
    (r"\w:\S", "put a space after the colon"),
    (r"\w ?=", "write KEY: VALUE"),
    (r"^\[", "remove the dashes before its keys"),
)


@functools.cache
def telling_keys() -> frozenset[str]:
    """The keys that other tools are unlikely to have."""
    return frozenset(name for name in catalogue.key_names() if "_" in name)


def mentions_key(text: str) -> bool:
    words = set(re.findall(r"\w+", text))
    return not words.isdisjoint(telling_keys()) or bool(
        re.search(r"\bmode\W{1,5}([01]\b|GRAPH|PYNATIVE)", text)
    )


def is_mode(value: object) -> bool:
    """Many tools have a key mode."""
    return bool(re.fullmatch(r"-?\d+|.*(graph|native).*", str(value)[:100], re.IGNORECASE))


def is_ours(section: Node, name: str) -> bool:
    """Whether a mapping holds the keys of a function, and is not another tool's under the same heading."""
    keys = catalogue.names_below(name)
    known = 0
    for key in list(section.entries)[:50]:
        known += is_mode(section.get(key)) if key == "mode" else key in keys or bool(nearest(key, keys, 0.85))
        if known == 2:
            return True
    return known == 1 and len(section.entries) <= 2


def wide_colons(source: Source) -> Iterator[Finding]:
    """A heading with a full-width colon is no key, so YAML may accept the file without the section."""
    for match in _WIDE_COLON.finditer(source.text) if "\uff1a" in source.text else ():
        if mentions_key(source.text[match.end() : match.end() + 2000]):
            cause = f"{match[1]} is no section, since its colon is a full-width one"
            yield Finding(source.span(*match.span()), ERROR, cause, _SLIPS[0][1], "wrong-type")


def odd_indents(config: Node) -> Iterator[Finding]:
    """A no-break space is no indentation to YAML, so such a key silently leaves its section."""
    for key, node in config.entries.items() if config.entries.keys() & CONFIG_SECTIONS else ():
        if str(key)[:1] in tuple(_ODD_SPACES) and mentions_key(f"{key}: {node.plain()}"):
            cause = f"{shown(key.strip())} is in no section, since it is not indented with plain spaces"
            yield Finding(node.start, ERROR, cause, _SLIPS[1][1], "wrong-type")
            return


def malformed(config: Node, heading: str, source: Source, certain: bool) -> Iterator[Finding]:
    """A section whose body is no mapping. `certain` says that the file is for MindSpore."""
    section = config.at(heading)
    if not section or section.entries:
        return
    if section.value is UNKNOWN:
        body = "\n".join(source.lines[section.span.line - 1 : section.span.end_line])
        if certain or mentions_key(body) or (heading == "context" and "!" in body):
            cause = f"the section {heading} has a custom tag or is a placeholder, and is not checked"
            yield Finding(section.start, NOTE, cause, "write it as a plain mapping", "unchecked")
    elif section.value not in (None, {}) and (certain or mentions_key(str(section.plain()))):
        cause = f"the section {heading} is {shown(section.plain())}, not a mapping"
        text = section.value if isinstance(section.value, str) else "[" * isinstance(section.value, list)
        fix = next((hint for pattern, hint in _SLIPS if re.search(pattern, text)), "write its keys below it")
        yield Finding(section.span, ERROR, cause, fix, "wrong-type")
