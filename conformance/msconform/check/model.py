"""What the readers hand to the judge, and what the judge hands back."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

ERROR = "error"
NOTE = "note"


class _Unknown:
    def __repr__(self) -> str:
        return "..."


UNKNOWN = _Unknown()  # a value that only a running program knows


class Place(NamedTuple):
    path: str
    line: int = 1
    column: int = 1  # in characters


@dataclass(frozen=True)
class Node:
    """A value and where it is written. A dict, list or tuple holds nodes."""

    value: Any
    place: Place
    key_place: Place | None = None
    bare: str = ""  # its spelling, if it is an unquoted YAML scalar
    open: bool = False  # a dict that may have further keys, as with **kwargs
    implied: bool = False  # a wrapper makes this key or call; the user did not write it

    @property
    def start(self) -> Place:
        return self.key_place or self.place

    @property
    def entries(self) -> dict[Any, Node]:
        return self.value if isinstance(self.value, dict) else {}

    def get(self, key: str) -> Any:
        """The plain value of an entry, or None."""
        return self.entries[key].plain() if key in self.entries else None

    def children(self) -> list[Node]:
        return list(self.value if isinstance(self.value, (list, tuple)) else self.entries.values())

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, (list, tuple)):
            return type(self.value)(node.plain() for node in self.value)
        return self.value

    def unknowns(self) -> int:
        return (self.value is UNKNOWN) + self.open + sum(node.unknowns() for node in self.children())


@dataclass(frozen=True)
class Guard:
    """What protects a call from a release that lacks what it uses."""

    version_test: bool = False
    catches: frozenset[str] = frozenset()  # the names of exceptions


@dataclass(frozen=True)
class CallSite:
    """A call in a script, a section of a config, or the content of a file that a key names."""

    name: str  # of the function, or of the key that names the file
    keywords: Node
    positional: tuple[Node, ...] = ()
    guard: Guard = Guard()
    mode: Any = None  # what the same config gives to set_context as mode
    unused: str = ""  # why the call is not made, which turns its errors into notes


@dataclass(frozen=True)
class Finding:
    place: Place
    severity: str
    code: str
    cause: str
    fix: str


@dataclass(frozen=True)
class Unreadable:
    """Why a file cannot be checked."""

    path: str
    line: int | None
    cause: str


@dataclass
class Reading:
    """What one file holds. Its findings hold for every profile."""

    calls: list[CallSite] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
