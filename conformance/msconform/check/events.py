"""What a file does, as the readers hand it to the checks."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Optional

from ..analysis.conditions import Guards
from ..analysis.nodes import Node
from ..contract import catalogue
from ..files.source import Span
from ..launch.plan import Plan
from ..launch.words import GAP

_MAX_WAYS = 8  # so many alternatives are told apart, which keeps a long chain of branches linear


@dataclass(eq=False)
class Event:
    """One thing that happens. Code that a path runs twice gives two events with one span."""

    span: Span
    guards: Guards = field(default=Guards(), init=False, repr=False)
    before: History = field(default_factory=lambda: History(), init=False, repr=False)
    index: int = field(default=0, init=False, repr=False)  # it grows along every path

    def slots(self) -> Iterable[str]:
        """The names under which later events find it in their history."""
        return (type(self).__name__,)


@dataclass(eq=False)
class Call(Event):
    """A call in a script, a section of a config, or the content of a file that a key names."""

    name: str  # of the function, or of the key that names the file
    keywords: Node
    positional: tuple[Node, ...] = ()
    syntax: ast.Call | None = field(default=None, repr=False)  # in Python
    by_wrapper: bool = False  # MindFormers makes it of a config, so the user cannot write another

    def slots(self) -> Iterable[str]:
        """The function, ``FUNCTION.KEY`` for each keyword, and ``FUNCTION.*`` if it may have others."""
        known = catalogue.names_below(self.name)
        keys = [key for key in self.keywords.entries if key in known] + ["*"] * self.keywords.open
        return (self.name, *(f"{self.name}.{key}" for key in keys))


@dataclass(eq=False)
class Read(Call):
    """A call of a getter that takes the name of a key."""

    @property
    def key(self) -> Node | None:
        return next(iter((*self.positional, *self.keywords.children())), None)

    def slots(self) -> Iterable[str]:
        name = self.key and self.key.value
        known = isinstance(name, str) and name in catalogue.names_below(catalogue.getters()[self.name])
        return (f"{self.name}.{name}",) if known else ()


@dataclass(eq=False)
class Export(Event):
    """An environment variable is set, or with no value removed."""

    name: str
    value: Node | None
    text: str = GAP  # in a launcher: the value with a gap for each part that is not known

    def slots(self) -> Iterable[str]:
        return (f"${self.name}",) if catalogue.is_variable(self.name) else ()


@dataclass(eq=False)
class Import(Event):
    """MindSpore is imported."""


@dataclass(eq=False)
class Start(Event):
    """``communication.init()`` starts the backend."""

    target: str | None = None  # if its argument shows it


@dataclass(eq=False)
class Use(Event):
    """The first call on a path of another part of MindSpore, unless it surely leads to no operator."""

    is_operator: bool = False  # it surely runs one, which starts the backend
    target = None  # as for `Start`; no operator names one


@dataclass(eq=False)
class Opaque(Event):
    """Code that is not followed, and may change any setting."""


@dataclass(eq=False)
class Launch(Event):
    """A launcher starts a program, or ends and leaves its variables to one."""

    words: tuple[str, ...] = ()
    plan: Plan | None = None  # if the program is a Python script or a launcher of one


@dataclass(eq=False)
class RankTable(Event):
    """The file is one."""

    table: Node


@dataclass(eq=False)
class ModelSizes(Event):
    """MindFormers holds the sizes in a config to its rules."""

    config: Node


@dataclass(eq=False)
class Lookup(Event):
    """A name of the context API, or one that may be meant as such, is looked up."""

    name: str  # dotted, below the package
    written: int  # how many of its last parts stand here, and not in an import or alias
    use: Literal["call", "import", "value"] = "value"

    @property
    def exception(self) -> str:
        return "ImportError" if self.use == "import" else "AttributeError"

    def slots(self) -> Iterable[str]:
        return ()


@dataclass(eq=False)
class VaryingName(Event):
    """A module or name of MindSpore's is looked up, and some release lacks a part of it."""

    dotted: str
    written: int  # as for `Lookup`
    is_import: bool = False
    modules: int = 0  # how many of its first parts must be modules

    def slots(self) -> Iterable[str]:
        return ()


@dataclass(eq=False)
class Unchecked(Event):
    """Settings that cannot be judged."""

    cause: str
    advice: str
    values: int = 1

    def slots(self) -> Iterable[str]:
        return ()


#: One entry for each way to get here: the event, or None where there was none.
Ways = tuple[Optional[Event], ...]


def _joined(tables: Sequence[dict[str, Ways]]) -> dict[str, Ways]:
    joined = dict(tables[0])
    for slot in {slot for table in tables[1:] for slot, _ in table.items() ^ joined.items()}:
        ways = tuple(dict.fromkeys(way for table in tables for way in table.get(slot, (None,))))
        if len(ways) > _MAX_WAYS:
            dropped = next(way for way in ways if way)
            ways = (*dict.fromkeys(way for way in ways if not way), Opaque(dropped.span), *ways[-4:])
        joined[slot] = ways
    return joined


@dataclass(frozen=True, eq=False)
class History:
    """What may have happened before an event, by slot."""

    firsts: dict[str, Ways] = field(default_factory=dict)
    lasts: dict[str, Ways] = field(default_factory=dict)
    reachable: bool = True

    def first(self, slot: str) -> Ways:
        return self.firsts.get(slot, (None,))

    def last(self, slot: str) -> Ways:
        return self.lasts.get(slot, (None,))

    def after(self, event: Event) -> History:
        slots = list(event.slots())
        if not (slots and self.reachable):
            return self
        firsts = {slot: tuple(dict.fromkeys(way or event for way in self.first(slot))) for slot in slots}
        return History({**self.firsts, **firsts}, {**self.lasts, **dict.fromkeys(slots, (event,))})

    @staticmethod
    def join(histories: Iterable[History]) -> History:
        """The history where several paths meet."""
        live = list(dict.fromkeys(history for history in histories if history.reachable))
        if len(live) < 2:
            return live[0] if live else UNREACHABLE
        return History(_joined([each.firsts for each in live]), _joined([each.lasts for each in live]))


NOTHING = History()
UNREACHABLE = History(reachable=False)
