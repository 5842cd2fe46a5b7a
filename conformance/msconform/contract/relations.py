"""How settings bear on one another: which conflict, which are skipped, and which outrank others.

The facts are in `schemas/relations.yaml`, and `schemas/relations.schema.json` explains each field.
"""

from __future__ import annotations

import ast
import functools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..files import resources
from . import cache
from .releases import Range

PATH = resources.SCHEMAS / "relations.yaml"


class Condition(NamedTuple):
    """A test of one key's value, or of whether a function was called at all."""

    key: str
    test: str  # "is", "is-not", "is-like" or "called"
    values: tuple[Any, ...]
    name: str  # what a message calls such a setting, if that is not the key and its value

    def is_met_by(self, value: object) -> bool:
        if self.test == "is-like":
            return type(value) is type(self.values[0])
        return self.test == "called" or (value in self.values) == (self.test == "is")


class Conflict(NamedTuple):
    id: str
    refused: Condition
    earlier: tuple[Condition, ...]  # any one is enough
    in_words: str
    raises: str
    advice: str


class Multiple(NamedTuple):
    id: str
    function: str
    multiple: str
    of: str
    if_left_out: Mapping[str, int]


class Skip(NamedTuple):
    id: str
    key: str
    when: tuple[Condition, ...]  # all must hold


class Unchecked(NamedTuple):
    id: str
    entries: tuple[str, ...]
    after: Condition


class OtherTarget(NamedTuple):
    id: str
    checks_types: bool


class Outranking(NamedTuple):
    id: str
    winner: Condition
    loser: Condition
    needs: Mapping[str, Any]


class Relations(NamedTuple):
    """Those of one release."""

    conflicts: list[Conflict]
    multiples: list[Multiple]
    skips: list[Skip]
    unchecked: list[Unchecked]
    other_target: dict[str, OtherTarget]  # by function
    outranks: list[Outranking]


def _read() -> dict[str, list[dict[str, Any]]]:
    from ..files import yamlfile  # slow to import

    return dict(yamlfile.load(PATH).data)


@functools.cache
def written() -> dict[str, list[dict[str, Any]]]:
    """The file's entries, by section."""
    return cache.cached("relations", _read)


def _condition(data: Mapping[str, Any]) -> Condition:
    test = next((each for each in ("is", "is-not", "is-like") if each in data), "called")
    values = [ast.literal_eval(data[test])] if test == "is-like" else data.get(test, ())
    return Condition(data["key"], test, tuple(values), data.get("called", ""))


def _conflict(data: Mapping[str, Any]) -> Conflict:
    refused, earlier = _condition(data["refused"]), tuple(map(_condition, data["while"]))
    return Conflict(data["id"], refused, earlier, data["in-words"], data["raises"], data["advice"])


def all_conflicts() -> list[Conflict]:
    """Those of every release."""
    return list(map(_conflict, written()["conflicts"]))


@functools.cache
def in_release(profile: str) -> Relations:
    def section(name: str) -> Iterator[dict[str, Any]]:
        return (each for each in written()[name] if profile in Range(each.get("since"), each.get("before")))

    return Relations(
        conflicts=list(map(_conflict, section("conflicts"))),
        multiples=[
            Multiple(each["id"], each["function"], each["multiple"], each["of"], each["if-left-out"])
            for each in section("multiples")
        ],
        skips=[
            Skip(each["id"], each["key"], tuple(map(_condition, each["when"]))) for each in section("skips")
        ],
        unchecked=[
            Unchecked(each["id"], tuple(each["entries"]), _condition(each["after"]))
            for each in section("unchecked")
        ],
        other_target={
            function: OtherTarget(each["id"], each["checks-types"])
            for each in section("other-target")
            for function in each["functions"]
        },
        outranks=[
            Outranking(each["id"], _condition(each["winner"]), _condition(each["loser"]), each["needs"])
            for each in section("outranks")
        ],
    )


def mention(key: str) -> bool:
    """Whether any relation names a key."""
    return repr(key) in repr(written())


def boundaries() -> frozenset[str]:
    """The releases at which any relation starts or ends."""
    entries = (each for section in written().values() for each in section)
    return frozenset(each[end] for each in entries for end in ("since", "before") if end in each)


def rules_behind(*sections: str) -> list[str]:
    """The ids of the written rules that some sections cite."""
    return list(dict.fromkeys(each["rule"] for section in sections for each in written()[section]))
