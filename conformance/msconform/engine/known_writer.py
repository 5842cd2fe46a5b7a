"""Write a known-deviations file. Whatever has not changed keeps its bytes: comments, quotes, layout."""

from __future__ import annotations

import contextlib
import re
import textwrap
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError
from ..files import yamlfile
from ..files.reading import BYTE_ORDER_MARK, MAX_BYTES, read_bytes, read_text, yaml_encoding
from ..files.writing import write_atomically
from .known import FORMAT, NO_REASON, Entry, existing
from .records import Report

_Edit = tuple[int, int, str]  # replace the text from here to there by this


class _Dumper(yaml.SafeDumper):
    """Quotes each text that `yamlfile` would not read back as that text."""


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style = None if yamlfile.is_plain_text(text) and text.isprintable() else '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


def _dump(data: object, indent: int = 0) -> str:
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)
    return textwrap.indent(text, " " * indent)


def _pairs(node: Any) -> dict[str, tuple[Any, Any]]:
    return (
        {key.value: (key, value) for key, value in node.value} if isinstance(node, yaml.MappingNode) else {}
    )


def _end(text: str, node: Any) -> int:
    """The start of the line after a node. A block's own end lies behind the comments that follow it."""
    while isinstance(node, yaml.CollectionNode) and node.value and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return text.index("\n", len(text[: node.end_mark.index].rstrip())) + 1


def _replacing(text: str, key: Any, value: Any, new: str) -> _Edit:
    """Replace the lines of a key and its value. The comments on them are kept, above what is new."""
    start, end = key.start_mark.index - key.start_mark.column, _end(text, value)
    return start, end, "".join(_comments(text[start:end], key.start_mark.column)) + new


def _comments(text: str, indent: int) -> Iterator[str]:
    """What the tokens leave over."""
    spans = []
    with contextlib.suppress(yaml.YAMLError):
        spans = [(token.start_mark.index, token.end_mark.index) for token in yaml.scan(text)]
    for (_, start), (end, _) in zip(spans, spans[1:]):
        yield from (f"{' ' * indent}{comment}\n" for comment in re.findall("#.*", text[start:end]))


def _edits(text: str, old: dict[str, Entry], new: dict[str, Entry]) -> Iterator[_Edit]:
    heading, block = _pairs(yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))["deviations"]
    listed = _pairs(block)
    added = {case: entry for case, entry in new.items() if case not in old}
    if not listed or block.flow_style:
        yield _replacing(text, heading, block, _dump({"deviations": new}))
        return
    for case, (key, value) in listed.items():
        if case not in new:
            yield _replacing(text, key, value, "")
        elif new[case] != old[case] and (value.flow_style or "instead" not in _pairs(value)):
            yield _replacing(text, key, value, _dump({case: new[case]}, key.start_mark.column))
        elif new[case] != old[case]:
            key, value = _pairs(value)["instead"]
            yield _replacing(
                text, key, value, _dump({"instead": new[case]["instead"]}, key.start_mark.column)
            )
    if added:
        end = _end(text, block)
        yield end, end, _dump(added, block.value[0][0].start_mark.column)


def _updated(path: Path, old: dict[str, Entry], data: dict[str, Any]) -> bytes:
    raw, original = read_bytes(path, MAX_BYTES), read_text(path)
    text = original.replace("\r\n", "\n")
    text += "" if text.endswith("\n") else "\n"
    parts, done = [], 0
    for start, end, new in _edits(text, old, data["deviations"]):
        parts += [text[done:start], new]
        done = end
    edited = "".join([*parts, text[done:]])
    try:
        parsed = yamlfile.parse(path, edited).data
        intact = parsed["format"] == FORMAT and (parsed["deviations"] or {}) == data["deviations"]
    except (InputError, KeyError, TypeError):
        intact = False
    if not intact:  # as when an entry that goes holds an anchor, or the whole file is on one line
        edited = "".join(_comments(text, 0)) + _dump(data)
    encoding = yaml_encoding(raw)
    mark = BYTE_ORDER_MARK * raw.startswith(BYTE_ORDER_MARK.encode(encoding))
    edited = edited.replace("\n", "\r\n") if "\r\n" in original else edited
    return (mark + edited).encode(encoding, "backslashreplace")


def write(path: Path, report: Report, ids: Collection[str]) -> int:
    """Write a run's deviations and return their number.

    ``ids`` are the cases that exist. Reasons, and entries for cases that did not run, are kept.
    """
    old = existing(path)
    old.check_scope(report["profile"], report["level"])
    entries = {case: entry for case, entry in old.entries.items() if case in ids}
    for result in report["cases"]:
        if "instead" in result:
            reason = entries[result["id"]]["reason"] if result["id"] in entries else NO_REASON
            entries[result["id"]] = {"instead": list(result["instead"]), "reason": reason}
        elif result["outcome"] != "not_applicable":
            entries.pop(result["id"], None)
    scope = {"profile": report["profile"], "level": report["level"]}
    data = {"format": FORMAT, **scope, "deviations": dict(sorted(entries.items()))}
    if not old.path:
        write_atomically(path, _dump(data))
    elif entries != old.entries:
        write_atomically(path, _updated(path, old.entries, data))
    return len(entries)
