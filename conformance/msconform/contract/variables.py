"""MindSpore's environment variables in each release. `schemas/variables.schema.json` explains their data."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..files import resources
from ..text import nearest
from . import dialect
from .dialect import Schema
from .releases import PROFILES, Range, position

Stage = Literal["import", "call", "device", "run", "build"]

#: Each stage in words that complete "it is read".
STAGES: dict[Stage, str] = {
    "import": "at import",
    "call": "in a context call",
    "device": "when a device is set up",
    "run": "as the job runs",
    "build": "when MindSpore is built from source",
}

_AT_IMPORT = "MindSpore is imported"
_INTEGER = re.compile(r"[-+]?[0-9]{1,18}")
_CLOSE = 0.92  # one slip in a name of about twelve characters


@dataclass(frozen=True)
class Values:
    """A set of texts: members, a pattern, or whole numbers within bounds."""

    schema: Schema

    def __contains__(self, text: str) -> bool:
        if "enum" in self.schema:
            return text in self.schema["enum"]
        if "pattern" in self.schema:
            return bool(re.fullmatch(self.schema["pattern"], text, re.DOTALL))
        if not _INTEGER.fullmatch(text):
            return False
        number = int(text)
        return bool(self.schema.get("minimum", number) <= number <= self.schema.get("maximum", number))

    @property
    def members(self) -> list[str]:
        """Empty unless the set is a list."""
        return list(self.schema.get("enum", ()))

    def __str__(self) -> str:
        if self.members:
            return " or ".join([", ".join(self.members[:-1]), self.members[-1]])
        if "pattern" in self.schema:
            return str(self.schema["x-message"])
        bounds = (("from", "minimum"), ("to", "maximum"))
        return "a whole number" + "".join(f" {a} {self.schema[b]}" for a, b in bounds if b in self.schema)


class Refusal(NamedTuple):
    """What MindSpore's code demands of a value."""

    accepted: Values
    when: str  # completes "it is refused when"
    raises: str  # SystemExit stands for any end of the process
    of_empty: bool  # otherwise the empty text counts as unset

    @property
    def at_import(self) -> bool:
        return self.when == _AT_IMPORT


class Objection(NamedTuple):
    """What is wrong with a value."""

    kind: Literal["stops-import", "refused-later", "ignored", "undocumented"]
    cause: str  # a clause to follow "NAME=VALUE"


@dataclass(frozen=True)
class Variable:
    """A variable as one release has it. If that release does not read it, as the closest one that does."""

    name: str
    profile: str
    topic: str
    schema: Schema

    @property
    def description(self) -> str:
        return str(self.schema["description"])

    @property
    def read_in(self) -> tuple[str, ...]:
        """The profiles whose code reads it."""
        return _range(self.schema).profiles() if self.stages else ()

    @property
    def listed_in(self) -> tuple[str, ...]:
        """The profiles whose docs list it. That says nothing about their code."""
        return _range(self.schema["x-listed"]).profiles() if "x-listed" in self.schema else ()

    @property
    def standing(self) -> Literal["current", "deprecated", "retired", "not-yet", "never"]:
        """This release reads it if it is "current" or "deprecated"."""
        if not self.stages:
            return "never"
        if self.profile in _range(self.schema):
            return "deprecated" if "x-deprecated" in self.schema else "current"
        return "not-yet" if position(self.profile) < position(self.read_in[0]) else "retired"

    @property
    def is_read(self) -> bool:
        return self.standing in ("current", "deprecated")

    @property
    def replacement(self) -> str | None:
        """The variable or call to use in this release instead, if any."""
        return None if self.standing in ("current", "not-yet") else self.schema.get("x-replacement")

    @property
    def stages(self) -> tuple[Stage, ...]:
        return tuple(self.schema["x-stages"])

    @property
    def is_shared(self) -> bool:
        """Whether other programs read it too."""
        return "x-shared" in self.schema

    @property
    def is_written_by_device(self) -> bool:
        return "x-written" in self.schema

    @property
    def default(self) -> str | None:
        return self.schema.get("x-default")

    @property
    def documented(self) -> Values | None:
        """The values that the docs allow, or None for any text."""
        return Values(self.schema["x-documented"]) if "x-documented" in self.schema else None

    @property
    def ignores_other_values(self) -> bool:
        """Whether a value outside `documented` counts as unset, unless it is refused."""
        return "x-others-ignored" in self.schema.get("x-documented", {})

    @property
    def refusal(self) -> Refusal | None:
        found = self.schema.get("x-refusal")
        return found and Refusal(Values(self.schema), found["when"], found["raises"], "empty" in found)

    @property
    def needs(self) -> Mapping[str, list[str]]:
        """By value: the variables without which the import then fails."""
        return dict(self.schema.get("x-needs", {}))

    def judge(self, value: str) -> Objection | None:
        """What is wrong with a value. Nothing is, in a release that does not read the variable."""
        refusal, documented = self.refusal, self.documented
        if not self.is_read or not (value or (refusal and refusal.of_empty)):
            return None
        if refusal and value not in refusal.accepted:
            wanted = f"it must be {documented or refusal.accepted}"
            if refusal.at_import:
                return Objection("stops-import", f"stops the import of MindSpore; {wanted}")
            return Objection("refused-later", f"raises {refusal.raises} when {refusal.when}; {wanted}")
        if documented is None or value in documented:
            return None
        if self.ignores_other_values:
            return Objection("ignored", f"counts as unset; it takes {documented}")
        return Objection("undocumented", f"is not what the docs ask for, which is {documented}")


def _range(node: Schema) -> Range:
    return Range(node.get("x-since"), node.get("x-before"))


@functools.cache
def documents() -> dict[str, Schema]:
    """Each file of the schema as it is written, by its name."""
    paths = sorted((resources.SCHEMAS / "variables").glob("*.json"))
    return {path.stem: json.loads(path.read_bytes()) for path in paths}


@functools.cache
def of(profile: str) -> dict[str, Variable]:
    """Every variable of any release, by name, as this profile has it."""
    return {
        name: Variable(name, profile, document["title"], schema)
        for document in documents().values()
        for schemas in dialect.resolve_properties(document, {}, profile)
        for name, schema in schemas.items()
    }


def history(name: str) -> dict[str, Variable]:
    """A variable in each profile that reads it."""
    return {profile: of(profile)[name] for profile in PROFILES if of(profile)[name].is_read}


@functools.cache
def names() -> frozenset[str]:
    """Every name that a release lists or reads, with those of which `of` knows nothing more."""
    lists = (
        (*document["properties"], *document.get("x-other-names", ())) for document in documents().values()
    )
    return frozenset().union(*lists)


def meant(name: str, profile: str) -> str | None:
    """The variable that an unknown name is probably a misspelling of."""
    if name in names():
        return None
    own = {each.name.upper(): each for each in of(profile).values() if each.is_read and not each.is_shared}
    if name.upper() in own:
        return own[name.upper()].name
    close = nearest(name, own, _CLOSE)
    return own[close].name if close else None
