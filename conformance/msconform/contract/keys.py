"""The facts about a function or key in one release."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypedDict

from ..text import literal
from . import replacements
from .constraints import Constraints
from .dialect import Schema
from .values import expected_value


class Source(TypedDict, total=False):
    """Where a fact comes from."""

    tag: str
    build: str
    file: str
    symbol: str
    url: str


class Deprecation(NamedTuple):
    notice: bool  # whether setting it logs a notice; otherwise only the docs say so
    names: tuple[str, ...]  # what that notice names besides the key


@dataclass(frozen=True, eq=False)
class Key:
    """A function (its path is empty), one of its arguments, or a key nested in one."""

    function: str
    path: tuple[str, ...]
    schema: Schema
    topic: str
    parent: Key | None = None

    @cached_property
    def name(self) -> str:
        return ".".join((self.function, *self.path))

    @property
    def is_of_a_method(self) -> bool:
        return bool(self.inherited("x-case-receiver"))

    @cached_property
    def callee(self) -> str:
        """What a case writes before the arguments. A method is called on an object that is made for it."""
        receiver = self.inherited("x-case-receiver")
        return f"{receiver}.{self.function.rpartition('.')[2]}" if receiver else self.function

    @property
    def description(self) -> str:
        return str(self.schema["description"])

    @property
    def source(self) -> Source:
        source: Source = self.inherited("x-source")
        return source

    # The keys around it

    @property
    def names_file(self) -> bool:
        """Whether its value names a JSON file, whose entries are the keys below it."""
        return "x-file" in self.schema

    @property
    def content(self) -> Schema:
        """The schema of the keys below this one: its own, or that of the file that it names."""
        content: Schema = self.schema.get("x-file", self.schema)
        return content

    @property
    def refuses_unknown_keys(self) -> bool:
        return self.content.get("additionalProperties") is False

    @property
    def required(self) -> list[str]:
        return list(self.content.get("required", ()))

    @property
    def parameters(self) -> tuple[str, ...] | None:
        """A function's parameters in order, or None if it takes keywords only."""
        return tuple(self.schema["x-positional"]) if "x-positional" in self.schema else None

    def child(self, name: str, schema: Schema) -> Key:
        return Key(self.function, (*self.path, name), schema, self.topic, self)

    @cached_property
    def children(self) -> dict[str, Key]:
        return {name: self.child(name, schema) for name, schema in self.content.get("properties", {}).items()}

    @cached_property
    def absent_children(self) -> dict[str, Key]:
        """The keys that only other releases have here, as they are in the closest of those."""
        return {name: self.child(name, schema) for name, schema in self.content.get("x-absent", {}).items()}

    def walk(self) -> Iterator[Key]:
        yield self
        for child in self.children.values():
            yield from child.walk()

    def lineage(self) -> list[Key]:
        """The function first, this key last."""
        return [*(self.parent.lineage() if self.parent else ()), self]

    def inherited(self, annotation: str, default: Any = None) -> Any:
        """An annotation of this key, or else of the nearest one above it. For use in this package."""
        if annotation in self.schema:
            return self.schema[annotation]
        return self.parent.inherited(annotation, default) if self.parent else default

    # Setting it

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints(self.schema)

    @property
    def devices(self) -> tuple[str, ...]:
        """The only targets that take the key; any other skips it with a warning. Empty if all take it."""
        return tuple(self.schema.get("x-devices", ()))

    @property
    def target(self) -> str:
        """A target on which it has its effect."""
        return str(self.inherited("x-devices", [self.inherited("x-target", "CPU")])[0])

    @property
    def once(self) -> Literal["call", "value", False]:
        """Whether it takes one "call" in a process, or any number of calls with one "value"."""
        once: Literal["call", "value", False] = self.inherited("x-once", False)
        return once

    @property
    def locked_by(self) -> tuple[str, ...]:
        """After a "read" of the key, another value raises TypeError."""
        return tuple(self.schema.get("x-locked-by", ()))

    @property
    def is_object(self) -> bool:
        """Whether it takes any object, such as a network, and is no setting."""
        return "x-object" in self.schema

    @property
    def is_ignored(self) -> bool:
        """Whether it is accepted and has no effect."""
        return bool(self.schema.get("x-ignored"))

    @property
    def later_form(self) -> str | None:
        """In words, what a text must be to act, if MindSpore parses it only later."""
        return self.schema["x-parsed-later"]["x-message"] if "x-parsed-later" in self.schema else None

    def malformed(self, value: Any) -> str:
        """Why an accepted text will not act, if it does not have that form."""
        form = self.schema.get("x-parsed-later")
        is_wrong = form and isinstance(value, str) and not re.fullmatch(form["pattern"], value)
        return f"{self.path[-1]} is no list of {self.later_form}" if is_wrong else ""

    def effects(self, value: Any, accepted: bool) -> Mapping[str, Any]:
        """What else a value does, in the words of a rule file's step. ``reads`` is what it reads back as."""
        return for_value(self.schema.get("x-effects", {}), value, accepted)

    @property
    def affects(self) -> dict[str, str]:
        """The other keys that setting it changes, each with the id of the rule that says how."""
        return {
            name: rule for each in self.lineage() for name, rule in each.schema.get("x-affects", {}).items()
        }

    @property
    def resets(self) -> tuple[str, ...]:
        """The functions or keys whose defaults this function restores."""
        return tuple(self.schema.get("x-resets", ()))

    @property
    def per_thread(self) -> str | None:
        """If each thread has a value of its own, the id of the rule that says so."""
        return self.schema.get("x-per-thread")

    # Reading it

    @property
    def live(self) -> str | None:
        """If its getter returns the stored object and no copy, the id of the rule that says so."""
        return self.schema.get("x-live")

    @property
    def getter_template(self) -> str | None:
        """The call that reads the keys below this one, with ``{key}`` for a quoted name."""
        return self.schema.get("x-read-keys") or None

    @property
    def getter(self) -> str | None:
        """For a function: the one that reads what it sets."""
        template = next(filter(None, (each.getter_template for each in self.walk())), None)
        return template and template.partition("(")[0]

    @cached_property
    def read_call(self) -> str | None:
        """The call that reads the key, if it has a getter."""
        template = self.schema.get("x-read", self.parent and self.parent.inherited("x-read-keys"))
        return str(template).replace("{key}", f'"{self.path[-1]}"') if template else None

    @property
    def reads_as(self) -> str | None:
        """The name of the way in which a value changes before it is read back."""
        return self.schema.get("x-reads-as")

    @property
    def has_default(self) -> bool:
        return "x-default" in self.schema

    @property
    def default(self) -> Any:
        """What the getter returns in a new process, as an expected value."""
        return expected_value(self.schema["x-default"])

    # Its standing

    @property
    def deprecation(self) -> Deprecation | None:
        if "x-deprecated" not in self.schema:
            return None
        notice = self.schema["x-deprecated"].get("notice", True)
        return Deprecation(bool(notice), tuple(notice) if isinstance(notice, list) else ())

    @property
    def replacement(self) -> str | None:
        """What to use once it is deprecated or removed."""
        return replacements.summary(self.name)

    @property
    def is_left_out(self) -> bool:
        """Whether the builds accept it and the contract derives no case for it."""
        return bool(self.schema.get("x-left-out"))

    def is_undocumented(self, *aspects: str) -> bool:
        """Whether the docs are silent about the key, or about its "default", "read" or "refusals"."""
        marks = {mark for each in self.lineage() for mark in each.schema.get("x-exact", ())}
        return not marks.isdisjoint(("key", *aspects))


def for_value(table: Mapping[str, Any], value: Any, accepted: bool) -> dict[str, Any]:
    """A value's entry in a table by Python literal, over the entry for all accepted or refused values."""
    return {**table.get("accepted" if accepted else "refused", {}), **table.get(literal(value), {})}
