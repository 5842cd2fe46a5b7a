"""Rule files: the part of the contract that a schema cannot state."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files import resources
from ..files.reading import read_text
from . import LEVELS, cache
from .cases import Case, Rule, applies, build_case, range_of
from .releases import PROFILES
from .steps import Data, build_step

if TYPE_CHECKING:
    from ..files import yamlfile
    from ..files.yamlbuilder import Pointer

_UNQUOTED_CALL = re.compile(r"\{[^#]{0,200}?\bcall: +[\w.]+\([^)]*[,{[]|\bcall: +[\w.]+\([^)]*: ")
_INHERITED = ("level", "core-since", "target", "devices", "absent", "hooks")


@dataclass(frozen=True)
class WrittenRule:
    rule: Rule
    data: Data
    is_bundled: bool = False
    _built: dict[tuple[str, str], list[Case]] = field(default_factory=dict, compare=False, repr=False)

    def _case_data(self, name: str) -> Data:
        own = self.data["cases"][name]
        shared = {key: self.data[key] for key in _INHERITED if key in self.data}
        merged = {key: {**self.data.get(key, {}), **own.get(key, {})} for key in ("env", "files")}
        return {**shared, **own, **merged}

    def case_data(self, name: str, profile: str, level: str) -> Data | None:
        """One case with the steps that apply, or None if a run at this profile and level lacks it."""
        data = self._case_data(name)
        if profile not in range_of({"since": data.get("core-since")}):
            data = {**data, "level": "exact"}
        if not (applies(self.data, profile, "exact") and applies(data, profile, level)):
            return None
        steps = [step for step in data["steps"] if applies(step, profile, level)]
        return {**data, "steps": steps} if steps else None

    def case(self, name: str, profile: str, level: str) -> Case | None:
        data = self.case_data(name, profile, level)
        return build_case(self.rule, name, data, profile, level) if data else None

    def cases(self, profile: str, level: str) -> list[Case]:
        if (profile, level) not in self._built:
            built = (self.case(name, profile, level) for name in self.data["cases"])
            self._built[profile, level] = list(filter(None, built))
        return self._built[profile, level]

    def profiles(self) -> list[str]:
        return [profile for profile in PROFILES if any(self.cases(profile, LEVELS[-1]))]

    def parts(self) -> Iterator[tuple[Pointer, Data]]:
        """The data of the rule, of each case and of each step, with where each stands in the rule."""
        yield (), self.data
        for name, case in self.data["cases"].items():
            yield ("cases", name), case
            yield from ((("cases", name, "steps", index), step) for index, step in enumerate(case["steps"]))

    def boundaries(self) -> set[str]:
        """The releases at which any of its cases changes."""
        ranges = {range_of(data) for _, data in self.parts()}
        ranges |= {range_of({"since": data.get("core-since")}) for _, data in self.parts()}
        return {version for each in ranges for version in (each.since, each.before) if version}

    def variables(self) -> Iterator[str]:
        """Every environment variable that the rule names, in any release."""
        for name in self.data["cases"]:
            data = self._case_data(name)
            yield from data["env"]
            for step in data["steps"]:
                yield from (*step.get("env", ()), *step.get("setenv", ()))


def _check_cases(written: WrittenRule, document: yamlfile.Document, index: int) -> None:
    """Check what the schema cannot see: the releases, the calls, the paths, and empty ranges."""
    for pointer, data in written.parts():
        for end in ("since", "before", "until", "core-since"):
            try:
                range_of({end.removeprefix("core-"): data.get(end)})
            except ValueError as error:
                raise document.error(str(error), (index, *pointer, end)) from None
        try:
            range_of(data)
            if "steps" in pointer[2:] and "compare" not in data:
                build_step(data)
        except ValueError as error:
            raise document.error(str(error), (index, *pointer)) from None
    for name in written.data["cases"]:
        place = (index, "cases", name)
        try:
            built = [written.case(name, profile, LEVELS[-1]) for profile in PROFILES]
        except ValueError as error:
            raise document.error(str(error), place) from None
        if not any(built):
            raise document.error(f"case {name} belongs to no profile; check since, before and until", place)


def _about_quoting(error: InputError, path: Path) -> InputError:
    """YAML ends an unquoted call at a colon, or within braces at a comma, and then trips over the rest."""
    lines = read_text(path).splitlines() if error.line and "UTF-8" not in error.cause else []
    if not any(_UNQUOTED_CALL.search(line) for line in lines[(error.line or 1) - 1 :][:1]):
        return error
    return InputError(
        path, "YAML takes this call apart; quote the call, as in call: 'f(a=1, b=2)'", error.line
    )


def load_file(path: Path, *, check: bool = True) -> list[WrittenRule]:
    """Read one rule file. Raises InputError with the file, line and cause."""
    from ..files import formats, yamlfile  # slow to import, and the bundled rules come from the cache

    try:
        document = yamlfile.load(path)
        if check:
            formats.check_document("rules", document)
    except InputError as error:
        raise _about_quoting(error, path) from None
    found: dict[str, WrittenRule] = {}
    for index, data in enumerate(document.data):
        if data["id"] in found:
            raise document.error(f"the rule id {data['id']} is used twice", (index, "id"))
        rule = Rule(data["id"], data["statement"], path.stem, data["source"], erratum=data.get("erratum"))
        found[rule.id] = WrittenRule(rule, data, path.parent == resources.RULES)
        if check:
            _check_cases(found[rule.id], document, index)
    return list(found.values())


def _files(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    files = sorted(path for path in place.rglob("*") if path.suffix.lower() in (".yaml", ".yml"))
    if not files:
        raise InputError(place, "this folder holds no .yaml or .yml rule file")
    return files


@functools.cache
def _bundled() -> tuple[WrittenRule, ...]:
    # The project's tests check these files, so a run does not pay for that again.
    files = _files(resources.RULES)
    return cache.cached(
        "written", lambda: tuple(rule for path in files for rule in load_file(path, check=False))
    )


def load(extra: Sequence[Path] = ()) -> list[WrittenRule]:
    """The bundled rules, then those in the user's files and folders."""
    found = {written.rule.id: written for written in _bundled()}
    for path in dict.fromkeys(path for place in extra for path in _files(place)):
        for written in load_file(path):
            if found.setdefault(written.rule.id, written) is not written:
                topic = found[written.rule.id].rule.topic
                raise InputError(path, f"the rule id {written.rule.id} is taken by a rule in {topic}")
    return list(found.values())
