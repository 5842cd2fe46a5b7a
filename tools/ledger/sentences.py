"""Split a docstring, or upstream's list of variables, into sentences."""

from __future__ import annotations

import hashlib
import inspect
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

_SECTION = re.compile(r"(Args|Keyword Args|Raises|Returns|Note|Warning|Examples?|Supported Platforms):$")
_BULLET = re.compile(r"(?:[-*]|\d+\.) +")
#: How the text about one key or value starts: `mode (int):` or ``"O0"``: or max_size(str):
_HEAD = re.compile(r"""[`'"]*([\w./-]+)[`'"]* *(\((?:[^()]|\([^()]*\))*\))? *:(?:\s+|$)""")
_BORDER = re.compile(r"[-+=| ]+$")
_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])(?:\s+(?=[^a-z\s])|(?<=[a-z]{2}\.)(?=[A-Z][a-z]+ ))")
_MARKUP = re.compile(r"<https?://[^>]*>|https?://\S+|:(?:func|class|meth|math):|`_+|[`\\]|\*\*|\.\. [\w-]+::")


class Sentence(NamedTuple):
    place: str  # a function, a key such as set_context.jit_config.jit_level, or a variable
    text: str

    @property
    def digest(self) -> str:
        """Quotes, spaces, letter case and a full stop change from release to release, and do not count."""
        return hashlib.sha256(re.sub(r"""[\s'"]|\.$""", "", self.text.lower()).encode()).hexdigest()[:8]


def _split(place: str, paragraph: str) -> Iterator[Sentence]:
    for text in _END.split(" ".join(_MARKUP.sub("", paragraph).split())):
        if re.search(r"\w", text) and not _BULLET.fullmatch(f"{text} "):
            yield Sentence(place, text)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _table_row(function: str, line: str) -> Iterator[Sentence]:
    """A row says on which devices a key works. Its first cell is only a heading."""
    cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
    if len(cells) == 3 and re.fullmatch(r"[a-z_\d]+", cells[1]):
        yield Sentence(f"{function}.{cells[1]}", f"Platforms: {cells[2]}")


def _prose(function: str, lines: Iterable[str], has_keys: bool) -> Iterator[Sentence]:
    """An item that starts with a name opens a place of that name, for all that is indented below it."""
    places = [(-1, function)]
    paragraph: list[str] = []
    for line in (*lines, ""):
        text = line.strip()
        bullet = _BULLET.match(text)
        is_top = has_keys and text and (len(places) == 1 or _indent(line) <= places[1][0])
        head = _HEAD.match(text, bullet.end() if bullet else 0) if bullet or is_top else None
        is_row = text.startswith("|")
        if not text or bullet or head or is_row or _BORDER.match(text):
            yield from _split(places[-1][1], " ".join(paragraph))
            paragraph = []
        if is_row:
            yield from _table_row(function, text)
        elif text and not _BORDER.match(text):
            while not paragraph and _indent(line) <= places[-1][0]:
                places.pop()
            if head and has_keys:
                places.append((_indent(line), f"{places[-1][1]}.{head[1]}"))
                yield from _split(places[-1][1], f"Type: {head[2][1:-1]}" if head[2] else "")
            start = head if head and has_keys else bullet
            paragraph.append(text[start.end() :] if start else text)


def _items(function: str, lines: list[str]) -> Iterator[Sentence]:
    """In the section Raises, each line that is not indented further starts an item."""
    level = min(map(_indent, filter(str.strip, lines)), default=0)
    spaced = (part for line in lines for part in ([""] * (_indent(line) == level) + [line]))
    yield from _prose(function, spaced, has_keys=False)


def _examples(function: str, lines: Iterable[str], api: Collection[str]) -> Iterator[Sentence]:
    """A statement counts if it calls the API or shows output. The rest only builds a network around it."""
    literals: dict[str, str] = {}  # the dicts that a later call is given by name
    for statement in re.split(r"^ *>>>", "\n".join(lines), flags=re.MULTILINE)[1:]:
        first, *rest = [line.strip() for line in statement.splitlines() if line.strip()] or [""]
        text = " ".join([first, *(line.removeprefix("...").strip() for line in rest)])
        shows_output = any(not line.startswith("...") for line in rest)
        if literal := re.match(r"(\w+) = \{", text):
            literals[literal[1]] = text
        elif first[:1] != "#" and (shows_output or set(re.findall(r"(\w+)\(", text)) & set(api)):
            given = [literals[name] for name in re.findall(r"[(=](\w+)[,)]", text) if name in literals]
            yield Sentence(
                function, "Example: " + re.sub(r"\b(mindspore|ms|context)\.", "", "; ".join([*given, text]))
            )


def of_docstring(function: str, docstring: str, api: Collection[str]) -> Iterator[Sentence]:
    """``api`` has the last part of the name of each function in the contract."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in inspect.cleandoc(docstring).splitlines():
        if title := _SECTION.match(line):
            sections.append((title[1], []))
        elif line and not _indent(line) and sections[-1][0]:
            sections.append(("", [line]))
        else:
            sections[-1][1].append(line)
    for name, lines in sections:
        if name.startswith("Example"):
            yield from _examples(function, lines, api)
        elif name == "Supported Platforms":
            yield from _split(function, "Platforms: " + " ".join(lines))
        elif name == "Raises":
            yield from _items(function, lines)
        else:
            yield from _prose(function, lines, has_keys=name.endswith("Args"))


def of_variable_list(text: str) -> Iterator[Sentence]:
    """Each row of its tables is a variable: the name, the purpose, the type, the values and remarks."""
    for row in re.findall(r"^ +\* - (.*(?:\n(?: {5}.*)?$)*)", text, re.MULTILINE):
        name, *cells = re.split(r"^ {5}-(?: |$)", row, flags=re.MULTILINE)
        if variable := re.match(r"(?!Environment Variable)\w+", name):
            for column, cell in enumerate(cells):
                for paragraph in re.split(r"\n\s*\n", cell):
                    yield from _split(
                        variable[0], f"Type: {cell}" if column == 1 and cell.strip() else paragraph
                    )
