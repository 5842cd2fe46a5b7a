"""Write a known-deviations file. Whatever has not changed keeps its bytes: comments, quotes, layout."""

from __future__ import annotations

import contextlib
import copy
import re
import textwrap
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from ..errors import InputError
from ..files import yamlfile
from ..files.reading import BYTE_ORDER_MARK, MAX_BYTES, read_bytes, read_text, yaml_encoding
from ..files.writing import write_atomically
from .known import NO_REASON, existing, lines_of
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


def _edits(text: str, node: Any, old: dict[str, Any], new: dict[str, Any]) -> Iterator[_Edit]:
    """Turn one mapping into another, by changes that reach as deep as its layout allows."""
    for name, (key, value) in _pairs(node).items():
        if name not in new:
            yield _replacing(text, key, value, "")
        elif new[name] == old[name]:
            continue
        elif (
            _pairs(value) and not value.flow_style and new[name] and _pairs(value).keys() == old[name].keys()
        ):
            yield from _edits(text, value, old[name], new[name])
        else:
            yield _replacing(text, key, value, _dump({name: new[name]}, key.start_mark.column))
    if added := {name: value for name, value in new.items() if name not in old}:
        end = _end(text, node)
        yield end, end, _dump(added, node.value[0][0].start_mark.column)


def _updated(path: Path, old: dict[str, Any], data: dict[str, Any]) -> bytes:
    raw, original = read_bytes(path, MAX_BYTES), read_text(path)
    text = original.replace("\r\n", "\n")
    text += "" if text.endswith("\n") else "\n"
    parts, done = [], 0
    root = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    for start, end, new in _edits(text, root, old, data):
        parts += [text[done:start], new]
        done = end
    edited = "".join([*parts, text[done:]])
    try:
        intact = yamlfile.parse(path, edited).data == data
    except InputError:
        intact = False
    if not intact:  # as when an entry that goes holds an anchor, or the whole file is on one line
        edited = "".join(_comments(text, 0)) + _dump(data)
    encoding = yaml_encoding(raw)
    mark = BYTE_ORDER_MARK * raw.startswith(BYTE_ORDER_MARK.encode(encoding))
    edited = edited.replace("\n", "\r\n") if "\r\n" in original else edited
    return (mark + edited).encode(encoding, "backslashreplace")


def _pin(lines: list[str]) -> str | list[str]:
    return lines[0] if len(lines) == 1 else lines


def write(path: Path, report: Report, ids: Collection[str], causes: Mapping[str, str]) -> int:
    """Write a run's deviations and return their number.

    ``ids`` are the cases that exist, and ``causes`` has the cause of each failing one, under which a new
    entry goes. An earlier entry stays where it is, with its reason, and so does one whose case did not run.
    """
    old = existing(path)
    old.check_scope(report["profile"], report["level"])
    pins = {case: entry["instead"] for case, entry in old.entries.items() if case in ids}
    for result in report["cases"]:
        if "instead" in result:
            pins[result["id"]] = list(result["instead"])
        elif result["outcome"] != "not_applicable":
            pins.pop(result["id"], None)
    data = copy.deepcopy(old.data) or {
        "format": 2,
        "profile": report["profile"],
        "level": report["level"],
        "causes": {},
    }
    if single := data.get("deviations"):
        data["deviations"] = {
            case: {**entry, "instead": pins[case]} for case, entry in single.items() if case in pins
        }
    groups = data.get("causes") or {}
    for group in groups.values():
        kept = {case: pin for case, pin in group["cases"].items() if case in pins}
        group["cases"] = {
            case: pin if lines_of(pin) == pins[case] else _pin(pins[case]) for case, pin in kept.items()
        }
    for case in sorted(pins.keys() - old.entries.keys()):
        group = groups.setdefault(causes.get(case, "other"), {"reason": NO_REASON, "cases": {}})
        group["cases"][case] = _pin(pins[case])
    if groups:
        data.update(format=2, causes={name: group for name, group in groups.items() if group["cases"]})
    if not old.path:
        write_atomically(path, _dump(data))
    elif data != old.data:
        write_atomically(path, _updated(path, old.data, data))
    return len(pins)
